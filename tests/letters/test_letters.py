"""The shipped network has seen these hands. What is tested is the judge around it, and accuracy is in the protocols."""

from dataclasses import replace
from string import ascii_uppercase

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from research.letters.stills import STILL_LETTERS, letter_takes
from research.starter.filming import film_plainly
from tests.letters.hands import kept_up, lexicon_of_clips, mirrored, touching
from tests.takes import BOOK, take
from tutor.assessment.judge import Judge
from tutor.guide.showing import performance_of
from tutor.model.cause import Cause
from tutor.model.feedback import Verdict
from tutor.model.landmarks import Detail, Flaw
from tutor.signing.ability import Ability

HALF_TURN = np.array([-1, 1, -1])


def test_the_starter_teaches_a_to_z_within_its_first_lessons(starter_judge):
    lexicon = starter_judge.lexicon
    assert "".join(lexicon.letters) == ascii_uppercase
    assert {sign.lesson for sign in lexicon.letters.values()} <= set(list(lexicon.lessons)[:7])
    assert lexicon.meant("I").gloss == "I" and "me" not in lexicon.letters


@pytest.mark.parametrize("letter", STILL_LETTERS)
def test_a_held_letter_passes_as_itself_and_as_no_other(starter_judge, hands, letter):
    clip = hands.held(letter, "aslnow")
    feedback = starter_judge.judge(clip, letter)
    assert (feedback.verdict, feedback.rank, len(feedback.top)) == (Verdict.CORRECT, 1, 3)
    assert all(starter_judge.judge(clip, other.gloss).verdict != Verdict.CORRECT for other in feedback.top[1:])


@given(st.sampled_from("ABLVWY"), st.floats(-0.9, 0.6), st.floats(-0.7, 1.0), st.booleans())
def test_neither_the_hand_nor_the_place_matters(starter_judge, hands, letter, x, y, is_left):
    clip = kept_up(hands.still(letter), seconds=0.5, wrist=(x, y, 0))
    assert starter_judge.judge(mirrored(clip) if is_left else clip, letter).verdict == Verdict.CORRECT


def test_a_hand_that_hides_the_body_still_counts(starter_judge, hands):
    clip = hands.held("L")
    assert starter_judge.judge(replace(clip, body=clip.body * np.nan), "L").verdict == Verdict.CORRECT


@pytest.mark.parametrize(
    ("made", "expected", "hint"),
    [
        ("A", "T", "Put your thumb between your index and middle fingers."),
        ("M", "N", "Put your thumb between your middle and ring fingers."),
        ("S", "A", "Rest your thumb against the side of your index finger."),
        ("V", "U", "Keep your index and middle fingers together, side by side."),
        ("U", "R", "Cross your middle finger over your index finger."),
        ("V", "W", "Straighten your ring finger."),
        ("W", "V", "Fold your ring finger down."),
        ("G", "H", "Straighten your middle finger."),
        ("U", "H", "Point your fingers to your left."),
        ("P", "K", "Point your fingers up."),
        ("I", "J", "Draw the letter's whole path with your little finger."),
    ],
)
def test_a_look_alike_is_named_with_the_one_thing_to_change(starter_judge, hands, made, expected, hint):
    feedback = starter_judge.judge(kept_up(hands.still(made, "aslnow")), expected)
    assert feedback.verdict in (Verdict.CLOSE, Verdict.WRONG)
    assert (feedback.hints[0].text, feedback.instead) == (hint, made)
    assert feedback.hints[0].points


def test_the_digit_one_is_no_d(starter_judge, hands):
    feedback = starter_judge.judge(kept_up(hands.still("1", "ankara")), "D")
    assert feedback.verdict != Verdict.CORRECT and "middle finger" in feedback.hints[-1].text


def test_the_back_of_the_hand_is_not_the_letter(starter_judge, hands):
    feedback = starter_judge.judge(kept_up(hands.still("B") * HALF_TURN), "B")
    assert (feedback.verdict, feedback.hints[0].text) == (Verdict.CLOSE, "Turn your palm to face forward.")


def test_between_two_look_alikes_it_asks_for_a_turn_and_praises_neither(starter_judge, hands):
    m, n = hands.still("M", "aslnow"), hands.still("N", "aslnow")
    causes = []
    for share in np.linspace(0.25, 0.75, 31):
        both = [starter_judge.judge(kept_up(m + (n - m) * share, seconds=0.4), letter) for letter in "MN"]
        assert [feedback.verdict for feedback in both] != [Verdict.CORRECT] * 2
        causes.append([feedback.cause for feedback in both])
    assert any(Cause.HIDDEN_FINGERS in own for own in causes) and "Turn your hand" in Cause.HIDDEN_FINGERS.advice


