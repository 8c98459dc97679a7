"""Measurement of recognition and verdicts, on any examples and attempts."""
