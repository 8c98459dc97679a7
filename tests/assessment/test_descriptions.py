"""A sign's description, and the verdicts that follow from it. Changes to real clips are synthetic."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from research.amateurs import NO_SIGN, read_amateurs
from research.asl_lex import any_of, fitting_forms, read_codings
from research.evaluation.slips import slips_of
from tests.takes import BOOK, in_body_frame, lexicon_of, take
from tutor.assessment.calibration import shipped_calibration
from tutor.assessment.judge import Judge
from tutor.editing import edits
from tutor.lexicon.pack import read_lexicon, write_lexicon
from tutor.model.body_frame import BodyFrame
from tutor.model.description import FREE, HEAD_PLACES, PLACES_IN_FRONT, WORDS, Description, Part, in_words
from tutor.model.feedback import Parameter, Verdict
from tutor.model.handshapes import fingers_of
from tutor.model.landmarks import EYES, LEFT, MOUTH, NOSE
from tutor.model.signing import USUAL_FACE
from tutor.signing.ability import Ability

CLIPS = {"water": ("62503", "62510"), "yes": ("64287", "64283"), "book": (BOOK, "07070")}
"""For each word, the teacher's take and another signer's. All are of `train`."""


@pytest.fixture(scope="module")
def starter():
    return Judge(read_lexicon(), "embedding")


@pytest.fixture(scope="module")
def teacher(data):
    """Under words that say nothing of the signs."""
    return Judge(lexicon_of(data, {f"word {n}": [own[0]] for n, own in enumerate(CLIPS.values())}), "embedding")


@pytest.fixture(scope="module")
def attempt(data):
    return lambda word: with_face(take(data, CLIPS[word][1]), USUAL_FACE)


def with_face(clip, face):
    body, places = clip.body.copy(), BodyFrame.of(clip.body).to_picture(np.pad(face, ((0, 0), (0, 1))))
    for points, place in zip((EYES, [NOSE], MOUTH), places, strict=True):
        body[:, points] = place
    return replace(clip, body=body)


def moved(clip, x=0.0, y=0.0):
    return in_body_frame(clip, lambda hands: hands + np.array([x, y, 0]))


def given_parts(judge, gloss, **parts):
    sign = judge.lexicon.signs[judge.lexicon.index_of(gloss)]
    described = tuple((Part(part), value) for part, value in parts.items())
    return Judge(edits.describe(judge.lexicon, sign.id, sign.examples, described), "embedding")


def test_a_teachers_sign_is_described_from_its_take_alone(teacher):
    water, yes, book = (teacher.describe(f"word {n}") for n in range(3))
    assert water[Part.HANDS] == "one" and water[Part.PLACE] in ("chin", "mouth", "head")
    assert fingers_of(water[Part.HANDSHAPE])[:3] == "111"
    assert yes[Part.PLACE] in PLACES_IN_FRONT and fingers_of(yes[Part.HANDSHAPE]) == "0000"
    assert book[Part.HANDS] in ("alike", "two") and not (water.given or yes.given or book.given)
    assert all(0.6 <= confidence <= 1 for confidence in water.confidences.values()) and water.confidences


def test_the_starters_come_from_asl_lex(starter):
    water, father = starter.describe("water"), starter.describe("father")
    assert (water.given[Part.HANDSHAPE], water.given[Part.CONTACT]) == ("w", "touch")
    assert water[Part.PLACE] in ("chin", "mouth") and father.given[Part.PLACE] == "forehead"
    assert "three fingers spread" in water.in_words()
    assert sum(bool(sign.examples[0].described) for sign in starter.lexicon.words.signs) > 170


@pytest.mark.parametrize(("by", "seen"), [(-0.45, ("forehead", "eyes")), (0.6, ("chest", "neck"))])
def test_the_wrong_place_on_the_body_is_named_with_the_right_one(starter, teacher, attempt, by, seen):
    for judge, word in ((starter, "water"), (teacher, "word 0")):
        assert judge.judge(attempt("water"), word).verdict == Verdict.CORRECT
        feedback = judge.judge(moved(attempt("water"), y=by), word)
        values = feedback.hints[0].message.values
        assert feedback.verdict in (Verdict.CLOSE, Verdict.WRONG)
        assert values["place"] in ("chin", "mouth") and values["seen_place"] in seen
        assert f"your {values['place']}. You were at your {values['seen_place']}." in feedback.hints[0].text


def test_a_place_on_a_face_that_was_not_measured_is_not_guessed(data, starter):
    hint = starter.judge(moved(take(data, CLIPS["water"][1]), y=-0.45), "water").hints[0]
    assert "Your face was not measured" in hint.text and "You were at" not in hint.text


@pytest.mark.parametrize(("size", "rise"), [(1.45, 0.3), (1, -0.18), (1.2, 0.1)], ids=["child", "short neck", "close"])
def test_a_place_is_measured_against_the_learners_own_face(starter, attempt, size, rise):
    """The head is scaled about the mouth and raised, and the hand goes with the mouth."""
    face = USUAL_FACE[2] + (USUAL_FACE - USUAL_FACE[2]) * size - (0, rise)
    at_own_chin = with_face(moved(attempt("water"), y=-rise), face)
    assert starter.judge(at_own_chin, "water").verdict == Verdict.CORRECT
    at_own_forehead = starter.judge(moved(at_own_chin, y=-0.45 * size), "water")
    assert at_own_forehead.verdict != Verdict.CORRECT and at_own_forehead.hints[0].parameter == Parameter.LOCATION


@given(aside=st.floats(0, 0.4), lift=st.floats(-0.2, 0.6), size=st.floats(0.8, 1.7), speed=st.floats(0.6, 1.8))
def test_the_height_size_and_speed_of_a_sign_in_front_cost_nothing(starter, attempt, aside, lift, size, speed):
    def change(hands):
        middle = np.nanmedian(hands.reshape(-1, 3), axis=0) * (1, 1, 0)
        return middle + (hands - middle) * size - (aside + lift / 2, lift, 0)

    clip = in_body_frame(attempt("yes"), change)
    assert starter.judge(replace(clip, times=clip.times / speed), "yes").verdict == Verdict.CORRECT


def test_a_missing_lead_in_and_an_extra_repetition_cost_nothing(starter, attempt):
    clip = attempt("water")
    first, last = np.searchsorted(clip.times, starter.judge(clip, "water").signing.paced_times(10)[[2, 7]])
    for frames in (np.arange(first, len(clip)), np.r_[:last, first : len(clip)]):
        changed = replace(clip[frames], times=np.arange(len(frames)) / 30)
        assert starter.judge(changed, "water").verdict == Verdict.CORRECT


def test_a_teacher_can_free_a_part_or_correct_it(teacher, attempt):
    at_chin, at_forehead = attempt("water"), moved(attempt("water"), y=-0.45)

    def passed(judge):
        return [judge.judge(clip, "word 0").verdict == Verdict.CORRECT for clip in (at_chin, at_forehead)]

    assert passed(teacher) == [True, False]
    assert passed(given_parts(teacher, "word 0", place=FREE)) == [True, True]
    assert passed(given_parts(teacher, "word 0", place="forehead")) == [False, True]


def test_a_freed_handshape_or_second_hand_costs_nothing(data, teacher, attempt):
    slips = {name: clip for _, name, clip in slips_of(attempt("water"), {}, np.random.default_rng(0))}
    assert teacher.judge(slips["a finger too few"], "word 0").verdict != Verdict.CORRECT
    assert (
        given_parts(teacher, "word 0", handshape=FREE).judge(slips["a finger too few"], "word 0").verdict == "correct"
    )
    one_hand = take(data, BOOK)
    one_hand.hands[:, LEFT] = np.nan
    assert teacher.judge(one_hand, "word 2").verdict != Verdict.CORRECT
    assert given_parts(teacher, "word 2", hands=FREE).judge(one_hand, "word 2").verdict == Verdict.CORRECT


def test_what_was_given_is_saved_and_a_later_releases_value_is_free(teacher, tmp_path):
    write_lexicon(given_parts(teacher, "word 0", place=FREE, palm="up", handshape="new").lexicon, tmp_path / "a.signs")
    described = Judge(read_lexicon(tmp_path / "a.signs"), "embedding").describe("word 0")
    assert [described[part] for part in (Part.PLACE, Part.PALM, Part.HANDSHAPE)] == [None, "up", None]


def test_a_learner_with_limited_fingers_is_still_held_to_the_place(starter, attempt):
    limited = Judge(starter.lexicon, "embedding", Ability(fingers=False))
    fewer = next(clip for _, name, clip in slips_of(attempt("water"), {}, np.random.default_rng(0)) if "few" in name)
    assert limited.judge(fewer, "water").verdict == Verdict.CORRECT
    assert limited.judge(moved(fewer, y=-0.5), "water").verdict != Verdict.CORRECT


def test_a_second_hand_that_would_be_below_the_picture_is_not_seen(data, starter):
    clip = starter.lexicon.signs[starter.lexicon.index_of("coffee")].examples[0].landmarks
    clip.hands[:, LEFT] = np.nan
    assert starter.judge(clip, "coffee").verdict in (Verdict.CLOSE, Verdict.WRONG)
    lower = np.array([0, 0.99 - np.nanmedian(clip.hands[..., 1]), 0])
    feedback = starter.judge(replace(clip, hands=clip.hands + lower, body=clip.body + lower), "coffee")
    assert feedback.verdict == Verdict.NOT_SEEN and "other hand" in feedback.hints[0].text


def test_slips_are_seldom_praised_and_the_first_hint_names_them(data, judge, episode):
    rng, praised, named = np.random.default_rng(0), [], []
    for right in episode.judgeable[::3]:
        if (accepted := judge.judge(right.clip.landmarks, right.expected)).verdict == Verdict.CORRECT:
            coding = any_of(fitting_forms(read_codings(data).get(right.expected, []), accepted.signing))
            for parameter, _, slip in slips_of(right.clip.landmarks, coding, rng):
                feedback = judge.judge(slip, right.expected)
                praised.append(feedback.verdict == Verdict.CORRECT)
                named += [hint.parameter == parameter for hint in feedback.hints[:1]]
    assert len(praised) > 80 and np.mean(praised) < 0.1 and np.mean(named) > 0.85


def test_with_nothing_expected_no_sign_is_an_answer(data, starter, attempt):
    takes = [take for take in read_amateurs(data) if take.gloss == NO_SIGN and take.is_for_thresholds]
    answers = [starter.judge(take.landmarks) for take in takes]
    unknown = [feedback for feedback in answers if feedback.verdict == Verdict.WRONG]
    assert len(unknown) >= 0.97 * len(takes)
    assert {feedback.hints[0].text for feedback in unknown} == {"That was no sign I know."}
    assert not any(candidate.plausible for feedback in unknown for candidate in feedback.top)
    known = starter.judge(attempt("water"))
    assert (known.verdict, known.top[0].gloss, known.hints) == (Verdict.CORRECT, "water", ())


def test_every_value_has_words_and_a_free_part_has_none():
    assert all(in_words(part, value) for part, values in WORDS.items() for value in values)
    assert in_words(Part.HANDSHAPE, "1-00") == "straight: index finger; folded: ring finger, little finger"
    description = Description({Part.PLACE: HEAD_PLACES[0], Part.HANDS: "one"}, given={Part.PLACE: FREE})
    assert description.in_words() == "one hand"


def test_the_bar_for_a_word_with_nothing_expected_rises_with_the_lexicon():
    thresholds = shipped_calibration().thresholds["two-hands"]
    bars = [thresholds.unprompted_among(signs).one_take for signs in (1, 10, 60, 500, 20_000)]
    assert bars[0] == bars[1] == thresholds.correct.one_take < bars[2] < bars[3]
    assert bars[3] == bars[4] == pytest.approx(thresholds.unprompted.one_take)


def test_a_form_that_two_words_share_passes_for_both():
    starter = read_lexicon()
    judge, thanks = Judge(starter, "embedding"), starter.signs[starter.index_of("thanks")].examples[0].landmarks
    assert [judge.judge(thanks, word).verdict for word in ("thank you", "good")] == [Verdict.CORRECT] * 2
