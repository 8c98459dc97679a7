"""Draws glosses in any script for which this computer has a font."""

import io
import warnings
from collections.abc import Iterable
from contextlib import suppress

import cv2
import numpy as np
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.ft2font import FT2Font

from tutor.tracking.landmarks import Array

_FIRST_FAMILY = "DejaVu Sans"
_LONGEST_GLOSS = 40
_POINTS_TO_AN_INCH = 72


class Lettering:
    def __init__(self, glosses: Iterable[str]) -> None:
        self.missing = {letter for gloss in glosses for letter in gloss if letter.isprintable()}
        """The characters that no font has."""
        self._families = [_FIRST_FAMILY]
        fonts = [font for font in fontManager.ttflist if "Last Resort" not in font.name]
        for font in sorted(fonts, key=lambda font: (font.name != _FIRST_FAMILY, "Sans" not in font.name, font.name)):
            if not self.missing:
                break
            with suppress(OSError, RuntimeError):  # The list of fonts is a cache, and may name some that are gone.
                face = FT2Font(font.fname)
                if known := {letter for letter in self.missing if face.get_char_index(ord(letter))}:
                    self._families.append(font.name)
                    self.missing -= known

    def label(self, gloss: str, pixels: int, colour: str) -> Array:
        """(height, width, 3) uint8: black letters of that size on the colour."""
        figure, png = Figure(dpi=_POINTS_TO_AN_INCH), io.BytesIO()
        shown = gloss if len(gloss) <= _LONGEST_GLOSS else f"{gloss[:_LONGEST_GLOSS]}…"
        figure.text(0, 0, shown, family=self._families, size=pixels, parse_math=False)
        with warnings.catch_warnings(action="ignore"):  # Callers report `missing` instead.
            figure.savefig(png, facecolor=colour, bbox_inches="tight", pad_inches=pixels / 4 / _POINTS_TO_AN_INCH)
        return np.asarray(cv2.imdecode(np.frombuffer(png.getvalue(), np.uint8), cv2.IMREAD_COLOR))[..., ::-1]
