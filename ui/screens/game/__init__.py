"""Balloon rescue, the game that is played by signing."""
