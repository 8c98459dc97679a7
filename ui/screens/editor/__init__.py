"""The teacher's lexicon editor."""
