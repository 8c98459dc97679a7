"""The head and face: where the head points, and the shakes, nods and raised brows that some signs need."""
