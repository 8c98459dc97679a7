"""Six features by six classifiers, fused by summing their 36 rankings."""
