"""Pose pictures and motion history images, read by ResNet-18."""
