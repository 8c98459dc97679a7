"""Changes one parameter of real clips, and checks that the first hint says how to change it back."""

from dataclasses import replace

import numpy as np
import pytest

from tests.takes import BOOK, DRINK, in_body_frame, lexicon_of, take
from tutor.assessment.judge import Judge
from tutor.evaluation.conditions import left_handed
from tutor.model.feedback import Parameter, Verdict
from tutor.model.geometry import handshapes, palm_axes, with_handshapes
from tutor.model.landmarks import FINGERS, LEFT, RIGHT
from tutor.model.lexicon import Example, Lexicon, Sign
from tutor.model.wording import SENTENCES
from tutor.signing.extract import extract_signing
from tutor.tracking.clips import load_clip

FLAT, POINTING = "36931", "14884"
"""A right hand with straight fingers at the chin, and one with a lone index finger."""


def first_hint(reference, attempt):
    judge = Judge(Lexicon("one", (Sign("word", (Example.of("word", reference),)),)), "embedding")
    feedback = judge.judge(attempt, "word")
    assert feedback.verdict in (Verdict.CLOSE, Verdict.WRONG)
    assert feedback.hints[0].message.code in SENTENCES
    return feedback.hints[0]


def core(clip):
    """The sign without the way to it and back, so that a change does not move where it is cut."""
    times = extract_signing(clip).times
    start, stop = np.searchsorted(clip.times, times[[len(times) // 4, -len(times) // 4]])
    return clip[start:stop]


def moved(clip, x=0.0, y=0.0):
    path = np.stack(np.broadcast_arrays(x, y, np.zeros(len(clip))), axis=-1)
    return in_body_frame(clip, lambda hands: hands + path[:, None, None])


def with_fingers(clip, fingers, bent):
    def change(hands):
        shapes = handshapes(hands[:, RIGHT])
        joints = (
            [(0, 0.15, 0.38), (0, -0.08, 0.42), (0, -0.2, 0.25)] if bent else [(0, 0.42, 0), (0, 0.68, 0), (0, 0.9, 0)]
        )
        for points in FINGERS[fingers]:
            shapes[:, points[1:]] = shapes[:, points[:1]] + joints
        hands[:, RIGHT] = with_handshapes(hands[:, RIGHT], shapes)
        return hands

    return in_body_frame(clip, change)


def facing(clip, palm):
    """The right hand upright, with its palm towards this direction."""

    def change(hands):
        wanted = np.array([np.cross((0, -1, 0), palm), (0, -1, 0), palm])
        right = hands[:, RIGHT]
        middle = right[:, [0, 5, 9, 13, 17]].mean(axis=1, keepdims=True)
        hands[:, RIGHT] = (right - middle) @ palm_axes(right).swapaxes(1, 2) @ wanted + middle
        hands[..., 2] -= hands[..., :1, 2]
        return hands

    return in_body_frame(clip, change)


@pytest.fixture
def flat(data):
    return core(take(data, FLAT))


def test_a_sign_made_too_low_or_too_high(flat):
    low = moved(flat, y=0.9)
    hint = first_hint(flat, low)
    assert (hint.parameter, hint.message.values["seen_place"]) == (Parameter.LOCATION, "chest")
    assert first_hint(flat, moved(flat, y=-0.7)).parameter == Parameter.LOCATION


def test_left_and_right_are_the_learners_own(flat):
    too_far_right = moved(flat, x=-1.2)
    assert first_hint(flat, too_far_right).text == "Sign further to your left. You were too far the other way."
    assert first_hint(flat, left_handed(too_far_right)).text.startswith("Sign further to your right.")


def test_fingers_are_named_and_marked(flat):
    bent = with_fingers(flat, [2, 3], bent=True)
    hint = first_hint(flat, bent)
    assert hint.text == "Straighten your middle and ring fingers. Yours looked bent."
    assert hint.points == tuple(range(9, 17))
    assert first_hint(bent, flat).text == "Keep your middle and ring fingers bent. Yours looked straighter."


def test_an_extra_finger(data):
    pointing = core(take(data, POINTING))
    hint = first_hint(pointing, with_fingers(pointing, [4], bent=False))
    assert hint.text == "Keep your little finger bent. Yours looked straighter."


@pytest.mark.parametrize(
    ("palm", "words", "seen"),
    [
        ((0, 0, -1), "forward", "towards you"),
        ((0, 0, 1), "towards you", "forward"),
        ((1, 0, 0), "to your left", "to your right"),
    ],
)
def test_a_palm_turned_the_other_way(flat, palm, words, seen):
    hint = first_hint(facing(flat, palm), facing(flat, -np.array(palm)))
    assert (hint.parameter, hint.text) == (Parameter.ORIENTATION, f"Turn your palm to face {words}. It faced {seen}.")


@pytest.mark.parametrize(
    ("axis", "way", "words", "seen"),
    [("y", 1, "down", "up"), ("y", -1, "up", "down"), ("x", -1, "to your right", "to your left")],
)
def test_a_movement_made_backwards(flat, axis, way, words, seen):
    sweep = np.linspace(-0.3, 0.3, len(flat)) * way
    hint = first_hint(moved(flat, **{axis: sweep}), moved(flat, **{axis: -sweep}))
    assert (hint.parameter, hint.text) == (Parameter.MOVEMENT, f"Move your hand {words} as you sign. It moved {seen}.")


def test_a_circle_left_out(flat):
    turn = np.linspace(0, 4 * np.pi, len(flat))
    hint = first_hint(moved(flat, 0.25 * np.cos(turn), 0.25 * np.sin(turn)), flat)
    assert hint.text.startswith(("Move your hand in a curve or circle.", "Make the movement bigger."))


def test_the_number_of_hands(data):
    both = take(data, BOOK)
    hands = both.hands.copy()
    hands[:, LEFT] = np.nan
    one = replace(both, hands=hands)
    assert first_hint(both, one).text.startswith("Use both hands")
    assert first_hint(one, both).text.startswith("Use one hand")


def test_a_right_attempt_gets_no_correction(data):
    feedback = Judge(lexicon_of(data, {"drink": [DRINK]})).judge(take(data, "17710"), "drink")
    assert (feedback.verdict, feedback.hints) == (Verdict.CORRECT, ())


def test_location_from_pixels_goes_by_the_measured_face(video):

    mother = load_clip(video(FLAT))
    face = extract_signing(mother).face
    assert face[0, 1] < face[1, 1] < face[2, 1] < 0
    top = np.nanmedian(extract_signing(mother).hands[:, 0, :, 1].min(axis=1))
    at_forehead = moved(core(mother), y=face[0, 1] - 0.15 - top)
    hint = first_hint(at_forehead, moved(core(mother), y=0.9))
    assert hint.message.values["place"] in ("forehead", "head") and hint.text.endswith("You were at your chest.")
