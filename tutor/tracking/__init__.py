"""Frames in, `Landmarks` out."""
