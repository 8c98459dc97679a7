"""Tell which patches of skin are the signer's two arms."""

from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np

from tutor.model.landmarks import LEFT, RIGHT, Array
from tutor.tracking.skin.stage import FACE

_OUTWARD = {LEFT: 1, RIGHT: -1}
_MOST_REGIONS = 5

# Face widths from the face's centre, and square face widths.
_ELBOW = 1.05, 2.5
_HEAD, _HEAD_RADIUS = 0.3j, 0.7
_BESIDE, _SLEEVE = 0.6, 1.5
_SMALLEST, _USUAL, _TWO_HANDS = 0.04, 0.35, 0.4

# Against a merit of 1 for a region of the usual size. Those for a distance are per face width.
_MOTION_GAIN = 0.4
_NEW_COST, _STILL_COST, _WRONG_SIDE_COST = 0.85, 0.2, 0.7
_JUMP_COST, _CROSSED_COST = 0.7, 0.9
_HEAD_COST, _HANGING_COST, _SHARING_COST = 0.3, 1.0, 0.25


@dataclass(frozen=True)
class SkinRegion:
    pixels: Array
    """(pixels,) complex."""
    moving: float
    """The share of them that have just changed."""

    @property
    def area(self) -> float:
        return len(self.pixels) / FACE**2


def elbow_of(side: int, head: complex) -> complex:
    """Where a signer's elbow usually is."""
    return head + FACE * complex(_OUTWARD[side] * _ELBOW[0], _ELBOW[1])


def largest_regions(skin: Array, moved: Array) -> list[SkinRegion]:
    contours, _ = cv2.findContours(skin, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    regions = []
    for contour in sorted(contours, key=cv2.contourArea, reverse=True)[:_MOST_REGIONS]:
        if cv2.contourArea(contour) >= _SMALLEST * FACE**2:
            x, y, width, height = cv2.boundingRect(contour)
            inside = cv2.drawContours(np.zeros((height, width), np.uint8), [contour], 0, (1,), -1, offset=(-x, -y))
            rows, columns = np.nonzero(inside & skin[y : y + height, x : x + width])
            regions.append(SkinRegion(columns + x + 1j * (rows + y), float(moved[rows + y, columns + x].mean())))
    return regions


def find_arms(regions: list[SkinRegion], head: complex, expected: list[complex | None]) -> list[Array | None]:
    """The left and the right arm's pixels, given where each hand is expected, if it is being followed."""
    merits = [[_merit(region, side, head, expected[side]) for region in regions] + [0] for side in (LEFT, RIGHT)]

    def total(pair: tuple[int, ...]) -> float:
        left, right = pair
        merit = merits[LEFT][left] + merits[RIGHT][right]
        if left == right < len(regions):
            merit -= _SHARING_COST + 2 * max(0, 1 - regions[left].area / _TWO_HANDS) + _lopsided(regions[left], head)
        return merit

    left, right = max(product(range(len(regions) + 1), repeat=2), key=total)
    if left == right < len(regions):
        pixels = regions[left].pixels
        apart = [_from_forearm(pixels, elbow_of(side, head), expected[side]) for side in (LEFT, RIGHT)]
        parts = pixels[apart[LEFT] < apart[RIGHT]], pixels[apart[LEFT] >= apart[RIGHT]]
        return [part if len(part) >= _SMALLEST * FACE**2 else None for part in parts]
    return [regions[index].pixels if index < len(regions) else None for index in (left, right)]


def _merit(region: SkinRegion, side: int, head: complex, expected: complex | None) -> float:
    """Above 0 for a region that is likelier than not to be this arm."""
    places = (region.pixels[::4] - head) / FACE
    on_head = np.count_nonzero(np.abs(places - _HEAD) < _HEAD_RADIUS) / len(places)
    # A bare arm that hangs beside the body has its hand out of the picture.
    is_hanging = np.count_nonzero((np.abs(places.real) > _BESIDE) & (places.imag > _SLEEVE)) > 0.9 * len(places)
    merit = min(region.area / _USUAL, 1) ** 0.5 + _MOTION_GAIN * min(4 * region.moving, 1)
    merit -= _HEAD_COST * on_head + _HANGING_COST * is_hanging
    is_still = region.moving < 0.02
    # A forearm leads down to its own side.
    crossed = -float((places[places.imag > places.imag.max() - 0.3].real * _OUTWARD[side]).max())
    cost = _NEW_COST + _WRONG_SIDE_COST * min(max(crossed + 0.2, 0), 1.5) + on_head + _STILL_COST * is_still
    if expected is not None:
        jump = float(np.abs(places - (expected - head) / FACE).min())
        cost = min(cost, _JUMP_COST * jump + _CROSSED_COST * min(max(crossed, 0), 1.5))
    return merit - cost


def _lopsided(region: SkinRegion, head: complex) -> float:
    """The cost of taking a region for two arms. They come from both sides, so its lower half spans the middle."""
    across = (region.pixels.real[len(region.pixels) // 2 :] - head.real) / FACE
    return 2 * float(np.clip(0.3 - min(across.max(), -across.min()), 0, 0.5))


def _from_forearm(pixels: Array, elbow: complex, hand: complex | None) -> Array:
    forearm = (pixels.mean() if hand is None else hand) - elbow
    along = np.clip(((pixels - elbow) / (forearm + 1e-6)).real, 0, 1)
    return np.abs(pixels - elbow - along * forearm)
