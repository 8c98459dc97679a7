"""The data types and their geometry. Nothing here reads or writes a file."""
