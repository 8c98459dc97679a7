"""Each word's figure as a strip of stills, for a reader who has seen neither its word nor its description."""

from collections.abc import Collection
from pathlib import Path

import cv2
import numpy as np

from research.starter.readings import checksum
from research.starter.tables import write_table
from tutor.files import write_file
from tutor.guide.figure import SIDE_TURN, View, render_close_up, render_figure
from tutor.guide.palette import Look
from tutor.guide.performance import Performance
from tutor.guide.showing import performance_of
from tutor.model.landmarks import Array
from tutor.model.lexicon import Lexicon

_TILE_WH, _ON_A_SHEET = (250, 290), 3


def write_strips(lexicon: Lexicon, folder: Path, words: Collection[str] | None = None) -> list[Path]:
    """Sheets of numbered strips, and beside them `key.csv`, which the reader must not see."""
    signs = [sign for sign in lexicon.words.signs if not words or sign.gloss in words]
    signs = [signs[place] for place in np.random.default_rng(len(signs)).permutation(len(signs))]
    paths = [folder / f"sheet-{sheet + 1:03}.png" for sheet in range(-(-len(signs) // _ON_A_SHEET))]
    numbered = list(enumerate(signs, 1))
    for sheet, path in enumerate(paths):
        own = numbered[sheet * _ON_A_SHEET : (sheet + 1) * _ON_A_SHEET]
        picture = np.vstack([strip(performance_of(sign, sign.examples[0]), str(number)) for number, sign in own])
        write_file(path, cv2.imencode(".png", picture[..., ::-1])[1].tobytes())
    key = [[str(number), sign.gloss, checksum(sign.examples[0].notation)] for number, sign in numbered]
    write_table(folder / "key.csv", ["number", "gloss", "notation"], key)
    return paths


def strip(performance: Performance, label: str) -> Array:
    """RGB: the start, the middle and the end from the front, the start and the end from the side, and the handshape."""
    first, last = performance.moments[0], performance.moments[-1]
    middle = performance.moments[len(performance.moments) // 2] if len(performance.moments) > 2 else (first + last) // 2
    stills = [
        (first, 0, False),
        (middle, 0, False),
        (last, 0, True),
        (first, SIDE_TURN, False),
        (last, SIDE_TURN, True),
    ]
    tiles = [render_figure(performance, frame, _TILE_WH, View(turn, cues=cues), Look()) for frame, turn, cues in stills]
    close_ups = [render_close_up(performance, frame, (145, _TILE_WH[1] // 2), Look()) for frame in (first, last)]
    picture = np.pad(np.hstack([*tiles, np.vstack(close_ups)]), ((0, 4), (0, 0), (0, 0)))
    cv2.putText(picture, label, (4, 20), cv2.FONT_HERSHEY_SIMPLEX, 0.6, (0, 0, 0), 2, cv2.LINE_AA)
    return picture
