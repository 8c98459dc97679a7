"""Contact sheets: every form of every sign as a strip of stills, to look over before it ships."""

from pathlib import Path

import cv2
import numpy as np

from tutor.files import write_file
from tutor.guide.canvas import Canvas
from tutor.guide.figure import render_far_side, render_figure, stage_of
from tutor.guide.palette import LIGHT
from tutor.guide.skeleton import steady, with_resting_hands
from tutor.guide.stroke import as_taught, stroke_times
from tutor.model.geometry import length
from tutor.model.landmarks import FINGERTIPS, Array
from tutor.model.lexicon import Lexicon
from tutor.model.signing import Signing
from tutor.signing.extract import signing_of

_STILLS, _COLUMNS, _ROWS = 4, 2, 5
_TILE = 150
_SMALLEST_SPAN, _MARGIN = 1.1, 0.14
_TRAIL, _TRAIL_STEPS = (255, 60, 60), 14


def write_contact_sheets(lexicon: Lexicon, folder: Path) -> list[Path]:
    strips = [strip(signing_of(e), f"{e.name} ({e.takes})") for sign in lexicon.signs for e in sign.examples]
    strips += [np.zeros_like(strips[0])] * (-len(strips) % (_COLUMNS * _ROWS))
    paths = []
    for number, sheet in enumerate(np.reshape(strips, (-1, _ROWS, _COLUMNS, *strips[0].shape)), 1):
        paths.append(folder / f"sheet-{number:02}.png")
        picture = np.vstack([np.hstack(row) for row in sheet])
        write_file(paths[-1], cv2.imencode(".png", picture[..., ::-1])[1].tobytes())
    return paths


def strip(signing: Signing, label: str) -> Array:
    """RGB stills through the sign, the last with its busiest fingertips' paths, and then its far side."""
    signing = as_taught(signing)
    start, end = stroke_times(signing)
    stroke = (signing.times >= start) & (signing.times <= end)
    path = Signing(signing.times[stroke], signing.hands[stroke]).paced(_TRAIL_STEPS * (_STILLS - 1) + 1)
    low, high = np.nanmin(path[..., :2], axis=(0, 1, 2)), np.nanmax(path[..., :2], axis=(0, 1, 2))
    span = max(_SMALLEST_SPAN, (high - low).max() + 2 * _MARGIN)
    side = round(_TILE / span / stage_of(1, 1)[1])
    origin, scale = stage_of(side, side)
    corner = np.array(origin) + (low + high) / 2 * scale - _TILE / 2
    left, top = np.clip(corner, 0, max(0, side - _TILE)).astype(int)
    stills = [render_figure(hands, (side, side)) for hands in path[::_TRAIL_STEPS]]
    for tips in path[:, :, FINGERTIPS].transpose(1, 2, 0, 3):
        if np.isfinite(tips).all():
            busiest = length(np.diff(tips[..., :2], axis=1)).sum(axis=1).argmax()
            Canvas(stills[-1], origin, scale).stroke(tips[busiest], _TRAIL)
    tiles = [cv2.resize(still[top : top + _TILE, left : left + _TILE], (_TILE, _TILE)) for still in stills]
    tiles.append(render_far_side(steady(with_resting_hands(path[len(path) // 2])), _TILE, LIGHT))
    picture = np.pad(np.hstack(tiles), ((18, 0), (0, 8), (0, 0)))
    cv2.putText(picture, label, (3, 13), cv2.FONT_HERSHEY_SIMPLEX, 0.5, (255, 255, 255), 1, cv2.LINE_AA)
    return picture
