"""The calibration screen for coloured gloves."""
