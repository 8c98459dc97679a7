"""Detects and names signs in single frames."""
