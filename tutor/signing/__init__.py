"""Landmarks cut to one sign and normalised to the body."""
