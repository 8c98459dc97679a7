"""A graph network over the skeleton of both hands and the shoulders, with a stream for head pose."""
