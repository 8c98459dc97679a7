"""Tracking by skin colour and outline, with no neural network."""
