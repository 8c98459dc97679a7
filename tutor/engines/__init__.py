"""Recognisers behind one interface: fit on examples, then score every sign."""
