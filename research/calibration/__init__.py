"""Thresholds, tolerances and fusion weights, chosen on validation clips."""
