"""Showing a sign, from its video or as a drawn figure."""
