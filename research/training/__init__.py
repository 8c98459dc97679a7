"""Training of the shipped networks on WLASL."""
