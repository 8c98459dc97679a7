"""Finds a plain glove's colour without being told it."""

import math
from collections.abc import Sequence

import numpy as np

from tutor.model.landmarks import EARS, HAND_BONES, NOSE, Array
from tutor.tracking.body import Body
from tutor.tracking.gloves.colours import SKIN_CELLS, Colour, cells_of, crowding
from tutor.tracking.gloves.recolouring import to_skin
from tutor.tracking.hand_finder import HandFinder
from tutor.tracking.regions import Region, positions
from tutor.video.frame import Frame

Sample = tuple[Colour | None, Array]
"""The commonest colour of some pixels, and their cells."""

_NOTHING: Sample = None, np.empty(0, np.uint16)
_ALONG_BONES = np.array([0.2, 0.5, 0.8])[:, None, None]
_PLAIN_SHARE = 0.6
_NEAR, _SMALLEST = 0.36, 0.02
"""Shoulder widths, and square ones."""
_PECULIAR = 0.3
_SAME_TINT = 0.16
_RETRY_SECONDS = 0.06


def colour_under(rgb: Array, hand: Array) -> Sample:
    """The colour along the bones of a (21, 3) hand, if it is plainly one."""
    starts, ends = hand[HAND_BONES.T, :2] * len(rgb)
    x, y = (starts + (ends - starts) * _ALONG_BONES).reshape(-1, 2).astype(int).T
    inside = (x >= 0) & (x < rgb.shape[1]) & (y >= 0) & (y < len(rgb))
    if inside.mean() < 0.3:
        return _NOTHING
    cells = cells_of(rgb[y[inside], x[inside]][None])[0]
    colour = Colour.commonest(cells)
    return (colour, cells) if colour.covers(cells).mean() >= _PLAIN_SHARE else _NOTHING


def hand_region(body: Array, side: int) -> Region:
    return Body(body, [True, True], 0).hand_region(side)


def is_bare(colour: Colour, rgb: Array, body: Array, side: int) -> bool:
    """Whether a hand of this colour is skin. In odd light only the face can tell: a pale hand on it must wait."""
    if colour.is_skin:
        return True
    nose, ear, other_ear = positions(body[[NOSE, *EARS]]).tolist()
    if abs(hand_region(body, side).centre - nose) < abs(ear - other_ear):
        return not colour.is_vivid
    face = Colour.commonest(cells_of(Region(nose, (ear - other_ear) / 2).cut(rgb, 12)))
    return abs(face.tint - colour.tint) < _SAME_TINT


class Discoverer:
    """Finds the glove's colour on a hand that the network cannot see as it is.

    A colour that gathers at the end of the arm is believed once turning it to skin shows a hand of that colour.
    """

    def __init__(self) -> None:
        self._finders: dict[int, HandFinder] = {}
        self.reset()

    def reset(self) -> None:
        self._tried_at = [-math.inf, -math.inf]

    def search(
        self, frame: Frame, survey: Array, body: Array, side: int, shoulders: float, known: Sequence[Colour | None]
    ) -> Sample:
        region = hand_region(body, side)
        if frame.time - self._tried_at[side] < _RETRY_SECONDS or region.distance_outside(frame.aspect) > 0:
            return _NOTHING
        rows, columns = np.ogrid[: len(survey), : survey.shape[1]]
        near = survey[np.abs((columns + 1j * rows) / len(survey) - region.centre) < _NEAR * shoulders]
        peculiar = near[crowding(near)[near] > _PECULIAR * crowding(survey)[near]]
        peculiar = peculiar[~SKIN_CELLS[peculiar]]
        for colour in filter(None, known):
            peculiar = peculiar[~colour.covers(peculiar)]
        if len(peculiar) < max(1, _SMALLEST * (shoulders * len(survey)) ** 2):
            return _NOTHING
        self._tried_at[side] = frame.time
        colour, trial = Colour.commonest(peculiar), Frame(frame.time, frame.rgb.copy())
        centre, reach = region.centre * len(frame.rgb), 2 * _NEAR * shoulders * len(frame.rgb)
        box = tuple(slice(max(0, round(at - reach)), round(at + reach) + 1) for at in (centre.imag, centre.real))
        to_skin(frame.rgb[box], colour, colour.covers().view(np.uint8), trial.rgb[box])
        if side not in self._finders:
            self._finders[side] = HandFinder(side)
        hand = self._finders[side].measure(trial, self._finders[side].recrop(trial, region))
        return colour_under(frame.rgb, hand.points) if hand else _NOTHING
