from dataclasses import replace

import numpy as np
import pytest

from benchmarks.joining import joined
from benchmarks.spotting import tally
from tests.takes import BOOK, DRINK, at_fps, lexicon_of, resting_at, take, wlasl
from tutor.assessment.judge import Judge
from tutor.spotting.spotter import find_spots
from tutor.spotting.stretches import stretches, without_resting_hands

MOTHER = "36931"
"""It is not in the lexicon."""


@pytest.fixture(scope="module")
def two_words(data):
    return Judge(lexicon_of(data, {"book": [BOOK], "drink": [DRINK]}), "embedding")


def recording(data, clips, rests=True, change=lambda clip: clip):
    takes = [(wlasl(data)[clip].gloss, change(take(data, clip))) for clip in clips]
    return joined(takes, rests, np.random.default_rng(0))


def glosses(clip, judge):
    return [spot.gloss for spot in find_spots(clip, judge)]


@pytest.mark.parametrize("rests", [True, False])
def test_other_signers_are_spotted(episode, judge, rests):
    takes = [(attempt.expected, attempt.clip.landmarks) for attempt in episode.attempts[::9][:16]]
    clip, shown = joined(takes, rests, np.random.default_rng(0))
    counted = tally(find_spots(clip, judge), shown, set(episode.references))
    assert counted.precision.percent >= 75 and counted.recall.percent >= 50


@pytest.mark.parametrize("rests", [True, False])
def test_each_showing_is_listed_once_where_it_is_and_other_signs_are_not(data, two_words, rests):
    clip, shown = recording(data, [DRINK, MOTHER, BOOK, DRINK], rests)
    spots, wanted = find_spots(clip, two_words), [showing for showing in shown if showing.gloss != "mother"]
    assert [spot.gloss for spot in spots] == ["drink", "book", "drink"]
    for spot, showing in zip(spots, wanted, strict=True):
        assert showing.start - 0.4 < spot.start < spot.end < showing.end + 0.4


def test_hands_may_rest_on_a_desk(data, two_words):
    clip, _ = recording(data, [DRINK, BOOK, DRINK], change=lambda clip: resting_at(clip, 1.0))
    assert glosses(clip, two_words) == ["drink", "book", "drink"]


@pytest.mark.parametrize("fps", [10, 60])
def test_the_frame_rate_does_not_matter(data, two_words, fps):
    assert glosses(at_fps(recording(data, [BOOK, DRINK])[0], fps), two_words) == ["book", "drink"]


def test_the_signer_may_move_and_change_hands(data, two_words):
    clip, shown = recording(data, [DRINK, BOOK, BOOK, DRINK])
    later = clip.times > (shown[1].end + shown[2].start) / 2
    hands, body = clip.hands.copy(), clip.body.copy()
    hands[later], body[later] = (part * (-0.5, 0.5, 0.5) + (1.3, 0.4, 0) for part in (hands[later, ::-1], body[later]))
    assert glosses(replace(clip, hands=hands, body=body), two_words) == ["drink", "book", "book", "drink"]


def test_nothing_is_found_without_hands_a_body_or_frames(data, two_words):
    clip = take(data, BOOK)
    for empty in (replace(clip, hands=clip.hands * np.nan), replace(clip, body=clip.body * np.nan), clip[20:21]):
        assert find_spots(empty, two_words) == []


def test_work_grows_no_faster_than_the_recording(data):
    def frames_looked_at(repeats):
        clip, _ = recording(data, [BOOK, DRINK] * repeats, rests=False)
        return sum(len(stretch.signing) for stretch in stretches(without_resting_hands(clip)))

    assert frames_looked_at(12) < 2.3 * frames_looked_at(6)
