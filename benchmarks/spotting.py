"""How much of what `spot` reports is right, and how much it finds, on synthetic joins of real clips.

python -m benchmarks.spotting [--validation]
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import typer

from benchmarks.joining import Shown, joined
from research.datasets import train_split
from research.evaluation.protocols import read_protocol
from research.options import DEFAULT_DATA, DataOption
from research.validation import new_sign_episodes, new_signer_episodes
from tutor.assessment.judge import Judge
from tutor.evaluation.episodes import Attempt, Episode, shows_a_sign
from tutor.evaluation.figures import Rate
from tutor.evaluation.markdown import table
from tutor.model.lexicon import Lexicon
from tutor.spotting.spotter import Spot, find_spots

_TAKES = 70
"""Of signs in the lexicon, and as many again of signs outside it."""


class Tally(NamedTuple):
    precision: Rate
    recall: Rate
    strangers_reported: Rate


def tally(spots: Sequence[Spot], shown: Sequence[Shown], known: set[str]) -> Tally:
    """A spot belongs to the showing nearest its middle. A second report of one showing is wrong."""
    starts, ends = np.array([(showing.start, showing.end) for showing in shown]).T
    reports: list[list[str]] = [[] for _ in shown]
    for spot in spots:
        middle = (spot.start + spot.end) / 2
        reports[np.maximum(starts - middle, middle - ends).argmin()].append(spot.gloss)
    paired = list(zip((showing.gloss for showing in shown), reports, strict=True))
    recall = Rate.of(gloss in reported for gloss, reported in paired if gloss in known)
    strangers = Rate.of(bool(reported) for gloss, reported in paired if gloss not in known)
    return Tally(Rate(recall.count, len(spots)), recall, strangers)


def _cases(data: Path, validation: bool) -> Iterator[tuple[str, Episode, int]]:
    if validation:
        train = train_split(data)
        yield "validation signs, one example", new_sign_episodes(train, 1, 1)[0], 25
        yield "validation signers", new_signer_episodes(train)[0], 125
    else:
        yield "`new-signs-1-example`", read_protocol(data, "new-signs-1-example")[0], 30
        yield "`new-signers-250`", read_protocol(data, "new-signers-250")[0], 125
        yield "`lsa64-1-example`", read_protocol(data, "lsa64-1-example")[0], 12


def _takes(attempts: Sequence[Attempt], known: set[str], rng: np.random.Generator) -> list[Attempt]:
    shuffled = [attempts[place] for place in rng.permutation(len(attempts)) if shows_a_sign(attempts[place].clip)]
    takes = [a for inside in (True, False) for a in [a for a in shuffled if (a.expected in known) == inside][:_TAKES]]
    return [takes[place] for place in rng.permutation(len(takes))]


def main(data: DataOption = DEFAULT_DATA, validation: bool = False) -> None:
    rows = []
    for name, episode, size in _cases(data, validation):
        rng = np.random.default_rng(0)
        signs = episode.lexicon.signs
        judge = Judge(Lexicon("spotting", tuple(signs[place] for place in rng.permutation(len(signs))[:size])))
        known = {sign.gloss for sign in judge.lexicon.signs}
        takes = [(take.expected, take.clip.landmarks) for take in _takes(episode.attempts, known, rng)]
        for rests in (True, False):
            recording, shown = joined(takes, rests, rng)
            rows.append((name, size, "yes" if rests else "no", *tally(find_spots(recording, judge), shown, known)))
    print(table(("Clips", "Signs", "Rests", "Precision", "Recall", "Other signs reported"), rows))


if __name__ == "__main__":
    typer.run(main)
