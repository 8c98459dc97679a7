"""Turns a miss into `not-seen` where the camera may be the cause of it."""

import numpy as np

from tutor.assessment.grader import Grade
from tutor.model.body_frame import BodyFrame
from tutor.model.cause import Cause
from tutor.model.feedback import Feedback, Hint, Parameter, Verdict
from tutor.model.geometry import palm_centres
from tutor.model.landmarks import Landmarks
from tutor.model.message import Message
from tutor.model.signing import DOMINANT, OTHER, Signing
from tutor.signing.unseen import flaw_during

_WELL_FOLLOWED, _PLAINLY_WRONG_LIKENESS = 0.9, 0.12
"""Right attempts of `train` whose hands were found this often stayed above this likeness in synthetic poor pictures."""
_PALM_REACH = 0.1
"""A tracker loses a hand whose middle is this near the picture's edge, in shoulder widths."""


def not_seen(gloss: str | None, cause: Cause, advice: Message | None = None) -> Feedback:
    return Feedback(gloss, Verdict.NOT_SEEN, hints=(Hint(Parameter.VISIBILITY, advice or cause.message),), cause=cause)


def unless_unseen(feedback: Feedback, grade: Grade, signing: Signing, clip: Landmarks) -> Feedback:
    if feedback.verdict == Verdict.CORRECT:
        return feedback
    if (cause := flaw_during(signing, clip)) and not _is_plainly_wrong(grade, cause):
        return not_seen(feedback.expected, cause)
    if feedback.expected and feedback.verdict == Verdict.CLOSE and _is_other_hand_cut_off(grade, signing, clip):
        return not_seen(feedback.expected, Cause.OUT_OF_PICTURE, Message("unseen.other-hand"))
    return feedback


def _is_plainly_wrong(grade: Grade, cause: Cause) -> bool:
    """Whether a miss stands in spite of the picture: the hands were followed, and did something else altogether."""
    followed = grade.comparison.attempt.seen_share >= _WELL_FOLLOWED
    return cause != Cause.CROWDED and followed and grade.comparison.match.likeness < _PLAINLY_WRONG_LIKENESS


def _is_other_hand_cut_off(grade: Grade, signing: Signing, clip: Landmarks) -> bool:
    """Whether the second hand is missing, and would be below the picture if it lay as the example's does."""
    if grade.comparison.extra_hands >= 0 or (frame := BodyFrame.of(clip.body)) is None:
        return False
    heights = palm_centres(grade.comparison.form.paced[0])[..., 1]
    below = heights[:, OTHER] - heights[:, DOMINANT]
    if np.isnan(below).all():
        return False
    expected = np.nanmedian(palm_centres(signing.hands)[..., 1]) + np.nanmedian(below)
    return bool(expected > (1 - frame.neck[1]) / frame.width - _PALM_REACH)
