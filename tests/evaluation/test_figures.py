import pytest

from research.evaluation.protocols import read_protocol
from research.validation import is_validation, new_sign_episodes, new_signer_episodes
from tests.takes import wlasl
from tutor.evaluation.episodes import Attempt, cross_validation
from tutor.evaluation.figures import Figures, Rate
from tutor.evaluation.run import Outcome
from tutor.model.feedback import Parameter, Verdict


def test_figures_of_a_case_worked_by_hand():
    figures = Figures.of(
        [
            Outcome(Attempt("a", None), Verdict.CORRECT, {"all": ["a", "b"]}, others_offered=1),
            Outcome(Attempt("a", None), Verdict.WRONG, {"all": ["b", "a"]}, others_offered=1, others_passed=1),
            Outcome(Attempt("b", None), Verdict.CORRECT, {"all": ["b", "a"]}, others_offered=1),
            Outcome(Attempt("b", None), Verdict.NOT_SEEN, others_offered=1),
            Outcome(Attempt("a", None, "location"), Verdict.CLOSE, {"all": ["a"]}, Parameter.LOCATION),
        ]
    )
    ranking = figures.rankings["all"]
    assert (ranking.top1, ranking.top3) == (Rate(2, 4), Rate(3, 4))
    assert (ranking.precision, ranking.recall, ranking.f1) == pytest.approx((75, 50, 100 * (2 / 3 + 1 / 2) / 2))
    assert (figures.others_accepted, figures.first_hint_right) == (Rate(1, 4), Rate(1, 1))
    assert Rate(50, 100).interval == pytest.approx((40.4, 59.6), abs=0.05)


def test_cross_validation_judges_each_clip_once_and_never_against_itself():
    examples = {"one": [object()], "two": [object(), object()], "seven": [object() for _ in range(7)]}
    episodes = cross_validation(examples)
    judged = [attempt.clip for episode in episodes for attempt in episode.attempts]
    assert sorted(map(id, judged)) == sorted(map(id, examples["two"] + examples["seven"]))
    for episode in episodes:
        assert all(episode.references.values())
        assert not any(attempt.clip in episode.references[attempt.expected] for attempt in episode.attempts)


def test_calibration_uses_only_attempts_from_train_that_the_encoder_never_saw(data):
    clips = wlasl(data)
    train = [clip for clip in clips.values() if clip.split == "train"]
    episodes = [
        *new_sign_episodes(train, 1, 2),
        *new_signer_episodes(train),
        *read_protocol(data, "near-misses-validation"),
    ]
    attempts = [clips[attempt.clip.name] for episode in episodes for attempt in episode.attempts]
    assert len(attempts) > 1500
    assert all(clip.split == "train" and is_validation(clip) for clip in attempts)
