"""The alphabet's data, the starter's letters, and the protocols for letters and spelling."""
