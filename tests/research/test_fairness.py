import re
from dataclasses import replace

import numpy as np

from research.evaluation.fairness import fairness_report, hands_found
from tests.takes import BOOK, take, wlasl
from tutor.evaluation.conditions import dimmed
from tutor.evaluation.episodes import Attempt, Episode
from tutor.progress import no_progress
from tutor.video.frame import Frame


def test_only_hands_in_the_right_place_count_as_found(data):
    clip = take(data, BOOK)
    assert hands_found(clip, clip).percent == 100
    assert hands_found(replace(clip, hands=clip.hands + 0.5), clip).percent == 0
    assert 30 < hands_found(replace(clip, hands=clip.hands * [[[1]], [[np.nan]]]), clip).percent < 70


def test_a_signer_with_dark_skin_is_accepted_in_dim_light_and_left_handed(data):
    clips = wlasl(data)
    episode = Episode({"sign": [clips["22952"].example]}, [Attempt("sign", clips["22954"].example)])
    header, _, signer, everyone = fairness_report(data, episode, "all", "mediapipe", no_progress).splitlines()[2:]
    assert re.findall(r"\w[\w -]+\w", header)[2:] == ["As filmed", "Dim", "Left-handed"]
    for row in (signer, everyone):
        cells = re.findall(r"([\d.]+) / ([\d.]+)", row)
        assert len(cells) == 3 and all(float(hands) > 90 and accepted == "100.0" for hands, accepted in cells)


def test_dimming_darkens_and_adds_fresh_grain():
    frame = Frame(0, np.full((48, 64, 3), 160, np.uint8))
    first, second = dimmed([frame, frame])
    assert first.brightness < 0.3 * frame.brightness
    assert 4 < np.std(first.rgb.astype(int) - second.rgb) < 7
