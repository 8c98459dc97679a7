"""Builds the starter lexicon: templates averaged over WLASL's signers."""
