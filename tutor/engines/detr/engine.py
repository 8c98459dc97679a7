"""The `detr` engine: a sign's score is the detector's chance for it, over the attempt's frames."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from scipy.spatial.distance import cdist

from tutor.engines.detr.view import Playhead, View, spread
from tutor.engines.engine import Examples, State
from tutor.engines.weights import unpack_weights
from tutor.errors import TutorError
from tutor.extras import require_extra
from tutor.model.body_frame import BodyFrame
from tutor.model.landmarks import FINGERTIPS, WRIST, Array
from tutor.model.lexicon import Blob
from tutor.model.signing import Signing
from tutor.progress import Progress, no_progress
from tutor.text import mark, tr

if TYPE_CHECKING:
    from tutor.engines.detr.detector import Detector

_FRAMES = 12
_SAME_TAKE = 0.03
_HOW_TO_TRAIN = mark("sign-tutor train --engine detr --lexicon PACK, then sign-tutor lexicon attach")


def create(model: Blob | None) -> "DetrEngine":
    if model is None:
        how = tr(_HOW_TO_TRAIN)
        raise TutorError(tr("The detr engine must first be trained on this lexicon's videos: {how}.", how=how))
    require_extra(tr("The detr engine"))
    return DetrEngine(model)


def path_of(signing: Signing) -> Array:
    """A signing's path. It identifies a model's training takes, so signs may be renamed, reordered or removed."""
    return np.nan_to_num(signing.sampled(8)[:, :, [WRIST, *FINGERTIPS], :2]).ravel()


class DetrEngine:
    needs_face = False

    def __init__(self, model: Blob) -> None:
        self._model = model
        self.version = f"1-{model.digest[:12]}"

    def fit(self, examples: Examples, progress: Progress = no_progress) -> State:
        arrays = unpack_weights(self._model).arrays
        if not {"taught.paths", "taught.signs", "names.bias"} <= arrays.keys():
            raise TutorError(tr("That model is not one of the detr engine."))
        paths, signs = arrays["taught.paths"], arrays["taught.signs"]
        classes = np.zeros((len(examples), len(arrays["names.bias"]) - 1), dtype=np.float32)
        for row, signings in zip(classes, examples, strict=True):
            apart = cdist([path_of(signing) for signing in signings], paths, "cityblock") / paths.shape[1]
            row[signs[apart.argmin(axis=1)[apart.min(axis=1) < _SAME_TAKE]]] = 1
        if untaught := int((~classes.any(axis=1)).sum()):
            problem = tr("The detr model was not trained on {number} of this lexicon's signs.", number=untaught)
            raise TutorError(problem + " " + tr("Train again: {how}.", how=tr(_HOW_TO_TRAIN)))
        progress(len(examples), len(examples))
        return {"classes": classes}

    def load(self, state: State) -> "FrameScorer":
        return FrameScorer(self._model, state["classes"])


class FrameScorer:
    def __init__(self, model: Blob, classes: Array) -> None:
        """`classes` is (signs, the detector's classes): one where they are the same sign."""
        self._model, self._classes = model, classes
        self._playing: tuple[Path, float, Playhead] | None = None

    def score(self, signing: Signing) -> Array:
        clip = signing.source() if signing.source else None
        frame = BodyFrame.of(clip.body) if clip else None
        if clip is None or clip.video is None or frame is None:
            raise TutorError(tr("The detr engine looks at pictures, so it needs a video and not landmarks alone."))
        times = signing.times[spread(len(signing), _FRAMES)]
        playhead = self._playhead(clip.video, times[0])
        return self.detect((playhead.picture_at(time), View.of(frame)) for time in times)[0].mean(axis=0)

    def detect(self, shown: Iterable[tuple[Array, View]]) -> tuple[Array, Array]:
        """(frames, signs) chances and (frames, 4) boxes, for a few frames with the signer's place in each."""
        pictures, views = zip(*((view.picture(rgb, self._detector.side), view) for rgb, view in shown), strict=True)
        chances, boxes = self._detector.detect(np.stack(pictures))
        return chances @ self._classes.T, np.array([view.to_picture(b) for view, b in zip(views, boxes, strict=True)])

    def _playhead(self, video: Path, start: float) -> Playhead:
        """The reader of this video, kept between calls: a recording's signs come in order."""
        playing = self._playing
        playhead = playing[2] if playing and playing[0] == video and playing[1] < start else Playhead(video)
        self._playing = video, start, playhead
        return playhead

    @cached_property
    def _detector(self) -> "Detector":
        from tutor.engines.detr.detector import Detector

        return Detector(unpack_weights(self._model))
