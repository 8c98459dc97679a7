"""The figure's performance of a sign, of a teacher's video, and of both sides of a replay."""

from collections.abc import Collection
from functools import lru_cache

import numpy as np

from tutor.assessment.take_description import describe_take
from tutor.guide.acting import act
from tutor.guide.arrows import paths_of
from tutor.guide.clearing import cleared
from tutor.guide.face import Face
from tutor.guide.following import follow
from tutor.guide.joining import Turn, joined
from tutor.guide.limb import Limb
from tutor.guide.performance import FALL, FPS, HOLD, READY, REST, RISE, SLOWING, Performance, faces_for, with_rest
from tutor.model.description import Description, Part
from tutor.model.feedback import Replay
from tutor.model.landmarks import Array
from tutor.model.letters import USUAL_SPEED
from tutor.model.lexicon import Example, Lexicon, Mark, Question, Sign
from tutor.model.notation import Expression, parse
from tutor.model.signing import Signing, at_usual_face
from tutor.signing.extract import signing_of
from tutor.signing.stroke import stroke_of, stroke_times

_EXPRESSIONS = {Mark.BROWS: Expression.BROWS, Mark.NOD: Expression.NOD, Mark.SHAKE: Expression.SHAKE}
_BROWS = {Question.NONE: (), Question.YES_OR_NO: (Expression.BROWS,), Question.OPEN: (Expression.FROWN,)}
_SHORTEST_STROKE, _LONGEST_SLOWED_STROKE, _LONGEST = 0.6, 3.5, 30
_FORWARD = np.array([(0, 0, -1.0)] * 2)


def description_of(sign: Sign, form: Example) -> Description | None:
    """None where the form's notation says more. Raises TutorError."""
    return None if form.notation else _described(sign.examples, form)


def performance_of(sign: Sign, form: Example) -> Performance:
    """It loops: rest, the way up, a pause, the sign slowed down, a hold, and the way down. Raises TutorError."""
    return _acted(form, sign.marks) if form.notation else _followed(sign.examples, form, sign.marks)


def phrase_performance(phrase: Sign, lexicon: Lexicon, letters_a_second: float = USUAL_SPEED) -> Performance:
    """Its signs and letters, straight through. Raises TutorError."""
    signs = tuple((sign, sign.gloss in lexicon.letters) for sign in lexicon.signs_in(phrase))
    return _joined(signs, letters_a_second, phrase.question)


def over_video(sign: Sign, form: Example) -> tuple[Performance, Array]:
    """With each frame's time in the form's video."""
    signing = signing_of(form)
    hands = _sampled(signing, signing.duration)
    return _as_made(follow(hands, _described(sign.examples, form))[0]), np.linspace(
        signing.times[0], signing.times[-1], len(hands)
    )


def as_signed(signing: Signing) -> Performance:
    """With nothing mended, so that a teacher sees what the pupil did."""
    return _as_made(follow(_sampled(signing, signing.duration))[0])


def replayed_attempt(replay: Replay) -> tuple[Performance, Array]:
    """With its (steps,) frames."""
    return _as_made(follow(at_usual_face(replay.attempt, replay.face))[0]), np.arange(len(replay.attempt))


def replayed_form(replay: Replay) -> tuple[Performance, Array]:
    """With the (steps,) frames that keep step with the attempt."""
    signing = signing_of(replay.form)
    if not replay.form.notation:
        hands = replay.reference if signing.face is None else at_usual_face(replay.reference, signing.face)
        return _as_made(follow(hands)[0]), np.arange(len(hands))
    guide = _acted(replay.form, frozenset())
    (start, end), (first, last) = stroke_times(signing), guide.stroke
    moments = [signing.times[0], start, start, end, end, signing.times[-1]]
    frames = [REST + RISE // 2, REST + RISE, first, last, last + HOLD, last + HOLD + FALL // 2]
    shown = np.interp(replay.form_times, moments + np.arange(6) * 1e-6, frames)
    return guide, shown.round().astype(int)


@lru_cache(maxsize=4)
def _joined(signs: tuple[tuple[Sign, bool], ...], letters_a_second: float, question: Question) -> Performance:
    turns = [Turn(sign.gloss, performance_of(sign, sign.examples[0]), is_letter) for sign, is_letter in signs]
    return joined(turns, letters_a_second, _BROWS[question])


@lru_cache(maxsize=48)
def _acted(form: Example, marks: Collection[Mark]) -> Performance:
    takes = signing_of(form) if form.takes > 1 else None
    return act(parse(form.notation), takes, {_EXPRESSIONS[mark] for mark in marks})


@lru_cache(maxsize=48)
def _followed(examples: tuple[Example, ...], form: Example, marks: Collection[Mark]) -> Performance:
    stroke, description = stroke_of(signing_of(form)), _described(examples, form)
    seconds = np.clip(SLOWING * stroke.duration, _SHORTEST_STROKE, max(_LONGEST_SLOWED_STROKE, stroke.duration))
    limbs, contacts = follow(_sampled(stroke, seconds), description)
    limbs = cleared(*(with_rest(limb, _FORWARD) for limb in limbs))
    first, frames = REST + RISE + READY, len(limbs[0].wrist)
    bounds = first, frames - HOLD - FALL - 1
    is_repeated = description[Part.REPEAT] == "repeated"
    return Performance(
        limbs,
        bounds,
        faces_for(frames, bounds, {_EXPRESSIONS[mark] for mark in marks}),
        bounds,
        () if is_repeated else tuple(paths_of(limbs, *bounds)),  # Its path would be a scribble.
        tuple(contact._replace(frame=first + contact.frame) for contact in contacts),
        1 + is_repeated,
    )


@lru_cache(maxsize=64)
def _described(examples: tuple[Example, ...], form: Example) -> Description:
    return describe_take(Sign("", examples), form)[0]


def _sampled(signing: Signing, seconds: float) -> Array:
    hands = signing.sampled(max(2, round(min(seconds, _LONGEST) * FPS) + 1))
    return hands if signing.face is None else at_usual_face(hands, signing.face)


def _as_made(limbs: tuple[Limb, Limb]) -> Performance:
    frames = len(limbs[0].wrist)
    return Performance(limbs, (0, frames - 1), (Face(),) * frames)
