"""A learner's screens outside practice."""
