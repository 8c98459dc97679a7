"""The starter's descriptions: ASL-LEX's coding of each word, as far as the word's clips bear it out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from research.asl_lex import Coding
from tutor.assessment.forms import Form, corrected
from tutor.engines.embedding.heads import CLASSES
from tutor.model.description import Part, Parts
from tutor.model.handshapes import fingers_of
from tutor.model.landmarks import Array

_BORNE_OUT = 0.15
"""The least chance that the reader must give a coded value."""
_DECIDING = (Part.HANDS, Part.HANDSHAPE, Part.PLACE)
"""A coding that the clips contradict in two of these is another form of the word."""


def checked_parts(codings: Sequence[Coding], chances: Mapping[Part, Array], form: Form) -> Parts:
    """From the word's coding that fits a form best. `chances` and `form` come from the form's clips alone."""

    def likeliest(coding: Coding) -> dict[Part, tuple[float, str]]:
        return {
            part: max((float(chances[part][CLASSES[part].index(value)]), value) for value in values)
            for part, values in coding.items()
        }

    fits = [likeliest(coding) for coding in codings if coding]
    best = max(fits, key=lambda fit: float(np.mean([np.log(chance + 1e-6) for chance, _ in fit.values()])), default={})
    kept = {part: value for part, (chance, value) in best.items() if chance >= _BORNE_OUT and _fits(part, value, form)}
    if sum(part in best and part not in kept for part in _DECIDING) > 1:
        return ()
    return tuple((part, kept[part]) for part in Part if part in kept)


def _fits(part: Part, value: str, form: Form) -> bool:
    """Whether the measured hands, fingers and height allow it."""
    read = form.description
    if corrected(replace(form, description=replace(read, given={part: value}))).corrected:
        return False
    if part == Part.HANDS:
        return read[part] is not None and (value == "one") == (read[part] == "one")
    states = zip(fingers_of(value), fingers_of(read[part]), strict=True) if part == Part.HANDSHAPE else ()
    return all({own, seen} != {"0", "1"} for own, seen in states)
