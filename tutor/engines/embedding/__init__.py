"""A trained encoder that turns any sign into vectors, so that a new sign needs no training."""
