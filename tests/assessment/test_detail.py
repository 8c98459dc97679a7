"""Judging across trackers. Real attempts are reduced to what each would measure, so these are synthetic."""

from dataclasses import replace

import numpy as np
import pytest

from tutor.assessment.calibration import shipped_calibration
from tutor.assessment.judge import Judge
from tutor.model.body_frame import BodyFrame
from tutor.model.feedback import Parameter, Verdict
from tutor.model.landmarks import Detail
from tutor.model.lexicon import Example
from tutor.signing.ability import ABILITIES
from tutor.spotting.spotter import find_spots
from tutor.tracking.gloves.marks import as_tips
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
    moves = [h.message for f in wrong for h in f.hints if h.message.code in ("travel.instead", "pointing.instead")]
    assert moves and not [move for move in moves if move.values["direction"] in ("forward", "back")]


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


def outcomes(judge, attempts):
    return [(f.verdict, f.detail, f.top, f.hints) for f in (judge.judge(*pair) for pair in attempts)]


@pytest.fixture(scope="module")
def ten(episode):
    return replace(episode.lexicon, signs=episode.lexicon.signs[:10])


@pytest.fixture(scope="module")
def at_ten(episode, ten):
    glosses = {sign.gloss for sign in ten.signs}
    return [(a.clip.landmarks, a.expected) for a in episode.judgeable if a.expected in glosses][::2]


@pytest.mark.parametrize("detail", [Detail.OUTLINE, Detail.TIPS])
def test_a_rough_take_beside_a_better_one_changes_nothing(ten, at_ten, detail):
    first, *others = ten.signs
    both = replace(first, examples=remade(first, detail).examples + first.examples)
    assert outcomes(Judge(replace(ten, signs=(both, *others))), at_ten) == outcomes(Judge(ten), at_ten)


@pytest.mark.parametrize("detail", [Detail.OUTLINE, Detail.TIPS])
def test_a_rough_sign_is_ranked_and_leaves_the_others_their_ranks_and_verdicts(ten, at_ten, detail):
    rough, *others = ten.signs
    mixed, fine = Judge(replace(ten, signs=(remade(rough, detail), *others))), Judge(ten)
    for clip, gloss in (pair for pair in at_ten if pair[1] != rough.gloss):
        before, after = fine.judge(clip, gloss), mixed.judge(clip, gloss)
        assert (after.verdict, after.detail) == (before.verdict, Detail.JOINTS)
        assert before.verdict != Verdict.CORRECT or after.rank <= before.rank
    own = mixed.judge(rough.examples[0].landmarks, rough.gloss)
    assert (own.verdict, own.rank, own.detail) == (Verdict.CORRECT, 1, detail)
    assert [spot.gloss for spot in find_spots(rough.examples[0].landmarks, mixed)] == [rough.gloss]


def test_a_named_variant_with_only_a_rough_take_still_passes(ten):
    sign, other = ten.signs[:2]
    variant = replace(remade(other, Detail.OUTLINE).examples[0], variant="north")
    judge = Judge(replace(ten, signs=(replace(sign, examples=(*sign.examples, variant)),)))
    feedbacks = [judge.judge(made.examples[0].landmarks, sign.gloss) for made in (sign, other)]
    assert [(f.verdict, f.detail) for f in feedbacks] == [("correct", Detail.JOINTS), ("correct", Detail.OUTLINE)]
