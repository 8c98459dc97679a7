"""The `detr` engine's network and its training."""
