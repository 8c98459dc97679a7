"""Trains the networks of the `mhi` engine."""
