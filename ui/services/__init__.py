"""State and background work that the screens share."""
