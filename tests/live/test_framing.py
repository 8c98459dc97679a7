"""On synthetic bodies."""

import numpy as np
import pytest

from tutor.live.framing import Framing, FramingGuide, framing_of
from tutor.model.landmarks import SHOULDERS, Observation


def seen(x=0.89, y=0.55, width=0.4, hand=(np.nan, np.nan), brightness=0.5, time=0.0):
    body, hands = np.full((33, 3), np.nan), np.full((2, 21, 3), np.nan)
    body[SHOULDERS] = [(x + width / 2, y, 0), (x - width / 2, y, 0)]
    hands[1, :, :2] = hand
    return Observation(time, hands, body, None, (1280, 720), brightness)


@pytest.mark.parametrize(
    ("picture", "framing"),
    [
        (seen(), Framing.GOOD),
        (seen(hand=(0.8, 1.05)), Framing.GOOD),
        (seen(brightness=0.05, hand=(0.8, 0.5)), Framing.GOOD),
        (seen(brightness=0.05), Framing.TOO_DARK),
        (seen(x=np.nan), Framing.NOBODY),
        (seen(width=0.9), Framing.TOO_CLOSE),
        (seen(width=0.1), Framing.TOO_FAR),
        (seen(y=0.2), Framing.HEAD_CUT_OFF),
        (seen(y=0.9), Framing.CHEST_CUT_OFF),
        (seen(x=0.15), Framing.OFF_CENTRE),
        (seen(hand=(-0.02, 0.5)), Framing.HANDS_CUT_OFF),
    ],
)
def test_each_fault_is_named(picture, framing):
    assert framing_of(picture) is framing


def test_one_lost_frame_changes_no_advice():
    guide = FramingGuide()
    advice = {guide.push(seen(x=np.nan if index == 40 else 0.89, time=index / 30)) for index in range(60)}
    assert advice == {Framing.GOOD}


def test_a_slow_camera_is_named():
    guide = FramingGuide()
    assert [guide.push(seen(time=index / 4)) for index in range(9)][-1] is Framing.SLOW
    assert guide.push(seen(time=60)) is Framing.GOOD
