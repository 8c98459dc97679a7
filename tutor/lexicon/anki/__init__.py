"""Anki decks as a source of signs. docs/teacher.md says what is taken from a note."""
