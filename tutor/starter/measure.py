"""Measures the starter lexicon on signers who had no part in it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from tutor.assessment.feedback import Verdict
from tutor.assessment.judge import Judge
from tutor.engines.engine import ALL, Progress, unwatched
from tutor.evaluation.datasets import Clip
from tutor.lexicon.lexicon import Lexicon
from tutor.starter.tables import Form, held_out_signers, read_forms, read_wlasl

OTHER_WORDS = 5


@dataclass(frozen=True)
class Count:
    hits: int
    total: int

    @property
    def share(self) -> float:
        return self.hits / self.total if self.total else float("nan")

    def __str__(self) -> str:
        return f"{self.share:.1%} ({self.hits}/{self.total})"


@dataclass(frozen=True)
class Figures:
    """An attempt that was not seen counts as a miss. Only the verdict `correct` counts as accepted."""

    top_one: Count
    right_accepted: Count
    others_accepted: Count
    """Each attempt offered as `OTHER_WORDS` words drawn at random from outside its family."""


@dataclass(frozen=True)
class StarterFigures:
    taught: Figures
    """Attempts whose WLASL variant label is on a clip of one of the word's forms."""
    every: Figures
    """Every clip of the words, so that a variant which the starter does not teach counts against it."""


@dataclass(frozen=True)
class _Outcome:
    first: bool
    accepted: bool
    others_accepted: list[bool]


def measure_starter(data: Path, lexicon: Lexicon, engine: str = ALL, progress: Progress = unwatched) -> StarterFigures:
    """Judge every clip that the held-out signers made of the lexicon's words."""
    clips = read_wlasl(data)
    held_out = held_out_signers(clips)
    attempts = [clip for clip in clips.values() if clip.signer in held_out]
    return measure(Judge(lexicon, engine), attempts, read_forms(clips), progress)


def measure(
    judge: Judge,
    clips: Iterable[Clip],
    forms: Mapping[str, Sequence[Form]],
    progress: Progress = unwatched,
) -> StarterFigures:
    """The figures over those of `clips` whose gloss is in the judge's lexicon."""
    families = {sign.gloss: forms[sign.gloss][0][0].family for sign in judge.lexicon.signs}
    taught = {clip.sign for gloss in families for form in forms[gloss] for clip in form}
    attempts = [clip for clip in clips if clip.gloss in families]
    rng = np.random.default_rng(0)
    outcomes = []
    for clip in attempts:
        others = [gloss for gloss, family in families.items() if family != clip.family]
        landmarks = clip.landmarks
        feedback = judge.judge(landmarks, clip.gloss)
        offered = [judge.judge(landmarks, others[i]) for i in rng.permutation(len(others))[:OTHER_WORDS]]
        outcomes.append(
            _Outcome(
                first=feedback.rank == 1,
                accepted=feedback.verdict == Verdict.CORRECT,
                others_accepted=[other.verdict == Verdict.CORRECT for other in offered],
            )
        )
        progress(len(outcomes), len(attempts))
    of_taught = [outcome for clip, outcome in zip(attempts, outcomes, strict=True) if clip.sign in taught]
    return StarterFigures(taught=_figures(of_taught), every=_figures(outcomes))


def _figures(outcomes: Sequence[_Outcome]) -> Figures:
    return Figures(
        top_one=_count([outcome.first for outcome in outcomes]),
        right_accepted=_count([outcome.accepted for outcome in outcomes]),
        others_accepted=_count([passed for outcome in outcomes for passed in outcome.others_accepted]),
    )


def _count(passed: Collection[bool]) -> Count:
    return Count(sum(passed), len(passed))
