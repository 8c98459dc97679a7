import pytest

from tutor.evaluation.episodes import Attempt, cross_validation
from tutor.evaluation.figures import Figures, Rate
from tutor.evaluation.run import Outcome
from tutor.model.feedback import Verdict


def test_figures_of_a_case_worked_by_hand():
    figures = Figures.of(
        [
            Outcome(Attempt("a", None), Verdict.CORRECT, {"all": ["a", "b"]}, others_offered=1),
            Outcome(Attempt("a", None), Verdict.WRONG, {"all": ["b", "a"]}, others_offered=1, others_passed=1),
            Outcome(Attempt("b", None), Verdict.CORRECT, {"all": ["b", "a"]}, others_offered=1),
            Outcome(Attempt("b", None), Verdict.NOT_SEEN, others_offered=1),
            Outcome(Attempt("a", None, "location"), Verdict.CLOSE, {"all": ["a"]}),
        ]
    )
    ranking = figures.rankings["all"]
    assert (ranking.top1, ranking.top3) == (Rate(2, 4), Rate(3, 4))
    assert (ranking.precision, ranking.recall, ranking.f1) == pytest.approx((75, 50, 100 * (2 / 3 + 1 / 2) / 2))
    assert (figures.others_accepted, figures.near_misses_accepted) == (Rate(1, 4), Rate(0, 1))
    assert str(Rate(50, 100)) == "50.0 (40.4 to 59.6)"


def test_cross_validation_judges_each_clip_once_and_never_against_itself():
    examples = {"one": [object()], "two": [object(), object()], "seven": [object() for _ in range(7)]}
    episodes = cross_validation(examples)
    judged = [attempt.clip for episode in episodes for attempt in episode.attempts]
    assert sorted(map(id, judged)) == sorted(map(id, examples["two"] + examples["seven"]))
    for episode in episodes:
        assert all(episode.references.values())
        assert not any(attempt.clip in episode.references[attempt.expected] for attempt in episode.attempts)
