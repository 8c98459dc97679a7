"""Draws glosses in any script for which this computer has a font."""

import io
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress

import cv2
import numpy as np
from matplotlib.figure import Figure
from matplotlib.font_manager import findSystemFonts, fontManager
from matplotlib.ft2font import FT2Font

from tutor.model.landmarks import Array

_FIRST_FAMILY = "DejaVu Sans"
_REGULAR_WEIGHTS = range(350, 501)
_LONGEST_GLOSS = 40
_POINTS_TO_AN_INCH = 72


class Lettering:
    def __init__(self, glosses: Iterable[str]) -> None:
        self.missing = {letter for gloss in glosses for letter in gloss if letter.isprintable()}
        """The characters that no font has."""
        self._families: list[str] = []
        for family, path in _regular_fonts():
            with suppress(OSError, RuntimeError):
                face = FT2Font(path)
                if known := {letter for letter in self.missing if face.get_char_index(ord(letter))}:
                    self._families.append(family)
                    self.missing -= known
            if not self.missing:
                break

    def label(self, gloss: str, pixels: int, colour: str) -> Array:
        """(height, width, 3) uint8: black letters of that size on the colour."""
        figure, png = Figure(dpi=_POINTS_TO_AN_INCH), io.BytesIO()
        shown = gloss if len(gloss) <= _LONGEST_GLOSS else f"{gloss[:_LONGEST_GLOSS]}…"
        figure.text(0, 0, shown, family=self._families or _FIRST_FAMILY, size=pixels, parse_math=False)
        with warnings.catch_warnings(action="ignore"):  # Callers report `missing` instead.
            figure.savefig(png, facecolor=colour, bbox_inches="tight", pad_inches=pixels / 4 / _POINTS_TO_AN_INCH)
        return np.asarray(cv2.imdecode(np.frombuffer(png.getvalue(), np.uint8), cv2.IMREAD_COLOR))[..., ::-1]


def _regular_fonts() -> Iterator[tuple[str, str]]:
    """Families and their files: the one that comes with matplotlib, then the computer's own."""
    yield _FIRST_FAMILY, fontManager.findfont(_FIRST_FAMILY)
    # Its list is made once, so it lacks the font that was installed for this very script.
    for path in set(findSystemFonts()) - {font.fname for font in fontManager.ttflist}:
        with suppress(OSError, RuntimeError, NotImplementedError):
            fontManager.addfont(path)
    for font in sorted(fontManager.ttflist, key=lambda font: ("Sans" not in font.name, font.name)):
        if font.style == "normal" and font.weight in _REGULAR_WEIGHTS and "Last Resort" not in font.name:
            yield font.name, font.fname
