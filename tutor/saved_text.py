"""A text file's bytes as text, however an editor or a spreadsheet saved it."""

import locale
import math
import sys

# What Excel saves. Left to guess among all encodings, the library reads a short Spanish list as Polish.
ENCODINGS = ["utf_8", "utf_16", locale.getencoding() if sys.platform == "win32" else "cp1252"]


def decoded(data: bytes) -> str | None:
    """None where it is no text."""
    from charset_normalizer import from_bytes  # Seldom needed, and it would slow every launch.

    # Its scores are made for prose and turn down rows of short cells, so it is given next to nothing to score.
    best = from_bytes(data, cp_isolation=ENCODINGS, steps=1, chunk_size=1, threshold=math.inf).best()
    return None if best is None else str(best)
