"""Damages lexicons as a failing disk or stick would."""


def flip(path, data=None):
    """Change one byte in the middle of a file, or of these bytes within it."""
    content = bytearray(path.read_bytes())
    content[content.index(data) + len(data) // 2 if data else len(content) // 2] ^= 0xFF
    path.write_bytes(content)


def holders(folder, data):
    """The files below a folder that hold these bytes. A lexicon stores its videos uncompressed."""
    return [path for path in folder.rglob("*") if path.is_file() and data in path.read_bytes()]
