"""What the judge says about an attempt."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from tutor.model.cause import Cause
from tutor.model.landmarks import Array, Detail
from tutor.model.lexicon import Example
from tutor.model.message import Message
from tutor.model.signing import DOMINANT, Signing
from tutor.text import mark

NOT_GRADED = mark("Only the hands are graded. Facial grammar is not.")
NOT_MEASURED = {
    Detail.TIPS: mark("Only fingertips, wrists and palms were measured, so small differences of handshape can pass."),
    Detail.OUTLINE: mark("Only the hands' outlines were measured, so handshape and orientation were not checked."),
}


class Verdict(StrEnum):
    CORRECT = "correct"
    CLOSE = "close"
    """Recognisably the sign, with something to fix."""
    WRONG = "wrong"
    NOT_SEEN = "not-seen"
    """The sign could not be seen. This says nothing about the learner, and never counts against them."""


class Parameter(StrEnum):
    HANDSHAPE = "handshape"
    LOCATION = "location"
    MOVEMENT = "movement"
    ORIENTATION = "orientation"
    HANDS = "hands"
    EXPRESSION = "expression"
    """A head shake, nod or raised brows that the teacher asked for."""
    SIGN = "sign"
    """The attempt was plainly another sign."""
    ORDER = "order"
    """A sign or letter was missing, extra or out of its place."""
    VISIBILITY = "visibility"
    """Why the attempt was not seen."""


@dataclass(frozen=True)
class Candidate:
    gloss: str
    score: float
    """From 0 to 1; falls with the rank."""
    plausible: bool
    """False for a runner-up that is listed only because nothing better was left."""


@dataclass(frozen=True)
class Hint:
    """One thing to change, and where to mark it on the replay."""

    parameter: Parameter
    message: Message
    hand: int = DOMINANT
    points: tuple[int, ...] = ()
    """The hand's points that it is about."""
    moment: float = 0.5
    """When it shows best, from 0 to 1 through the replay."""

    @property
    def text(self) -> str:
        return str(self.message)


@dataclass(frozen=True)
class Replay:
    """The attempt and the nearest accepted form, time-aligned step for step in the body frame."""

    attempt: Array
    """(steps, 2, 21, 3) as `Signing.hands`."""
    reference: Array
    """(steps, 2, 21, 3)."""
    duration: float
    """Seconds that the attempt took."""
    left_handed: bool
    face: Array
    """(3, 2) the learner's eyes, nose and mouth."""
    form: Example
    form_times: Array
    """(steps,) where `reference` is, on the form's own clock."""
    start: float = 0.0
    """When the attempt began, on its clip's clock."""


@dataclass(frozen=True)
class PartFeedback:
    """What the judge says about one sign of a phrase, or one letter of a spelt word."""

    expected: str
    verdict: Verdict
    hint: Hint | None = None
    instead: str | None = None
    replay: Replay | None = field(default=None, compare=False)

    def as_json(self) -> dict[str, Any]:
        hint = self.hint.text if self.hint else None
        return {"expected": self.expected, "verdict": self.verdict.value, "hint": hint, "instead": self.instead}


@dataclass(frozen=True)
class Feedback:
    expected: str | None
    verdict: Verdict
    top: tuple[Candidate, ...] = ()
    """Up to three, best first."""
    rank: int | None = None
    """The expected sign's place among all signs, from 1."""
    hints: tuple[Hint, ...] = ()
    """Most important first."""
    engines: dict[str, tuple[Candidate, ...]] = field(default_factory=dict)
    """Each engine's own top three."""
    instead: str | None = None
    """The other sign of the lexicon that the attempt plainly was."""
    cause: Cause | None = None
    """Why it was not seen."""
    detail: Detail = Detail.JOINTS
    """What the verdict rests on: the least that was measured of the attempt and of the sign's examples."""
    replay: Replay | None = field(default=None, compare=False)
    signing: Signing | None = field(default=None, compare=False, repr=False)
    parts: tuple[PartFeedback, ...] = ()
    """Of a phrase or a spelt word."""

    def as_json(self) -> dict[str, Any]:
        """The keys of `check --json`, except `clip`."""

        def listed(candidates: tuple[Candidate, ...]) -> list[dict[str, Any]]:
            return [{"gloss": c.gloss, "score": round(c.score, 4), "plausible": c.plausible} for c in candidates]

        return {
            "expected": self.expected,
            "verdict": self.verdict.value,
            "top": listed(self.top),
            "hints": [{"parameter": hint.parameter.value, "text": hint.text} for hint in self.hints],
            "rank": self.rank,
            "cause": self.cause.value if self.cause else None,
            "detail": self.detail.name.lower(),
            "engines": {name: listed(top) for name, top in self.engines.items()},
            **({"parts": [part.as_json() for part in self.parts]} if self.parts else {}),
        }
