"""Lexicons: their signs, their `.signs` file and how they are built."""
