"""Hands found and right attempts accepted, for each test signer: as filmed, in dim light, and left-handed."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from research.datasets import read_wlasl
from research.evaluation.protocols import track_frames
from tutor.evaluation.conditions import dimmed, in_a_mirror, left_handed
from tutor.evaluation.episodes import Episode
from tutor.evaluation.figures import Rate
from tutor.evaluation.markdown import table
from tutor.evaluation.run import judge_for
from tutor.model.body_frame import BodyFrame
from tutor.model.feedback import Verdict
from tutor.model.geometry import length, palm_centres
from tutor.model.landmarks import Landmarks
from tutor.progress import Progress, counted
from tutor.tracking.trackers import create_tracker
from tutor.video.reader import read_frames

_HEADING = "## Fairness (percent of hands found / of right attempts called correct; dim and left-handed are synthetic)"
_CONDITIONS = "As filmed", "Dim", "Left-handed"

# Shoulder widths.
_RAISED, _SAME_PLACE = 1.0, 0.25


@dataclass(frozen=True)
class _Trial:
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
    """`episode` is of WLASL's videos. Each is altered and tracked again."""
    rows, judge, trials = read_wlasl(data), judge_for(episode, engine), []
    with closing(create_tracker(tracker, face=judge.needs_face)) as following:
        for attempt in counted(episode.attempts, progress):
            row, frames = rows[attempt.clip.name], list(read_frames(data / "wlasl-videos" / f"{attempt.clip.name}.mp4"))
            truth = replace(row.landmarks, frame_wh=frames[0].wh)
            clips = attempt.clip.landmarks, *(track_frames(following, alter(frames)) for alter in (dimmed, in_a_mirror))
            for condition, clip, wanted in zip(_CONDITIONS, clips, (truth, truth, left_handed(truth)), strict=True):
                verdict = attempt.expected in episode.places and judge.judge(clip, attempt.expected).verdict
                trials.append(_Trial(row.signer, condition, hands_found(clip, wanted), verdict == Verdict.CORRECT))
    return f"{_HEADING}\n\n{table(('Signer', 'Attempts', *_CONDITIONS), _rows(trials))}\n"


def _rows(trials: list[_Trial]) -> Iterator[list[object]]:
    signers = sorted({trial.signer for trial in trials}, key=int)
    for name, group in ({s: [t for t in trials if t.signer == s] for s in signers} | {"All": trials}).items():
        under = [[trial for trial in group if trial.condition == condition] for condition in _CONDITIONS]
        cells = (f"{pooled(t.hands for t in own).percent:.1f} / {Rate.of(t.accepted for t in own)}" for own in under)
        yield [name, len(under[0]), *cells]