def test_real_takes_of_j_and_z_need_their_movement(starter_judge, data):
    passed = {letter: [] for letter in "JZI"}
    for letter, _, _, clip in letter_takes(data):
        if letter in passed:
            passed[letter].append([starter_judge.judge(clip, own).verdict == Verdict.CORRECT for own in "JZI"])
    j, z, i = (np.mean(passed[letter], axis=0) for letter in "JZI")
    assert j[0] > 0.85 and z[1] > 0.55  # The amateur's takes of Z often stop half way.
    assert j[1] == z[0] == z[2] == i[0] == 0 and j[2] < 0.15


@pytest.mark.parametrize("letter", ascii_uppercase)
def test_the_figure_makes_each_letter_so_that_it_ranks_in_the_top_three(starter_judge, letter):
    sign = starter_judge.lexicon.letters[letter]
    assert starter_judge.judge(film_plainly(performance_of(sign, sign.examples[0])), letter).rank <= 3


def test_a_word_is_never_ranked_among_letters_but_a_look_up_finds_one(starter_judge, hands, data):
    assert not {c.gloss for c in starter_judge.judge(hands.held("V"), "two").top} & set(ascii_uppercase)
    assert "R" in [candidate.gloss for candidate in starter_judge.judge(hands.held("R")).top[:2]]
    assert starter_judge.judge(take(data, BOOK)).top[0].gloss == "book"


def test_a_miss_in_the_dark_or_with_no_hand_is_not_seen(starter_judge, hands):
    clip = hands.held("B")
    dark = replace(clip, flaws=np.full(len(clip), Flaw.DARK, np.uint8))
    assert starter_judge.judge(dark, "A").cause == Cause.TOO_DARK
    assert starter_judge.judge(dark, "B").verdict == Verdict.CORRECT
    assert starter_judge.judge(replace(clip, hands=clip.hands * np.nan), "B").verdict == Verdict.NOT_SEEN


def test_without_fingers_a_letter_is_judged_as_any_sign_and_spelling_is_not(starter_judge, hands):
    gloved = replace(hands.held("B"), detail=Detail.TIPS)
    assert starter_judge.judge(gloved, "B").detail == Detail.TIPS
    limited = Judge(hands.alphabet("boris", "ABC"), "embedding", Ability(fingers=False))
    assert limited.judge(hands.held("B"), "B").verdict == Verdict.CORRECT
    assert limited.judge(hands.spelt("CAB").clip, "fs-CAB").cause == Cause.NO_JOINTS


def test_a_teachers_alphabet_works_from_one_take_of_each_letter(hands):
    judge = Judge(hands.alphabet("massey"), "embedding")
    ranks = [judge.judge(hands.held(letter, "aslnow", 1), letter).rank for letter in STILL_LETTERS]
    assert ranks.count(1) >= 22
    assert judge.judge(hands.spelt("BLOW").clip, "fs-blow").verdict == Verdict.CORRECT
    assert judge.judge(hands.held("W")).top[0].gloss == "W"


def test_a_teachers_letters_may_differ_only_in_which_way_they_face(hands):
    def ways(source):
        flat = hands.still("B", source)
        across = flat @ np.array([(0, 1, 0), (-1, 0, 0), (0, 0, 1)])
        return dict(zip("ЖЗИЛ", map(kept_up, (flat, flat * HALF_TURN, across, flat * (-1, -1, 1))), strict=True))

    judge = Judge(lexicon_of_clips(ways("massey")), "embedding")
    for made, clip in ways("boris").items():
        assert [own for own in "ЖЗИЛ" if judge.judge(clip, own).verdict == Verdict.CORRECT] == [made]


def test_a_teachers_letters_may_need_two_hands_and_differ_in_the_finger_that_is_touched(hands):
    def vowels(source):
        pointer, base = hands.still("1", source), hands.still("5", source)
        return {vowel: touching(pointer, base, finger) for finger, vowel in enumerate("AEIOU")}

    judge, attempts = Judge(lexicon_of_clips(vowels("massey")), "embedding"), vowels("ankara")
    for made, clip in attempts.items():
        for attempt in (clip, mirrored(clip)):
            assert [own for own in "AEIOU" if judge.judge(attempt, own).verdict == Verdict.CORRECT] == [made]
    assert judge.judge(attempts["E"], "U").hints[0].text == "Touch your other hand at your little finger."
    assert "both hands" in judge.judge(kept_up(hands.still("1", "ankara")), "A").hints[0].text


def test_a_teachers_drawn_letter_is_told_from_the_held_one_by_its_take(hands, data):
    takes = {(take.letter, take.person): take.landmarks for take in letter_takes(data)}
    judge = Judge(lexicon_of_clips({letter: takes[letter, "11"] for letter in "ABIJ"}), "embedding")
    verdicts = [[judge.judge(takes[made, "21"], own).verdict == Verdict.CORRECT for own in "IJ"] for made in "IJ"]
    assert verdicts == [[True, False], [False, True]]
