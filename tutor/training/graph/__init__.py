"""Trains the graph network."""
