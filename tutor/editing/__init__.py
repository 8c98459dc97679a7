"""A teacher's work on a lexicon: drafts, edits, imports and the health check."""
