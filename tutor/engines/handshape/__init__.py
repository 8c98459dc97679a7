"""The network that reads the shape of one hand in one frame. Letters are judged by it."""
