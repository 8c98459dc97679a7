from dataclasses import replace

import numpy as np
import pytest

from research.evaluation.keypoints import rows
from tests.takes import BOOK, DRINK, lexicon_of, take
from tutor.assessment.judge import Judge
from tutor.engines.keypoints.trajectories import from_head, key_frames, normalised
from tutor.model.feedback import Parameter
from tutor.model.lexicon import Example, Lexicon, Sign
from tutor.signing.extract import extract_signing
from tutor.tracking.clips import load_clip


def test_one_example_a_sign_is_enough_for_both_classifiers(episode):
    top1 = {(frames, classifier): float(first.split()[0]) for frames, classifier, first, _ in rows(episode)}
    assert len(top1) == 4
    assert min(top1.values()) > 30 and top1["removed", "SVM"] > 45


def test_a_path_is_freed_of_place_and_size_but_keeps_its_shape():
    path = np.array([[1 + 1j, 5 + 1j, 5 + 3j]])
    np.testing.assert_allclose(normalised(path), [[0.25j, 1 + 0.25j, 1 + 0.75j]])
    np.testing.assert_allclose(normalised(3 * path - 7j), normalised(path))
    assert np.abs(normalised(path / 1000) - (0.5 + 0.5j)).max() < 0.02


def test_frames_that_tell_nothing_new_are_removed():
    points = np.array([0, 0, 0.001, 0.1, 0.1, 0.2, 0.2, 0.2], complex)[:, None, None] * np.ones((2, 8))
    points[:, 1] = np.nan
    assert key_frames(points) == [0, 3, 5, 7]


def test_removing_them_undoes_a_hesitation(data):
    signing = extract_signing(take(data, DRINK))
    frames = np.sort(np.append(np.arange(len(signing)), np.full(len(signing), len(signing) // 4)))
    halting = replace(signing, times=np.arange(len(frames)) / 30, hands=signing.hands[frames])
    removed, kept = (np.nanmean(np.abs(from_head(halting, r) - from_head(signing, r))) for r in (True, False))
    assert removed < kept / 2


@pytest.mark.parametrize("signs", [{"book": [BOOK]}, {"book": [BOOK], "drink": [DRINK]}])
def test_the_smallest_lexicons_rank(data, signs):
    assert Judge(lexicon_of(data, signs), "keypoints").judge(take(data, "07070")).top[0].gloss == "book"


def test_from_pixels_to_feedback_without_a_hint_about_what_was_not_seen(video):
    clips = {name: load_clip(video(name), "skin") for name in ("22952", "22954", "62964")}
    lexicon = Lexicon("skin", tuple(Sign(name, (Example.of(name, clips[name]),)) for name in ("22952", "62964")))
    judge = Judge(lexicon, "keypoints")
    assert judge.judge(clips["22954"]).top[0].gloss == "22952"
    wrong = judge.judge(clips["22954"], "62964")
    assert wrong.verdict != "correct"
    assert wrong.hints and not {hint.parameter for hint in wrong.hints} & {Parameter.HANDSHAPE, Parameter.ORIENTATION}
