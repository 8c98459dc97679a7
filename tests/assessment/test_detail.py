"""Judging across trackers. Real attempts are reduced to what each would measure, so these are synthetic."""

from dataclasses import replace

import numpy as np
import pytest

from tutor.assessment import phrases
from tutor.assessment.ability import ABILITIES
from tutor.assessment.calibration import shipped_calibration
from tutor.assessment.feedback import Parameter, Verdict
from tutor.assessment.judge import Judge
from tutor.lexicon.lexicon import Example
from tutor.signing.body_frame import BodyFrame
from tutor.tracking.gloves.marks import as_tips
from tutor.tracking.landmarks import Detail
from tutor.tracking.skin.keypoints import as_outline


def measured(clip, detail):
    frame, reduce = BodyFrame.of(clip.body), {Detail.TIPS: as_tips, Detail.OUTLINE: as_outline}[detail]
    return replace(clip, hands=frame.to_picture(reduce(frame.to_body(clip.hands)[:, ::-1])[:, ::-1]), detail=detail)


def remade(sign, detail):
    return replace(sign, examples=tuple(Example.of(e.name, measured(e.landmarks, detail)) for e in sign.examples))


def share_correct(feedbacks):
    return np.mean([feedback.verdict == Verdict.CORRECT for feedback in feedbacks])


@pytest.fixture(scope="module")
def attempts(episode):
    return [(a.clip.landmarks, a.expected) for a in episode.attempts[::3] if a.expected in episode.places]


@pytest.fixture(scope="module")
def mistaken(episode, attempts):
    """Each attempt, offered as another sign."""
    glosses = list(episode.places)
    return [(clip, glosses[episode.places[gloss] - 1 - turn % 30]) for turn, (clip, gloss) in enumerate(attempts)]


def test_every_ability_is_calibrated_for_every_tracker():
    assert set(shipped_calibration().thresholds) == {ability.name for ability in ABILITIES}


def test_a_bare_lexicon_judges_eight_colour_gloves(judge, attempts, mistaken):
    right, wrong = ([judge.judge(measured(c, Detail.TIPS), g) for c, g in pairs] for pairs in (attempts, mistaken))
    assert {f.detail for f in right if f.verdict != Verdict.NOT_SEEN} == {Detail.TIPS}
    assert share_correct(right) > 0.6
    assert share_correct(wrong) < 0.03
    in_depth = [say(way) for say in (phrases.travel, phrases.pointing) for way in phrases.DIRECTIONS[4:]]
    assert not [h.text for f in wrong for h in f.hints if any(text[1:] in h.text for text in in_depth)]


def test_a_gloved_lexicon_judges_bare_hands(episode, attempts, mistaken):
    judge = Judge(replace(episode.lexicon, signs=tuple(remade(sign, Detail.TIPS) for sign in episode.lexicon.signs)))
    assert share_correct([judge.judge(*pair) for pair in attempts]) > 0.6
    assert share_correct([judge.judge(*pair) for pair in mistaken]) < 0.03


def test_an_outline_gets_no_hint_on_what_it_cannot_show(judge, mistaken):
    feedbacks = [judge.judge(measured(clip, Detail.OUTLINE), gloss) for clip, gloss in mistaken]
    named = {hint.parameter for feedback in feedbacks for hint in feedback.hints}
    assert named >= {Parameter.LOCATION, Parameter.MOVEMENT}
    assert named.isdisjoint({Parameter.HANDSHAPE, Parameter.ORIENTATION})
    assert share_correct(feedbacks) < 0.03


def test_one_rough_example_does_not_loosen_other_signs_verdicts(episode):
    rough, fine = episode.lexicon.signs[:2]
    judge = Judge(replace(episode.lexicon, signs=(remade(rough, Detail.OUTLINE), fine)))
    details = [judge.judge(fine.examples[0].landmarks, sign.gloss).detail for sign in (rough, fine)]
    assert details == [Detail.OUTLINE, Detail.JOINTS]
