"""A real video in a replay: cut to the signer, paced step for step, and with the hint marked on it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QImage, QPainter

from tutor.live.film import Film
from tutor.model.body_frame import BodyFrame
from tutor.model.feedback import Hint, Parameter, Replay
from tutor.model.geometry import interpolate, palm_centres
from tutor.model.landmarks import Array, Landmarks
from tutor.model.lexicon import Example, Sign
from tutor.model.signing import flip_hands
from tutor.signing.extract import signing_of
from ui.widgets.pictures import fitted
from ui.widgets.playback.footage import VideoFootage
from ui.widgets.tracking_overlay import paint_marked_place, paint_marked_points

_SIGNER = np.array([(-0.75, -1.15, 0), (0.75, -1.15, 0), (-0.75, 0.8, 0), (0.75, 0.8, 0)])
"""What is always in view, in the body frame."""
_MARGIN, _PLACE_RADIUS = 0.15, 0.24


class Pace(NamedTuple):
    seconds: float
    rest: float


class MarkedFootage:
    def __init__(
        self,
        rgb_at: Callable[[int], Array],
        body: BodyFrame,
        hands: Array,
        wanted: Array,
        hint: Hint | None,
        pace: Pace,
    ) -> None:
        """`hands` and the `wanted` ones are (steps, 2, 21, 3), in the body frame but not mirrored: dominant first."""
        self.times, self.rest = np.linspace(0, pace.seconds, len(hands)), pace.rest
        self._rgb_at, self._hint, self._radius = rgb_at, hint, _PLACE_RADIUS * body.width
        self._hands, self._places = body.to_picture(hands)[..., :2], palm_centres(body.to_picture(wanted))[..., :2]
        shown = np.concatenate([self._hands.reshape(-1, 2), body.to_picture(_SIGNER)[:, :2]])
        self._bounds = np.nanmin(shown, axis=0) - _MARGIN * body.width, np.nanmax(shown, axis=0) + _MARGIN * body.width

    def picture(self, index: int, size_wh: tuple[int, int], mirror: bool) -> QImage:
        rgb = self._rgb_at(index)
        height, whole = len(rgb), np.array(rgb.shape[1::-1])
        low, high = (np.clip(bound * height, 0, whole) for bound in self._bounds)
        size = np.clip(np.multiply(size_wh, ((high - low) / size_wh).max()), 2, whole).astype(int)
        left, top = np.clip((low + high - size) / 2, 0, whole - size).astype(int)
        image = fitted(rgb[top : top + size[1], left : left + size[0]], size_wh, mirror)
        scale = image.height() / size[1]

        def on_image(points: Array) -> Array:
            moved = (points * height - (left, top)) * scale
            return moved * (-1, 1) + (image.width(), 0) if mirror else moved

        if (hint := self._hint) and hint.points:
            with QPainter(image) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                if hint.parameter is Parameter.LOCATION:
                    place = self._places[round(hint.moment * (len(self._places) - 1)), hint.hand]
                    paint_marked_place(painter, on_image(place), self._radius * height * scale)
                else:
                    paint_marked_points(painter, on_image(self._hands[index, hint.hand]), hint.points)
        return image

    def pose(self, index: int) -> None:
        return None


def learners_footage(
    film: Film, clip: Landmarks, replay: Replay, hint: Hint | None, pace: Pace
) -> MarkedFootage | None:
    """Its place is marked where the hand should have been."""
    times = np.linspace(replay.start, replay.start + replay.duration, len(replay.attempt))
    if not (body := BodyFrame.of(clip.body[(times[0] <= clip.times) & (clip.times <= times[-1])])):
        return None
    hands, wanted = (_unmirrored(own, replay.left_handed) for own in (replay.attempt, replay.reference))
    return MarkedFootage(lambda step: film.rgb_at(times[step]), body, hands, wanted, hint, pace)


def teachers_footage(sign: Sign, replay: Replay, hint: Hint | None, pace: Pace) -> tuple[MarkedFootage, bool] | None:
    """The video of the form that was nearest or else the sign's, and whether its signer is left-handed.

    Raises TutorError.
    """
    form: Example = replay.form if replay.form.video or replay.form.variant else sign.examples[0]
    if not (form.video and (body := BodyFrame.of(form.landmarks.body))):
        return None
    video, signing = VideoFootage(sign, form), signing_of(form)
    times = np.interp(replay.form_times, signing_of(replay.form).times[[0, -1]], signing.times[[0, -1]])
    frames = np.abs(video.times - times[:, None]).argmin(axis=1)
    hands = _unmirrored(interpolate(signing.times, signing.hands, times), signing.mirrored)
    return MarkedFootage(lambda step: video.rgb(int(frames[step])), body, hands, hands, hint, pace), signing.mirrored


def _unmirrored(hands: Array, left_handed: bool) -> Array:
    return flip_hands(hands)[:, ::-1] if left_handed else hands
