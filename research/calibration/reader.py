"""Chooses how sure the reader of descriptions says that it is."""

from pathlib import Path

import numpy as np

from research.asl_lex import allowed_values, coded_clips
from research.datasets import train_split
from research.validation import is_validation_sign
from tutor.assessment.describing import chances_of
from tutor.engines.embedding.encoder import Encoder
from tutor.model.description import Part

_TEMPERATURES = np.arange(0.6, 4, 0.1)


def temperatures_of(data: Path, encoder: Encoder) -> dict[Part, float]:
    """For each part, the one under which the validation signs' codings are likeliest."""
    signings, codings = coded_clips(data, [clip for clip in train_split(data) if is_validation_sign(clip)])
    temperatures = {}
    for part, logits in encoder.read(encoder.encode(signings).whole).items():
        allowed = allowed_values(codings, part)
        fits = [
            np.log((chances_of({part: logits}, {part: t})[part] * allowed).sum(axis=1)).mean() for t in _TEMPERATURES
        ]
        temperatures[part] = round(float(_TEMPERATURES[np.argmax(fits)]), 1)
    return temperatures
