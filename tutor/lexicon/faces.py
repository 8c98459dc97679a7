"""Adds the face to a lexicon's examples, for the engines that look at it."""

from contextlib import closing
from dataclasses import replace

import numpy as np

from tutor.cache import cache_folder
from tutor.errors import FileError
from tutor.files import scratch_in
from tutor.model.lexicon import Example, Lexicon
from tutor.progress import Progress, counted, no_progress
from tutor.tracking.clips import ClipLoader
from tutor.tracking.trackers import DEFAULT_TRACKER


def with_faces(lexicon: Lexicon, progress: Progress = no_progress) -> Lexicon:
    """Tracks each example's video for its face. The hands stay as they are, and so do examples without a video."""
    loader = ClipLoader(DEFAULT_TRACKER, face=True)

    def with_face(example: Example) -> Example:
        clip = example.landmarks
        if example.video is None or clip.face is not None:
            return example
        cache_folder().mkdir(parents=True, exist_ok=True)
        with scratch_in(cache_folder()) as path:
            path.write_bytes(example.video.read())
            tracked = loader.load(path)
        nearest = np.abs(clip.times[:, None] - tracked.times).argmin(axis=1)
        stored = Example.of(example.name, replace(clip, face=tracked[nearest].face), face=True).stored
        return replace(example, stored=stored)

    examples = [example for sign in lexicon.signs for example in sign.examples]
    with closing(loader.each(examples, with_face)) as outcomes:
        pairs = zip(counted(examples, progress), outcomes, strict=True)
        rest = iter([example if isinstance(outcome, FileError) else outcome for example, outcome in pairs])
    signs = (replace(sign, examples=tuple(next(rest) for _ in sign.examples)) for sign in lexicon.signs)
    return replace(lexicon, signs=tuple(signs))
