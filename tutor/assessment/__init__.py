"""From an attempt to feedback: ranking, verdict and hints."""
