"""Data sets, protocols and the figures measured on them."""
