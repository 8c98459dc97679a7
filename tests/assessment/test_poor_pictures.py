"""The camera's faults never go on a learner's record. The scenes are synthetic, made from real clips of `train`."""

from contextlib import closing
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from benchmarks import tracking_scenes as scenes
from tests.takes import BOOK, padded, take
from tutor.assessment.judge import Judge
from tutor.lexicon.pack import read_lexicon
from tutor.live.sign_capture import LiveSignCapture, Watch
from tutor.model.cause import Cause
from tutor.model.landmarks import Flaw, Landmarks
from tutor.signing.extract import extract_signing
from tutor.signing.unseen import flaw_during
from tutor.tracking.trackers import create_tracker
from tutor.video.frame import Frame
from tutor.video.reader import read_frames

CLIP, WORD, NEIGHBOUR = "53270", "son", "22954"


@pytest.fixture(scope="module")
def starter():
    return Judge(read_lexicon(), "embedding")


@pytest.fixture(scope="module")
def frames(video):
    return cache(lambda clip=CLIP: list(scenes.resized(read_frames(video(clip)), 360)))


def tracked(frames, tracker="mediapipe"):
    with closing(create_tracker(tracker)) as following:
        return [following.track(frame) for frame in frames]


def as_file_and_live(seen):
    signs = []
    capture = LiveSignCapture(Watch(signs.append))
    capture.interrupt(opening=True)
    for observation in seen:
        capture.push(observation)
    capture.end()
    return Landmarks.from_observations(seen), signs


def pictured(frames, change):
    return [Frame(frame.time, np.ascontiguousarray(change(frame.rgb), np.uint8)) for frame in frames]


def projector(frames):
    bands = np.array([(1, 0.55, 0.55), (0.55, 1, 0.55), (0.55, 0.55, 1)])[np.arange(frames[0].wh[0]) // 45 % 3]
    return pictured(frames, lambda rgb: rgb * bands)


def backlit(frames):
    def shade(rgb):
        dark = rgb // 10
        dark[:, : rgb.shape[1] // 4] = dark[:, -rgb.shape[1] // 4 :] = 250
        return dark

    return pictured(frames, shade)


def slow_shutter(frames):
    return [
        Frame(frames[first].time, np.mean([f.rgb for f in frames[first : first + 3]], axis=0).astype(np.uint8))
        for first in range(0, len(frames), 3)
    ]


def _middle(frames):
    return range(len(frames) // 3, len(frames) * 2 // 3)


def frozen(frames):
    stuck = _middle(frames)
    return [Frame(frame.time, frames[stuck[0] if n in stuck else n].rgb) for n, frame in enumerate(frames)]


def frozen_live(frames):
    """A camera's repeated pictures are dropped."""
    return [frame for n, frame in enumerate(frames) if n not in _middle(frames)]


def beside(frames, other):
    return pictured(frames, lambda rgb: np.hstack([rgb, other]))


@pytest.fixture(scope="module")
def bystander(frames):
    """One still picture of someone who looks larger."""
    first = frames(NEIGHBOUR)[0]
    view = scenes.framing(Landmarks.from_observations(tracked([first])), (360, 360), 0.62, (0.5, 0.3))
    return view.show(first.rgb)


@pytest.mark.parametrize(
    ("scene", "cause"),
    [
        (list, None),
        (projector, Cause.UNEVEN_LIGHT),
        (backlit, Cause.BACKLIT),
        (slow_shutter, Cause.SLOW_PICTURE),
        (frozen, Cause.FROZEN),
        (frozen_live, Cause.FROZEN),
    ],
)
def test_a_poor_picture_is_named_and_is_never_a_miss(frames, starter, scene, cause):
    clip, live = as_file_and_live(tracked(scene(frames())))
    assert flaw_during(extract_signing(clip), clip) == cause
    for attempt in (clip, *live):
        feedback = starter.judge(attempt, WORD)
        assert (feedback.verdict, feedback.cause) in {("correct", None), ("not-seen", cause)}


def test_a_near_miss_counts_only_where_the_picture_was_good(frames, starter):
    good, slow = (Landmarks.from_observations(tracked(scene(frames()))) for scene in (list, slow_shutter))
    near = next(word for word in starter.lookalikes(WORD, 5) if starter.judge(good, word).verdict != "correct")
    assert starter.judge(good, near).verdict in ("close", "wrong")
    feedback = starter.judge(slow, near)
    assert (feedback.verdict, feedback.cause) == ("not-seen", "slow-picture")
    assert [hint.text for hint in feedback.hints] == [Cause.SLOW_PICTURE.advice]


def test_plainly_another_sign_is_wrong_even_in_a_slow_picture(frames, starter):
    feedback = starter.judge(Landmarks.from_observations(tracked(slow_shutter(frames()))), "no")
    assert (feedback.verdict, feedback.instead) == ("wrong", WORD)


def test_the_signer_is_followed_beside_a_larger_person_who_sits_still(frames, starter, bystander):
    clip, live = as_file_and_live(tracked(beside(frames(), bystander)))
    assert clip.body[0, 0, 0] > frames()[0].aspect, "the bystander must be followed first"
    assert [starter.judge(attempt, WORD).verdict for attempt in (clip, *live)] == ["correct", "correct"]


@pytest.mark.parametrize(("seconds", "cause"), [(0.6, Cause.CROWDED), (2.0, None)])
def test_a_change_of_signer_just_before_a_sign_may_have_cost_its_start(data, seconds, cause):
    clip = padded(take(data, BOOK), 90, 0)
    signing, flaws = extract_signing(clip), np.zeros(len(clip), np.uint8)
    flaws[np.searchsorted(clip.times, signing.times[0] - seconds)] = Flaw.CROWDED
    assert flaw_during(signing, replace(clip, flaws=flaws)) == cause


def test_the_skin_tracker_follows_the_signer_too(frames, bystander):
    noses = Landmarks.from_observations(tracked(beside(frames(), bystander), "skin")).body[:, 0, 0]
    assert noses[0] > frames()[0].aspect > noses[-1]


def test_a_neighbours_sign_is_not_held_against_a_learner_who_sits_in_the_middle(frames, starter, bystander):
    scene = beside(frames(), np.hstack([bystander, np.zeros_like(frames()[0].rgb)]))
    feedback = starter.judge(Landmarks.from_observations(tracked(scene)), "hello")
    assert (feedback.verdict, feedback.cause) == ("not-seen", "crowded")
