"""Hands found and right attempts accepted, for each test signer: as filmed, in dim light, and left-handed."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from research.datasets import read_clips
from tutor.assessment.judge import Judge
from tutor.evaluation.conditions import dimmed, in_a_mirror, left_handed
from tutor.evaluation.episodes import Attempt, Episode
from tutor.evaluation.figures import Rate
from tutor.evaluation.run import judge_for
from tutor.evaluation.tables import table
from tutor.model.body_frame import BodyFrame
from tutor.model.feedback import Verdict
from tutor.model.geometry import length, palm_centres
from tutor.model.landmarks import Landmarks
from tutor.progress import Progress
from tutor.tracking.trackers import create_tracker
from tutor.video.frame import Frame
from tutor.video.reader import read_frames

AS_FILMED, DIM, LEFT_HANDED = "As filmed", "Dim", "Left-handed"
_FILTERS: dict[str, Callable[[Iterable[Frame]], Iterable[Frame]]] = {DIM: dimmed, LEFT_HANDED: in_a_mirror}

# Shoulder widths.
_RAISED, _SAME_PLACE = 1.0, 0.25


@dataclass(frozen=True)
class Trial:
    signer: str
    condition: str
    hands: Rate
    accepted: bool


def hands_found(clip: Landmarks, truth: Landmarks) -> Rate:
    """Of the raised hands in each frame of `truth`, those that `clip` has in the same place, on either side."""
    frame = BodyFrame.of(truth.body)
    if frame is None:
        return Rate(0, 0)
    same_frames = np.linspace(0, len(clip) - 1, len(truth)).round().astype(int)
    seen, wanted = (palm_centres(frame.to_body(hands)) for hands in (clip.hands[same_frames], truth.hands))
    is_found = (length(wanted[:, :, None] - seen[:, None]) < _SAME_PLACE).any(axis=2)
    return Rate.of(is_found[wanted[..., 1] < _RAISED].tolist())


def pooled(rates: Iterable[Rate]) -> Rate:
    listed = list(rates)
    return Rate(sum(rate.count for rate in listed), sum(rate.total for rate in listed))


def fairness_report(data: Path, episode: Episode, engine: str, tracker: str, progress: Progress) -> str:
    """`episode` is of WLASL's videos."""
    trials = []
    for done, made in enumerate(run_trials(data, episode, judge_for(episode, engine), tracker), 1):
        trials += made
        progress(done, len(episode.attempts))
    heading = (
        "## Fairness (percent of hands found / of right attempts called correct; dim and left-handed are synthetic)"
    )
    return f"{heading}\n\n{fairness_table(trials)}\n"


def run_trials(data: Path, episode: Episode, judge: Judge, tracker_name: str) -> Iterator[list[Trial]]:
    """Each attempt under every condition. Its video is altered and tracked again."""
    rows = read_clips(data / "wlasl-hands")
    with closing(create_tracker(tracker_name, face=judge.needs_face)) as tracker:
        for attempt in episode.attempts:
            row, clips = rows[attempt.clip.name], {AS_FILMED: attempt.clip.landmarks}
            frames = list(read_frames(data / "wlasl-videos" / f"{row.name}.mp4"))
            for condition, alter in _FILTERS.items():
                tracker.reset()
                clips[condition] = Landmarks.from_observations([tracker.track(frame) for frame in alter(frames)])
            truth = replace(row.landmarks, frame_wh=frames[0].wh)
            yield [
                Trial(
                    row.signer,
                    condition,
                    hands_found(clip, left_handed(truth) if condition == LEFT_HANDED else truth),
                    _is_accepted(judge, episode, attempt, clip),
                )
                for condition, clip in clips.items()
            ]


def fairness_table(trials: Sequence[Trial]) -> str:
    groups = {
        signer: [t for t in trials if t.signer == signer] for signer in sorted({t.signer for t in trials}, key=int)
    }
    conditions = AS_FILMED, *_FILTERS
    rows = (
        [name, str(len(group) // len(conditions)), *(_cell([t for t in group if t.condition == c]) for c in conditions)]
        for name, group in (groups | {"All": list(trials)}).items()
    )
    return table(("Signer", "Attempts", *conditions), rows)


def _is_accepted(judge: Judge, episode: Episode, attempt: Attempt, clip: Landmarks) -> bool:
    return attempt.expected in episode.places and judge.judge(clip, attempt.expected).verdict == Verdict.CORRECT


def _cell(trials: Sequence[Trial]) -> str:
    hands, accepted = pooled(trial.hands for trial in trials), Rate.of(trial.accepted for trial in trials)
    return "{:.1f} / {:.1f} ({:.0f} to {:.0f})".format(hands.percent, accepted.percent, *accepted.interval)
