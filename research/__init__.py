"""Maintainers' code, outside the wheel: protocols, calibration, the shipped weights and the starter's build."""
