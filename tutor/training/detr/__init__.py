"""Trains the `detr` engine."""
