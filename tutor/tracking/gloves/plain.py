"""Tracks plain gloves: their pixels are turned to skin, and the default tracker does the rest."""

import math
from dataclasses import replace

import cv2
import numpy as np

from tutor.model.body_frame import BodyFrame
from tutor.model.landmarks import LEFT, RIGHT, Array, Observation, found
from tutor.tracking.gloves.colours import HUE, Colour, cells_of, crowding, hue_turn, shrunk
from tutor.tracking.gloves.discovery import Discoverer, colour_under, hand_region, is_bare
from tutor.tracking.gloves.palette import Palette
from tutor.tracking.gloves.recolouring import to_skin
from tutor.tracking.scheduled import ScheduledTracker
from tutor.video.frame import Frame

_SURVEY_ROWS = 120
_LEARNING_SECONDS = 0.06
_ADAPTING = 0.3
_DOUBTS_BEFORE_CHANGING = 3
_USUAL_SHOULDERS = 0.35
_NEAR = 0.35
_ROOM = 0.6
"""Square shoulder widths. A shade that covers more is the clothes' or the room's."""
_ROOM_FRINGE, _OWN_HUE = 0.03, 10
"""So is one that covers this much, if its hue is more degrees than these from the glove's."""


class PlainGloveTracker:
    def __init__(self, palette: Palette, *, face: bool = False) -> None:
        self._calibrated = [Colour.of(colour) for colour in palette.colours]
        self._tracker = ScheduledTracker(face=face)
        self._discoverer = Discoverer()
        self.reset()

    def reset(self) -> None:
        self._tracker.reset()
        self._discoverer.reset()
        given: list[Colour | None] = [*self._calibrated, None, None]
        self.colours = given[:2]
        """Of the left and right gloves. None for a hand that is bare or has not been seen."""
        self._doubts = [0, 0]
        self._hand_places: list[complex] = []
        self._tables: list[tuple[Colour, Array]] | None = None
        self._learnt_at, self._shoulders = -math.inf, _USUAL_SHOULDERS

    def track(self, frame: Frame) -> Observation:
        survey = cells_of(shrunk(frame.rgb, _SURVEY_ROWS / len(frame.rgb)))
        seen = self._tracker.track(self._recoloured(frame, survey))
        trunk = BodyFrame.of(seen.body[None])
        self._hand_places = [hand_region(seen.body, side).centre for side in (LEFT, RIGHT)] if trunk else []
        if trunk and frame.time - self._learnt_at >= _LEARNING_SECONDS:
            self._learnt_at, self._shoulders, self._tables = frame.time, trunk.width, None
            new_gloves = [self._learn(frame, survey, seen, side) for side in (LEFT, RIGHT)]
            if (new_gloves & ~found(seen.hands)).any():
                self._tracker.reset()
                seen = self._tracker.track(self._recoloured(frame, survey))
        return replace(seen, brightness=frame.brightness)

    def close(self) -> None:
        self._tracker.close()

    def _learn(self, frame: Frame, survey: Array, seen: Observation, side: int) -> bool:
        """Follow one glove's colour through changing light. Returns whether a new glove was found."""
        own, other = self.colours[side], self.colours[1 - side]
        if found(seen.hands[side]):
            colour, cells = colour_under(frame.rgb, seen.hands[side])
        else:
            colour, cells = self._discoverer.search(frame, survey, seen.body, side, self._shoulders, self.colours)
        if colour is None:
            return False
        if own and (covered := own.covers(cells)).mean() > 0.4:
            self.colours[side], self._doubts[side] = own.towards(Colour.mean_of(cells[covered]), _ADAPTING), 0
            return False
        if other and other.covers(cells).mean() > 0.4:  # The same colour on both hands, or one in front.
            return False
        self._doubts[side] += 1
        if own and self._doubts[side] < _DOUBTS_BEFORE_CHANGING:
            return False
        is_glove = not is_bare(colour, frame.rgb, seen.body, side) and bool(self._crowd(survey)[cells].mean() < _ROOM)
        self.colours[side], self._doubts[side] = colour if is_glove else None, 0
        return is_glove

    def _crowd(self, survey: Array) -> Array:
        """For each colour cell, the square shoulder widths that it and its like cover."""
        return crowding(survey) / np.float32((self._shoulders * len(survey)) ** 2)

    def _near_hands(self, survey: Array) -> Array:
        near, rows = np.zeros(survey.shape, np.uint8), len(survey)
        for place in self._hand_places:
            centre = round(place.real * rows), round(place.imag * rows)
            cv2.circle(near, centre, round(_NEAR * self._shoulders * rows), (1,), -1)
        return near

    def _recoloured(self, frame: Frame, survey: Array) -> Frame:
        if not any(self.colours):
            return frame
        if self._tables is None:
            crowd = self._crowd(survey)
            self._tables = [(colour, _glove_cells(colour, crowd)) for colour in self.colours if colour]
        rgb, scale = frame.rgb.copy(), len(frame.rgb) / len(survey)
        for colour, table in self._tables:
            # Every room has some white, grey and black in it.
            picked = table.take(survey) if colour.is_vivid else table.take(survey) & self._near_hands(survey)
            rough = cv2.dilate(cv2.erode(picked, np.ones((2, 2), np.uint8)), np.ones((9, 9), np.uint8))
            for outline in cv2.findContours(rough, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
                x, y, across, down = (round(side * scale) for side in cv2.boundingRect(outline))
                box = np.s_[y : y + down, x : x + across]
                if rgb[box].size:
                    to_skin(frame.rgb[box], colour, table, rgb[box])
        return Frame(frame.time, rgb)


def _glove_cells(colour: Colour, crowd: Array) -> Array:
    fringe = colour.is_vivid & (np.abs(hue_turn(HUE, colour.hue)) > _OWN_HUE)
    return (colour.covers() & (crowd < np.where(fringe, _ROOM_FRINGE, _ROOM))).view(np.uint8)
