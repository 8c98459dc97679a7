"""Real attempts with one part changed, as a learner might slip. They are synthetic.

Only changes that are plainly errors for the sign are made. ASL-LEX tells which those are; the judge never sees it.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np
from scipy.spatial.transform import Rotation

from research.asl_lex import Coding
from tutor.model.body_frame import BodyFrame
from tutor.model.description import HEAD_PLACES, Part
from tutor.model.feedback import Parameter
from tutor.model.geometry import FLIP_X, handshapes, interpolate, length, palm_centres, unit, with_handshapes
from tutor.model.landmarks import FINGERS, FINGERTIPS, LEFT, RIGHT, Array, Landmarks, found
from tutor.model.signing import DOMINANT, OTHER, USUAL_FACE, Signing
from tutor.signing.extract import extract_signing

_STRAIGHT, _FOLDED = 1.6, 1.05
"""From the wrist to a fingertip, in palms."""
_FIST_DEGREES = np.array([75, 170, 225])
"""Of each bone of a folded finger, from the palm's direction."""
_AT_THE_FACE, _CHIN_TO_FOREHEAD, _TOP_AT_CHEST = 0.3, 0.45, 0.1
_PLAIN_TRAVEL, _PLAIN_SIZE = 0.3, 0.1


@dataclass(frozen=True)
class _Attempt:
    clip: Landmarks
    signing: Signing
    coding: Coding

    @property
    def side(self) -> int:
        return LEFT if self.signing.mirrored else RIGHT

    @property
    def core(self) -> Array:
        """(steps, 21, 3) the dominant hand, without its way up and down."""
        return self.signing.paced(20)[5:15, DOMINANT]

    def is_coded(self, part: Part, *values: str) -> bool:
        return part in self.coding and self.coding[part] <= set(values)

    def with_hands(self, change: Callable[[Array], Array]) -> Landmarks:
        """`change` gets the clip's (frames, 2, 21, 3) hands in the body's frame."""
        frame = BodyFrame.of(self.clip.body)
        assert frame
        return replace(self.clip, hands=frame.to_picture(change(frame.to_body(self.clip.hands))))

    def with_shapes(self, change: Callable[[Array], Array]) -> Landmarks:
        """`change` gets the dominant hand's (frames, 21, 3) `handshapes`, as a right hand's."""

        def reshaped(hands: Array) -> Array:
            flip = FLIP_X if self.side == LEFT else 1
            right = hands[:, self.side] * flip
            hands[:, self.side] = with_handshapes(right, change(handshapes(right))) * flip
            return hands

        return self.with_hands(reshaped)


def slips_of(clip: Landmarks, coding: Coding, rng: np.random.Generator) -> Iterator[tuple[Parameter, str, Landmarks]]:
    """Each slip that is plain for this attempt: its parameter, its name and the changed clip."""
    attempt = _Attempt(clip, extract_signing(clip), coding)
    if np.isnan(attempt.core).any():
        return
    kinds = {
        Parameter.HANDSHAPE: _other_fingers,
        Parameter.LOCATION: _other_places,
        Parameter.MOVEMENT: _other_movements,
        Parameter.ORIENTATION: _turned_palm,
        Parameter.HANDS: _hand_left_out,
    }
    for parameter, kind in kinds.items():
        yield from ((parameter, name, changed) for name, changed in kind(attempt, rng))


_Slips = Iterator[tuple[str, Landmarks]]


def _other_fingers(attempt: _Attempt, rng: np.random.Generator) -> _Slips:
    reaches = length(handshapes(attempt.core)[:, FINGERTIPS[1:]]) * (1, 0.97, 1.02, 1.15)
    straight, folded = (
        1 + np.flatnonzero(held.mean(axis=0) >= 0.8) for held in (reaches > _STRAIGHT, reaches < _FOLDED)
    )
    if len(straight) == 4:
        yield "a fist for an open hand", attempt.with_shapes(lambda shapes: _bent(shapes, straight, _FIST_DEGREES))
    if len(straight):
        fewer = straight[[rng.choice([0, -1])]]
        yield "a finger too few", attempt.with_shapes(lambda shapes: _bent(shapes, fewer, _FIST_DEGREES))
    if len(folded):
        more = folded[[rng.choice([0, -1])]]
        yield "a finger too many", attempt.with_shapes(lambda shapes: _bent(shapes, more, np.array([5, 10, 15])))


