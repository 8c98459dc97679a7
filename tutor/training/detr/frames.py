"""Training pictures from a lexicon's videos, with boxes from its landmarks."""

import io
from typing import NamedTuple

import cv2
import numpy as np

from tutor.engines.detr.view import Playhead, View, hand_boxes, spread
from tutor.errors import TutorError
from tutor.model.body_frame import BodyFrame
from tutor.model.landmarks import Array
from tutor.model.lexicon import Example, Lexicon
from tutor.progress import Progress, counted, no_progress
from tutor.signing.extract import signing_of
from tutor.text import tr

NO_SIGN = -1
_MARGIN = 0.25
"""Kept around the view, to shift and turn it in."""
_SIGNING_FRAMES, _RESTING_FRAMES = 32, 6
_RESTING_SHARE = 0.12
_AROUND_SIGN_SECONDS = 0.15


class Labelled(NamedTuple):
    """Frames of one clip."""

    times: Array
    boxes: Array
    """(frames, 4), NaN where nothing is signed."""
    frame: BodyFrame


class Batch(NamedTuple):
    pictures: Array
    signs: Array
    boxes: Array
    """(pictures, 4) corners, as shares of the picture."""


def label(example: Example) -> Labelled:
    """Frames within the sign, and a few from the rest before and after it."""
    clip, signing = example.landmarks, signing_of(example)
    frame = BodyFrame.of(clip.body)
    assert frame is not None
    boxes = hand_boxes(signing, frame)
    boxed = np.flatnonzero(np.isfinite(boxes[:, 0]))
    boxed = boxed[spread(len(boxed), _SIGNING_FRAMES)]
    apart = np.maximum(signing.times[0] - clip.times, clip.times - signing.times[-1])
    rest = clip.times[apart > _AROUND_SIGN_SECONDS]
    rest = rest[spread(len(rest), _RESTING_FRAMES)]
    times = np.concatenate([signing.times[boxed], rest])
    boxes = np.vstack([boxes[boxed].clip(0, [clip.aspect, 1] * 2), np.full((len(rest), 4), np.nan)])
    return Labelled(np.sort(times), boxes[np.argsort(times)], frame)


class Frames:
    """Held as JPEG, so that a large lexicon fits in memory."""

    def __init__(self, lexicon: Lexicon, side: int, progress: Progress = no_progress) -> None:
        for sign in lexicon.signs:
            if not any(example.video for example in sign.examples):
                raise TutorError(
                    tr('The detr engine learns from videos, and "{word}" has none in this lexicon.', word=sign.gloss)
                )
        self._side, self._kept_side = side, round(side * (1 + _MARGIN))
        self._by_sign: dict[int, list[tuple[Array, Array]]] = {}
        for index, sign in enumerate(counted(lexicon.signs, progress)):
            for example in sign.examples:
                self._add(index, example)

    def _add(self, sign: int, example: Example) -> None:
        if example.video is None:
            return
        times, boxes, frame = label(example)
        view, playhead = View.of(frame, _MARGIN), Playhead(io.BytesIO(example.video.read()))
        for time, box in zip(times, boxes, strict=True):
            jpeg = cv2.imencode(".jpg", view.picture(playhead.picture_at(time), self._kept_side))[1]
            self._by_sign.setdefault(NO_SIGN if np.isnan(box[0]) else sign, []).append((jpeg, view.to_view(box)))

    def draw(self, count: int, rng: np.random.Generator) -> Batch:
        """Every sign is as likely as any other, however long or often it was filmed."""
        signs = rng.choice([sign for sign in self._by_sign if sign != NO_SIGN], count)
        if NO_SIGN in self._by_sign:
            signs[rng.random(count) < _RESTING_SHARE] = NO_SIGN
        drawn = [self._varied(*self._by_sign[sign][rng.integers(len(self._by_sign[sign]))], rng) for sign in signs]
        return Batch(np.stack([picture for picture, _ in drawn]), signs, np.stack([box for _, box in drawn]))

    def _varied(self, jpeg: Array, box: Array, rng: np.random.Generator) -> tuple[Array, Array]:
        """As another signer might look: left-handed, of another build, in another place and light."""
        turn = cv2.getRotationMatrix2D((0, 0), rng.uniform(-7, 7), rng.uniform(0.87, 1.18))[:, :2]
        turn = np.diag([rng.choice([-1, 1]) * rng.uniform(0.92, 1.08), 1]) @ turn
        shift = self._side * rng.uniform(0.43, 0.57, 2) - turn.sum(axis=1) * self._kept_side / 2
        picture = cv2.warpAffine(
            np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR)),
            np.column_stack([turn, shift]),
            (self._side, self._side),
            borderMode=cv2.BORDER_REPLICATE,
        )
        centre = turn @ (box[:2] + box[2:]) / 2 * self._kept_side + shift
        reach = np.abs(turn.diagonal()) * (box[2:] - box[:2]) / 2 * self._kept_side
        return _recoloured(picture, rng), (np.hstack([centre - reach, centre + reach]) / self._side).clip(0, 1)


def _recoloured(picture: Array, rng: np.random.Generator) -> Array:
    """Signers are few, so their clothes and walls must not give the sign away."""
    saturation = rng.uniform(0, 1.4)
    mixing = (saturation * np.eye(3) + (1 - saturation) / 3) * rng.uniform(0.88, 1.12, (3, 1))
    curve = np.linspace(0, 1, 256) ** np.exp(rng.uniform(-0.5, 0.5)) * rng.uniform(0.65, 1.2) + rng.uniform(-0.05, 0.15)
    return cv2.LUT(cv2.transform(picture, mixing), (255 * curve.clip(0, 1)).astype(np.uint8))
