"""Trains the shipped networks. The only package that imports torch."""
