"""From the camera to a verdict while the learner signs, on threads of its own."""
