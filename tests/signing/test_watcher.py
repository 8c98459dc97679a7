from dataclasses import replace

import numpy as np
import pytest

from tests.takes import BOOK, DRINK, observations, padded, resting_at, take
from tutor.evaluation import conditions
from tutor.model.landmarks import RIGHT
from tutor.signing.extract import extract_signing
from tutor.signing.watcher import SignWatcher


def watch(clip):
    watcher = SignWatcher()
    return [sign for observation in observations(clip) if (sign := watcher.push(observation))]


def frames_of(clip, frames):
    return replace(clip[np.asarray(frames)], times=np.arange(len(frames)) / 30)


def top_frame(clip):
    return int(np.nanargmin(clip.hands[:, RIGHT, 0, 1]))


@pytest.mark.parametrize("name", [DRINK, BOOK])
@pytest.mark.parametrize("rest", [None, 0.85, 1.3], ids=["out of the picture", "on a desk", "in the lap"])
def test_one_sign_is_handed_over_within_400_ms_of_its_end(data, name, rest):
    clip = padded(take(data, name), 45, 90)
    clip = resting_at(clip, rest) if rest else clip
    (sign,) = watch(clip)
    whole = extract_signing(clip)
    assert extract_signing(sign).times[[0, -1]] == pytest.approx(whole.times[[0, -1]], abs=0.1)
    assert sign.times[-1] - whole.times[-1] <= 0.401


def test_two_signs_with_a_pause_are_two(data):
    assert len(watch(conditions.shown_twice(padded(take(data, BOOK), 10, 20), None))) == 2


def test_a_hold_of_a_second_does_not_cut_a_sign(data):
    clip = padded(take(data, DRINK), 10, 40)
    top = top_frame(clip)
    holding = frames_of(clip, [*range(top), *[top] * 15, *range(top, len(clip))])
    (sign,) = watch(holding)
    assert extract_signing(sign).duration == pytest.approx(extract_signing(holding).duration)


def test_lost_tracking_in_mid_air_does_not_cut_a_sign(data):
    clip = padded(take(data, DRINK), 10, 40)
    hands = clip.hands.copy()
    hands[top_frame(clip) - 6 : top_frame(clip) + 6] = np.nan
    assert len(watch(replace(clip, hands=hands))) == 1


def test_a_hand_that_stays_up_is_judged_once_and_lowering_it_is_no_sign(data):
    clip = padded(take(data, DRINK), 10, 40)
    top = top_frame(clip)
    (sign,) = watch(frames_of(clip, [*range(top), *[top] * 200, *range(top, len(clip))]))
    assert sign.times[-1] < top / 30 + 2.5


def test_putting_the_hands_on_the_desk_is_no_sign(data):
    desk = padded(resting_at(take(data, DRINK), 0.85)[:1], 0, 150)
    hands = desk.hands.copy()
    hands[:40] = np.nan
    hands[40:50, ..., 1] += np.linspace(0.15, 0, 10)[:, None, None]
    assert watch(replace(desk, hands=hands)) == []


def test_a_sign_under_way_is_handed_over_when_the_stream_ends(data):
    clip = take(data, DRINK)
    watcher = SignWatcher()
    assert not any(watcher.push(observation) for observation in observations(clip[: top_frame(clip) + 8]))
    assert extract_signing(watcher.flush()).duration > 0.2
