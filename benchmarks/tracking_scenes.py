"""Synthetic scenes and files made from real clips, for the tracking benchmark and tests."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import av
import cv2
import numpy as np

from tutor.evaluation.conditions import dimmed
from tutor.model.landmarks import EARS, NOSE, SHOULDERS, Array, Landmarks
from tutor.video.frame import Frame

_TIME_BASE = Fraction(1, 6000)
_TORSO, _ARMS = [11, 12, 24, 23], ([11, 13, 15, 19], [12, 14, 16, 20])


class View(NamedTuple):
    """Another camera on the same scene: a point p, in frame heights, appears at zoom * p + shift."""

    wh: tuple[int, int]
    zoom: float
    shift: tuple[float, float]

    def show(self, picture: Array, border: int = cv2.BORDER_REPLICATE) -> Array:
        lines = self.wh[1]
        scale = self.zoom * lines / len(picture)
        matrix = np.array([[scale, 0, self.shift[0] * lines], [0, scale, self.shift[1] * lines]])
        return cv2.warpAffine(picture, matrix, self.wh, borderMode=border)

    def film(self, frames: Iterable[Frame], border: int = cv2.BORDER_CONSTANT) -> list[Frame]:
        return [Frame(frame.time, self.show(frame.rgb, border)) for frame in frames]

    def move(self, points: Array) -> Array:
        return self.zoom * points + np.array([*self.shift, 0], np.float32)


def framing(clip: Landmarks, wh: tuple[int, int], shoulder_width: float, nose_at: tuple[float, float]) -> View:
    """The view that gives the signer this width in frame heights, and puts the nose at these fractions."""
    body = np.nanmedian(clip.body[..., :2], axis=0)
    zoom = shoulder_width / float(np.linalg.norm(body[SHOULDERS[0]] - body[SHOULDERS[1]]))
    x, y = np.array([nose_at[0] * wh[0] / wh[1], nose_at[1]]) - zoom * body[NOSE]
    return View(wh, zoom, (x, y))


def distant(clip: Landmarks) -> View:
    return framing(clip, (1280, 720), 0.13, (0.35, 0.4))


def close_up(clip: Landmarks) -> View:
    return framing(clip, (640, 480), 0.75, (0.5, 0.3))


def resized(frames: Iterable[Frame], lines: int) -> Iterable[Frame]:
    for frame in frames:
        yield Frame(frame.time, np.asarray(cv2.resize(frame.rgb, (2 * round(lines * frame.aspect / 2), lines))))


def grainy(frames: Iterable[Frame]) -> list[Frame]:
    return list(dimmed(frames, level=0.6, grain=6))


def with_passer_by(
    frames: Sequence[Frame], signer: Landmarks, walker_frames: Sequence[Frame], walker: Landmarks
) -> list[Frame]:
    """Another signer, cut out and smaller, crosses the picture behind this one."""
    left, right = np.nanmedian(signer.body[:, SHOULDERS, 0], axis=0)
    nose_height = float(np.nanmedian(signer.body[:, NOSE, 1]))
    scene = []
    for index, frame in enumerate(frames):
        step = index % len(walker)
        view = framing(walker, frame.wh, 0.7 * abs(left - right), (index / len(frames), nose_height))
        outline = view.show(_silhouette(walker, step, walker_frames[step].wh), cv2.BORDER_CONSTANT)
        seen = outline > _silhouette(signer, index, frame.wh)
        scene.append(Frame(frame.time, np.where(seen[..., None], view.show(walker_frames[step].rgb), frame.rgb)))
    return scene


def _silhouette(clip: Landmarks, index: int, wh: tuple[int, int]) -> Array:
    mask = np.zeros(wh[::-1], np.uint8)
    pixels = np.nan_to_num(clip.body[index, :, :2] * wh[1]).astype(np.int32)
    width = float(np.linalg.norm(pixels[SHOULDERS[0]] - pixels[SHOULDERS[1]]))
    cv2.fillConvexPoly(mask, pixels[_TORSO], (1,))
    lines = [pixels[line] for line in (*_ARMS, SHOULDERS, [NOSE, 11], [NOSE, 12])]
    lines += list((clip.hands[index, clip.hands_found[index], :, :2] * wh[1]).astype(np.int32))
    cv2.polylines(mask, lines, False, (1,), max(1, round(0.45 * width)))
    cv2.circle(mask, pixels[EARS].mean(axis=0).astype(int).tolist(), round(0.42 * width), (1,), -1)
    return mask


def write_video(path: Path, frames: Iterable[Frame]) -> Path:
    """An H.264 file at about a phone's quality."""
    with av.open(str(path), "w") as output:
        options = {"preset": "veryfast", "crf": "20", "threads": "1"}
        stream = output.add_stream("libx264", rate=30, options=options, time_base=_TIME_BASE)
        for index, frame in enumerate(frames):
            if index == 0:
                stream.width, stream.height = frame.wh
            picture = av.VideoFrame.from_ndarray(frame.rgb, "rgb24")
            picture.pts, picture.time_base = round(frame.time / _TIME_BASE), _TIME_BASE
            output.mux(stream.encode(picture))
        output.mux(stream.encode())
    return path