def _bent(shapes: Array, fingers: Array, degrees: Array) -> Array:
    angles = np.radians(degrees)[:, None]
    for points in FINGERS[fingers]:
        along = unit(shapes[:, points[0]] * (1, 1, 0))[:, None]
        bones = np.cos(angles) * along + np.sin(angles) * np.array([0, 0, 1])
        sizes = np.array([0.42, 0.26, 0.21])[:, None] * length(shapes[:, points[0]])[:, None, None]
        shapes[:, points[1:]] = shapes[:, points[:1]] + np.cumsum(bones * sizes, axis=1)
    return shapes


def _other_places(attempt: _Attempt, rng: np.random.Generator) -> _Slips:
    top = float(attempt.core[..., 1].min())
    reaches_the_face = length(attempt.core[..., :2] - USUAL_FACE[1]).min() < _AT_THE_FACE
    if not (attempt.is_coded(Part.PLACE, *HEAD_PLACES) and reaches_the_face):
        return

    def lowered(by: float) -> Landmarks:
        """Only the raised hands, so that those at rest stay there."""
        raised = found(attempt.signing.hands).any(axis=0)[:: -1 if attempt.side == RIGHT else 1]
        return attempt.with_hands(lambda hands: hands + raised[:, None, None] * np.array([0, by, 0]))

    if attempt.is_coded(Part.PLACE, "chin", "mouth") and top > -0.7:
        yield "the forehead for the chin", lowered(-_CHIN_TO_FOREHEAD)
    if attempt.is_coded(Part.PLACE, "forehead", "eye") and top < -0.6:
        yield "the chin for the forehead", lowered(_CHIN_TO_FOREHEAD)
    yield "the chest for the face", lowered(_TOP_AT_CHEST - top)


def _other_movements(attempt: _Attempt, rng: np.random.Generator) -> _Slips:
    clip, tips = attempt.clip, attempt.core[:, FINGERTIPS, :2].mean(axis=1)
    if attempt.is_coded(Part.REPEAT, "once") and length(tips[-3:].mean(axis=0) - tips[:3].mean(axis=0)) > _PLAIN_TRAVEL:
        yield "the movement backwards", replace(clip[::-1], times=clip.times[-1] - clip.times[::-1])
    moves = attempt.is_coded(Part.MOVEMENT, "straight", "curved", "circle", "zigzag")
    if moves and length(tips - tips.mean(axis=0)).mean() > _PLAIN_SIZE:
        paced = attempt.signing.paced_times(20)
        first, middle, last = (interpolate(clip.times, clip.hands, np.array([time]))[0] for time in paced[[0, 10, 19]])
        hands, during = clip.hands.copy(), (clip.times >= paced[0]) & (clip.times <= paced[-1])
        hands[during] = interpolate(paced[[0, 3, 16, 19]], np.stack([first, middle, middle, last]), clip.times[during])
        yield "the movement left out", replace(clip, hands=hands + rng.normal(0, 0.001, hands.shape).astype(np.float32))


def _turned_palm(attempt: _Attempt, rng: np.random.Generator) -> _Slips:
    turn = Rotation.from_euler("y", rng.choice([-1, 1]) * rng.uniform(120, 180), degrees=True).as_matrix()
    yield "the palm turned", attempt.with_shapes(lambda shapes: shapes @ turn)


def _hand_left_out(attempt: _Attempt, rng: np.random.Generator) -> _Slips:
    centres = palm_centres(attempt.signing.hands[:, OTHER])
    if attempt.is_coded(Part.HANDS, "alike", "base") and np.isfinite(centres[:, 0]).mean() > 0.6:
        hands = attempt.clip.hands.copy()
        hands[:, 1 - attempt.side] = np.nan
        yield "a hand left out", replace(attempt.clip, hands=hands)
