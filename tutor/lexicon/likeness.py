"""Compares takes with each other, to tell showings of one sign from different signs."""

from collections.abc import Sequence

import numpy as np

from tutor.model.landmarks import Array
from tutor.model.signing import Signing

ALIKE, UNLIKE = 0.45, 0.25
"""Cosines. Of WLASL `train` signs that the encoder never saw, three in four pairs of takes of one sign are above the
first, and 19 in 20 pairs of different signs are below the second."""
SAME_FORM = 0.7
"""Two takes this alike show one form. One signer's different signs reach it once in a thousand pairs."""


def cosines_of(signings: Sequence[Signing]) -> Array:
    """(signings, signings) How alike each pair is, with either hand leading."""
    from tutor.engines.embedding.encoder import shipped_encoder

    plain, flipped = np.split(shipped_encoder().encode([*signings, *(s.flipped() for s in signings)]).whole, 2)
    return np.maximum(plain @ plain.T, plain @ flipped.T)


def forms_of(cosines: Array, least: float = ALIKE) -> list[list[int]]:
    """The takes' indices, grouped by the form that they show."""
    forms: list[list[int]] = []
    for index, row in enumerate(cosines):
        nearest = max(forms, key=lambda form: row[form].mean(), default=None)
        if nearest and row[nearest].mean() >= least:
            nearest.append(index)
        else:
            forms.append([index])
    return forms
