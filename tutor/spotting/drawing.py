"""Writes a recording again, with a box and a gloss on each sign."""

from collections import deque
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import av
import cv2
import numpy as np

from tutor.engines.detr.engine import FrameScorer
from tutor.engines.detr.view import View, hand_boxes
from tutor.files import replacing
from tutor.model.body_frame import BodyFrame
from tutor.model.geometry import interpolate
from tutor.model.landmarks import Array
from tutor.progress import Progress, no_progress
from tutor.spotting.lettering import Lettering
from tutor.spotting.spotter import Spot
from tutor.video.encode import VideoWriter
from tutor.video.reader import LONGEST_RECORDING, open_video

_SHORT_SIDE = 1080
_YELLOW = (255, 214, 0)
_LETTERS_TO_A_SIDE = 18


def draw_spots(
    source: Path,
    output: Path,
    spots: Sequence[Spot],
    lettering: Lettering,
    detector: FrameScorer | None = None,
    progress: Progress = no_progress,
) -> None:
    """A silent MP4. The boxes are the detector's if there is one, and else the tracker's."""
    ahead, label = deque(spots), lru_cache(1)(lettering.label)
    with (
        replacing(output) as file,
        av.open(file, "w", format="mp4") as container,
        open_video(source, longest=LONGEST_RECORDING) as video,
    ):
        writer = VideoWriter(container, _SHORT_SIDE)
        for time, picture in video.pictures():
            rgb = video.upright_rgb(picture, _SHORT_SIDE)
            while ahead and ahead[0].end < time:
                ahead.popleft()
            if ahead and ahead[0].start <= time:
                box = _box(ahead[0], time, rgb, detector)
                if np.isfinite(box).all():
                    pixels = max(12, min(rgb.shape[:2]) // _LETTERS_TO_A_SIDE)
                    rgb = _marked(rgb, box, label(ahead[0].gloss, pixels, f"#{bytes(_YELLOW).hex()}"))
            writer.add(time, rgb)
            progress(int(time), max(int(time) + 1, int(video.seconds)))
        writer.finish()


def _box(spot: Spot, time: float, rgb: Array, detector: FrameScorer | None) -> Array:
    signing = spot.signing
    frame = BodyFrame.of(signing.source().body) if signing.source else None
    assert frame is not None
    if detector:
        return detector.detect([(rgb, View.of(frame))])[1][0]
    return interpolate(signing.times, hand_boxes(signing, frame), np.array([time]))[0]


def _marked(rgb: Array, box: Array, label: Array) -> Array:
    """The picture with a box, and the gloss under it, where it hides no face."""
    rgb = rgb.copy()  # The decoder may still need its own.
    height, width = rgb.shape[:2]
    left, top, right, bottom = (box * height).clip(0, [width - 1, height - 1] * 2).astype(int).tolist()
    cv2.rectangle(rgb, (left, top), (right, bottom), _YELLOW, max(2, height // 200))
    label = label[:height, :width]
    y, x = min(bottom, height - label.shape[0]), min(left, width - label.shape[1])
    rgb[y : y + label.shape[0], x : x + label.shape[1]] = label
    return rgb
