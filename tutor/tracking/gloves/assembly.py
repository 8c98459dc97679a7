"""Shares coloured regions out between two hands, whose fingertips and palms have the same colours.

Places are complex, in the body frame.
"""

import math
from dataclasses import dataclass
from itertools import product
from statistics import median

from tutor.model.landmarks import LEFT, RIGHT
from tutor.tracking.gloves.marks import BAND, MARKS

# Shoulder widths.
_HAND_LENGTH = 0.72
_FURTHEST_COST = 0.42
_MOST_CANDIDATES = 4
_MEMORY_SECONDS = 0.3
_LEAST_WITHOUT_BAND = 1.2
_SURE_AREA = 0.0015
_FEWEST_TO_BEGIN = 3
_LEAST_COMPANY = 0.7


@dataclass(frozen=True)
class Spot:
    place: complex
    area: float
    purity: float
    rank: int
    """Among the regions of its colour."""

    @property
    def weight(self) -> float:
        """From 0 for a speck or a doubtful shade, to 1 for what is surely part of a glove."""
        return min(1, self.area * (self.purity + 0.1) / _SURE_AREA)


Worn = list[Spot | None]
"""One hand's band, five fingertips and palm patch."""


@dataclass(frozen=True)
class Memory:
    time: float
    places: list[complex]
    """Where each mark was, whether it was seen or only estimated."""


def assemble(spots: list[list[Spot]], memories: list[Memory | None], time: float) -> list[Worn | None]:
    """The left and right hands' marks, from the spots of each colour: the two bands, then the six shared ones."""
    shared = [of_colour[:_MOST_CANDIDATES] for of_colour in spots[2:]]
    recent = [m.places if m and time - m.time < _MEMORY_SECONDS else None for m in memories]
    bands = [_band(spots[side][:_MOST_CANDIDATES], shared, recent[side]) for side in (LEFT, RIGHT)]
    expected = [_expected(band, before, shared) for band, before in zip(bands, recent, strict=True)]
    hands = _shared_out(shared, bands, expected)
    if None in expected and (middle := _unclaimed(shared, hands)) is not None:
        side = expected.index(None) if any(expected) else (LEFT if middle.real > 0 else RIGHT)
        expected[side] = [middle] * MARKS
        hands = _shared_out(shared, bands, expected)
    return [hand if hand[BAND] or sum(s.weight for s in hand if s) > _LEAST_WITHOUT_BAND else None for hand in hands]


def _unclaimed(shared: list[list[Spot]], hands: list[Worn]) -> complex | None:
    """The middle of some fingertips that no band accounts for, as on a hand that points at the camera."""
    taken = [spot for hand in hands for spot in hand]
    left_over = [next((s for s in spots if s.weight == 1 and s not in taken), None) for spots in shared]
    places = [spot.place for spot in left_over if spot]
    middle = _median(places or [0j])
    return middle if sum(abs(place - middle) < _HAND_LENGTH / 3 for place in places) >= _FEWEST_TO_BEGIN else None


def _median(places: list[complex]) -> complex:
    return complex(median(place.real for place in places), median(place.imag for place in places))


def _band(candidates: list[Spot], shared: list[list[Spot]], before: list[complex] | None) -> Spot | None:
    """The wrist band, told from things of its colour by the fingertips near it and by where it has just been."""

    def merit(band: Spot) -> float:
        near = ([s.weight for s in spots if abs(s.place - band.place) < _HAND_LENGTH] for spots in shared)
        company = min(2, sum(max(weights, default=0) for weights in near))
        if not before and company < _LEAST_COMPANY:
            return 0
        jump = abs(band.place - before[BAND]) if before else 0.3
        return min(band.area * (band.purity + 0.1) / _SURE_AREA, 3) + company / 4 - 4 * min(jump, 0.55)

    best = max(candidates, key=merit, default=None)
    return best if best and merit(best) > 0.3 else None


def _expected(band: Spot | None, before: list[complex] | None, shared: list[list[Spot]]) -> list[complex] | None:
    """Where each mark should now be: as it was, moved as the hand has."""
    if before is None:
        return [band.place] * MARKS if band else None
    if band:
        return [place + band.place - before[BAND] for place in before]
    moves = [
        min((s.place - was for s in spots), key=abs) for spots, was in zip(shared, before[1:], strict=True) if spots
    ]
    move = _median([move for move in moves if abs(move) < 0.25] or [0j])
    return [place + move for place in before]


def _shared_out(shared: list[list[Spot]], bands: list[Spot | None], expected: list[list[complex] | None]) -> list[Worn]:
    hands: list[Worn] = [[band] for band in bands]
    for mark, spots in enumerate(shared, start=1):
        costs = [[_cost(spot, mark, places) for spot in spots] + [_FURTHEST_COST] for places in expected]
        choices = [(a, b) for a, b in product(range(len(spots) + 1), repeat=2) if a != b or a == len(spots)]
        best = min(choices, key=lambda choice: costs[LEFT][choice[LEFT]] + costs[RIGHT][choice[RIGHT]])
        for hand, choice in zip(hands, best, strict=True):
            hand.append([*spots, None][choice])
    return hands


def _cost(spot: Spot, mark: int, expected: list[complex] | None) -> float:
    """How unlikely a spot is this mark. Nearness to the rest of the hand counts, or swapped tips would stay so."""
    if expected is None or abs(spot.place - expected[BAND]) > _HAND_LENGTH:
        return math.inf
    middle = (sum(expected) - expected[mark] + 2 * expected[BAND]) / (MARKS + 1)
    return 0.3 * abs(spot.place - expected[mark]) + 0.3 * abs(spot.place - middle) + 0.3 * (1 - spot.weight)
