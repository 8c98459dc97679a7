"""What the calibration screen works out from a picture: colours, their masks, and what clashes with them."""

from collections.abc import Mapping
from enum import Enum, auto
from itertools import combinations
from typing import NamedTuple

import cv2
import numpy as np

from tutor.model.body_frame import BodyFrame
from tutor.model.landmarks import LEFT, RIGHT, Array, Observation, found
from tutor.tracking.gloves.colours import Colour, cells_of, hue_turn, label_tables, shrunk
from tutor.tracking.gloves.discovery import colour_under
from tutor.tracking.gloves.palette import EIGHT_COLOURS
from tutor.tracking.gloves.regions import RegionFinder
from tutor.video.frame import Frame

Chosen = Mapping[int, Colour]
"""By place in the palette. Some may be missing yet."""

_MASK_ROWS = 240
_CLICK_RADIUS = 0.006
"""Frame heights: less than a fingertip."""
_CLOSEST_HUES = 22
_USUAL_SHOULDERS = 0.4
_STRAY_PLAIN, _STRAY_EIGHT = 0.3, 0.05
"""Square shoulder widths of a glove's colour, away from the hands, that are too much."""


class Rival(Enum):
    """What a colour can be mistaken for."""

    COLOUR = auto()
    GREY = auto()
    SKIN = auto()
    CLOTHES = auto()
    ROOM = auto()


class Clash(NamedTuple):
    part: int
    rival: Rival
    other_part: int | None = None


def colour_at(frame: Frame, x: float, y: float) -> Colour:
    """The colour around a click inside the picture, given in frame heights."""
    height, reach = len(frame.rgb), max(1, round(_CLICK_RADIUS * len(frame.rgb)))
    row, column = min(int(y * height), height - 1), min(int(x * height), frame.wh[0] - 1)
    around = frame.rgb[max(0, row - reach) : row + reach + 1, max(0, column - reach) : column + reach + 1]
    return Colour.commonest(cells_of(around))


def suggested(frame: Frame, seen: Observation, eight: bool) -> dict[int, Colour]:
    """The colours on the hands that `seen` found, or those nearest to the printed page's."""
    if not eight:
        on_hands = {s: colour_under(frame.rgb, seen.hands[s])[0] for s in (LEFT, RIGHT) if found(seen.hands[s])}
        return {side: colour for side, colour in on_hands.items() if colour and not colour.is_skin}
    trunk = BodyFrame.of(seen.body[None])
    regions = RegionFinder(EIGHT_COLOURS).find(frame, complex(*trunk.neck), trunk.width) if trunk else []
    return {part: Colour.commonest(own[0].pixels) for part, own in enumerate(regions) if own and own[0].purity > 0.5}


def masks_of(frame: Frame, chosen: Chosen, eight: bool) -> dict[int, Array]:
    """For each colour, (rows, columns) bool over a small copy of the picture."""
    cells = cells_of(shrunk(frame.rgb, _MASK_ROWS / len(frame.rgb)))
    if not (eight and chosen):
        return {part: colour.covers().take(cells) for part, colour in chosen.items()}
    labels = label_tables(list(chosen.values()))[0].take(cells)
    return {part: labels == label for label, part in enumerate(chosen, start=1)}


def clashes(chosen: Chosen, masks: Mapping[int, Array], seen: Observation | None, eight: bool) -> list[Clash]:
    """What each colour can be mistaken for. Only plain gloves may match each other, be grey or be like skin."""
    clashing = []
    if eight:
        clashing += [Clash(part, Rival.GREY) for part, colour in chosen.items() if not colour.is_vivid]
        vivid = {part: colour for part, colour in sorted(chosen.items()) if colour.is_vivid}
        clashing += [Clash(part, Rival.SKIN) for part, colour in vivid.items() if colour.is_skin]
        for first, second in combinations(vivid, 2):
            if abs(hue_turn(vivid[first].hue, vivid[second].hue)) < _CLOSEST_HUES:
                clashing.append(Clash(first, Rival.COLOUR, second))
    for part, mask in sorted(masks.items()):
        if rival := _strays_onto(mask, seen, _STRAY_EIGHT if eight else _STRAY_PLAIN):
            clashing.append(Clash(part, rival))
    return clashing


def _strays_onto(mask: Array, seen: Observation | None, most: float) -> Rival | None:
    trunk = BodyFrame.of(seen.body[None]) if seen else None
    shoulders = (trunk.width if trunk else _USUAL_SHOULDERS) * len(mask)
    stray = mask.astype(np.uint8)
    for hand in seen.hands[found(seen.hands)] if seen else ():
        cv2.circle(stray, np.rint(hand[:, :2].mean(axis=0) * len(mask)).astype(int), round(0.4 * shoulders), (0,), -1)
    rows, columns = np.nonzero(stray)
    if len(rows) < most * shoulders**2:
        return None
    if trunk is None:
        return Rival.ROOM
    across = np.abs(columns - trunk.neck[0] * len(mask)) / shoulders
    down = (rows - trunk.neck[1] * len(mask)) / shoulders
    if ((across < 0.4) & (down < 0)).mean() > 0.5:
        return Rival.SKIN
    return Rival.CLOTHES if ((across < 0.8) & (down > -0.2)).mean() > 0.6 else Rival.ROOM
