import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from research.letters.joins import spelt
from research.letters.stills import letter_takes
from tests.letters.hands import kept_up
from tests.takes import observations
from tutor.errors import TutorError
from tutor.live.letters import follower_for
from tutor.model.feedback import Verdict
from tutor.model.geometry import palm_sizes
from tutor.model.letters import spell
from tutor.model.lexicon import Sign
from tutor.signing.extract import extract_signing
from tutor.signing.stroke import stroke_of


def verdicts(feedback):
    return " ".join(part.verdict.value for part in feedback.parts)


@pytest.mark.parametrize("rate", [1, 2, 4])
@pytest.mark.parametrize("word", ["SAM", "HELLO", "ANNA", "WILLOW"])
def test_a_word_passes_at_any_pace_with_its_double_letters(starter_judge, hands, word, rate):
    feedback = starter_judge.judge(hands.spelt(word, rate).clip, f"fs-{word.lower()}")
    assert (feedback.verdict, feedback.expected) == (Verdict.CORRECT, f"fs-{word}")
    assert [(part["expected"], part["verdict"]) for part in feedback.as_json()["parts"]] == [
        (c, "correct") for c in word
    ]


@pytest.mark.parametrize(
    ("made", "expected", "parts", "hint"),
    [
        ("BLUE", "BLOW", "correct correct wrong wrong", '"O": Round your fingers until their tips meet your thumb.'),
        ("LVY", "LUY", "correct wrong correct", '"U": Keep your index and middle fingers together, side by side.'),
        ("BLW", "BLOW", "correct correct wrong correct", '"O" was missing.'),
        ("BLOWY", "BLOW", "correct correct correct correct", '"Y" was extra.'),
        ("BOLW", "BLOW", None, "came out of order."),
        ("BAL", "BALL", "correct correct correct close", '"L": For a double letter, slide your hand a little'),
    ],
)
def test_a_fault_is_named(starter_judge, hands, made, expected, parts, hint):
    feedback = starter_judge.judge(hands.spelt(made, 1.5).clip, f"fs-{expected}")
    assert feedback.verdict == Verdict.CLOSE and parts in (None, verdicts(feedback))
    assert any(hint in own.text for own in feedback.hints)


def test_one_hold_is_never_two_look_alikes(starter_judge, hands):
    for word in ("UR", "RU", "MN", "AS"):
        assert starter_judge.judge(kept_up(hands.still(word[0])), f"fs-{word}").verdict != Verdict.CORRECT


def test_a_real_j_is_read_within_a_word(starter_judge, hands, data):
    clip = next(take.landmarks for take in letter_takes(data) if (take.letter, take.person) == ("J", "11"))
    stroke = stroke_of(extract_signing(clip)).hands[::3, 0]
    word = [stroke / np.median(palm_sizes(stroke)), hands.still("O"), hands.still("Y")]
    clip = spelt(word, [False] * 3, 1.5, np.random.default_rng(0)).clip
    assert starter_judge.judge(clip, "fs-JOY").verdict == Verdict.CORRECT
    assert starter_judge.judge(hands.spelt("IOY").clip, "fs-JOY").parts[0].instead == "I"


@given(st.text("ABCDLOVWY", min_size=1, max_size=5), st.integers(0, 99))
def test_every_expected_letter_gets_a_verdict_and_correct_needs_them_all(starter_judge, hands, word, seed):
    feedback = starter_judge.judge(hands.spelt("BLOW", seed=seed).clip, f"fs-{word}")
    assert [part.expected for part in feedback.parts] == list(word)
    assert feedback.verdict != Verdict.CORRECT or set(verdicts(feedback).split()) == {"correct"}
    assert bool(feedback.hints) == (feedback.verdict != Verdict.CORRECT)


def followed(judge, expected, clip):
    """Each piece of news, with the time at which it came."""
    follower = follower_for(judge.lexicon.meant(expected), judge)
    return [(seen.time, news) for seen in observations(clip) if (news := follower.push(seen))]


def test_letters_light_in_turn_as_they_are_formed(starter_judge, hands):
    clip, formed = hands.spelt("HELLO")
    news = followed(starter_judge, "fs-HELLO", clip)
    assert [sum(spelt.lit) for _, spelt in news] == [1, 2, 3, 4, 5] and not news[-1][1].misses
    assert all(-0.35 < time - own < 0.2 for (time, _), own in zip(news, formed, strict=True))


def test_a_wrong_letter_is_named_and_tried_again_without_starting_over(starter_judge, hands):
    news = [own for _, own in followed(starter_judge, "fs-BUY", kept_up(*map(hands.still, "BVUY")))]
    assert [(sum(own.lit), own.advice and own.advice.instead) for own in news] == [
        (1, None),
        (1, "V"),
        (2, None),
        (3, None),
    ]
    feedback = news[-1].feedback("fs-BUY", "BUY")
    assert feedback.verdict == Verdict.CLOSE and [part.instead for part in feedback.parts] == [None, "V", None]


def test_a_letter_that_was_passed_over_is_asked_for_at_the_end(starter_judge, hands):
    news = [own for _, own in followed(starter_judge, "fs-BLOWY", kept_up(*map(hands.still, "BOWYL"), seconds=0.4))]
    assert news[-2].lit == (True, False, True, True, True) and news[-2].advice.expected == "L"
    assert all(news[-1].lit) and list(news[-1].misses) == [1]


def test_a_held_letter_is_judged_without_lowering_and_the_last_one_is_no_miss(starter_judge, hands):
    news = followed(starter_judge, "T", kept_up(*map(hands.still, "BAT")))
    assert [(own.verdict == Verdict.CORRECT, own.instead) for _, own in news] == [(False, "A"), (True, None)]
    assert news[-1][0] < 3.5


@pytest.mark.parametrize(
    ("word", "alphabet", "letters"),
    [
        ("José", "JOSE", "J O S E"),
        ("Niño", "NIÑO", "N I Ñ O"),
        ("Nin\N{COMBINING TILDE}o", "NIÑO", "N I Ñ O"),
        ("Anne-Jo d'Arc", "ANEJODRC", "A N N E J O D A R C"),
        ("chica", ["CH", "C", "H", "I", "A"], "CH I C A"),
        ("Groß", "GROS", "G R O S S"),
        ("Bjørn", "bjorn", "b j o r n"),
    ],
)
def test_a_name_is_spelt_as_people_type_it(word, alphabet, letters):
    assert spell(word, alphabet) == letters.split()


@pytest.mark.parametrize(
    ("text", "cause"),
    [("fs-R2", 'no "2"'), ("fs-", "after"), ("fs-" + "A" * 10**5, "1 to 40"), ("hello fs-SAM", "not in the lexicon")],
    ids=range(4),
)
def test_what_cannot_be_spelt_is_refused_with_its_cause(starter_judge, text, cause):
    with pytest.raises(TutorError, match=cause):
        starter_judge.lexicon.meant(text)


def test_a_spelt_word_needs_an_alphabet(judge):
    with pytest.raises(TutorError, match="mark a lesson as the alphabet"):
        judge.lexicon.signs_in(Sign.spelling("SAM"))
