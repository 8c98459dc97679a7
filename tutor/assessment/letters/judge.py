"""The verdict on one letter."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tutor.assessment.letters.alphabet import Alphabet
from tutor.assessment.letters.hints import HeldLetter
from tutor.assessment.letters.holds import frame_seconds, longest_hold
from tutor.assessment.letters.postures import Postures
from tutor.assessment.letters.reading import DRAWN, PLAINLY_DRAWN, Reading
from tutor.assessment.visibility import not_seen
from tutor.model.cause import Cause
from tutor.model.feedback import Candidate, Feedback, Hint, Parameter, Verdict
from tutor.model.landmarks import Array
from tutor.model.lexicon import Strictness
from tutor.model.message import Message

SURE = {Strictness.GENTLE: 0.5, Strictness.STANDARD: 0.6, Strictness.STRICT: 0.8}
_IN_DOUBT, _NEAR = 0.2, 0.01
_SHORTEST_HOLD, _HOLD_SHARE = 0.2, 0.5
"""In seconds, unless it is this share of all that was seen."""


def judge_letter(
    reading: Reading, letter: int | None, strictness: Strictness = Strictness.STANDARD, *, alone: bool = False
) -> Feedback:
    """On the posture that is kept longest, or on a path that is drawn. With no letter, on the likeliest.

    With `alone`, a hold must be most of what was seen, and not a moment of some other sign.
    """
    alphabet, postures = reading.alphabet, reading.postures
    hold = longest_hold(postures)
    costs, fits = hold @ reading.costs / hold.sum(), reading.fits.max(axis=0)
    chances = np.maximum(alphabet.chances(costs) * np.interp(fits.max(), (DRAWN, PLAINLY_DRAWN), (1, 0.1)), fits)
    order = np.lexsort((costs[:-1], -chances.round(3)))
    target = int(order[0]) if letter is None else letter
    feedback = grade_letter(alphabet, postures, hold, target, chances, strictness)
    is_brief = hold.sum() < min(np.inf if alone else _SHORTEST_HOLD, _HOLD_SHARE * frame_seconds(postures.times).sum())
    if (
        fits[target] < DRAWN
        and (is_brief or fits.max() >= PLAINLY_DRAWN)
        and alphabet.chances(costs)[target] >= SURE[strictness]
    ):
        still = Hint(Parameter.MOVEMENT, Message("letter.still"))
        feedback = replace(feedback, verdict=Verdict.CLOSE, hints=(still, *feedback.hints[1:]), cause=None)
    top = tuple(Candidate(alphabet.glosses[n], float(chances[n]), bool(chances[n] > _NEAR)) for n in order[:3])
    if letter is None:
        return replace(feedback, expected=None, top=top, hints=() if top[0].plausible else _UNKNOWN)
    return replace(feedback, top=top, rank=order.tolist().index(letter) + 1)


def grade_letter(
    alphabet: Alphabet,
    postures: Postures,
    weights: Array,
    letter: int,
    chances: Sequence[float] | Array,
    strictness: Strictness,
) -> Feedback:
    """`weights` is (frames,), and says which make the hold. `chances` is (letters,), for that hold."""
    form, kind = alphabet.nearest(postures, weights, letter)
    held = HeldLetter(alphabet.facing_lead(postures, weights, form), weights, form, kind, alphabet.network)
    gloss, chance, best = alphabet.glosses[letter], chances[letter], int(np.argmax(chances))
    if chance >= (DRAWN if form.drawing else SURE[strictness]):
        hint = held.turn_hint()
        return Feedback(gloss, Verdict.CLOSE, hints=(hint,)) if hint else Feedback(gloss, Verdict.CORRECT)
    hint = held.hint()
    if (
        _IN_DOUBT <= chance < SURE[Strictness.STANDARD]
        and hint.parameter == Parameter.HANDSHAPE
        and held.has_the_fingers
    ):
        unsure = not_seen(gloss, Cause.HIDDEN_FINGERS)
        return replace(unsure, hints=(*unsure.hints, hint))
    instead = alphabet.glosses[best] if best != letter and chances[best] >= SURE[Strictness.STANDARD] else None
    other = (Hint(Parameter.SIGN, Message.of("letter.other", gloss=instead)),) if instead else ()
    is_close = chance > _NEAR or held.has_the_shape or (held.has_the_fingers and not instead)
    return Feedback(gloss, Verdict.CLOSE if is_close else Verdict.WRONG, hints=(hint, *other), instead=instead)


_UNKNOWN = (Hint(Parameter.SIGN, Message("sign.unknown")),)
