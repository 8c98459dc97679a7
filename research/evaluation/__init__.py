"""The protocols, and the figures measured on them."""
