"""Finds where signs occur in a long recording."""
