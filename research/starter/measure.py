"""Measures the starter lexicon on signers who had no part in it."""

from collections.abc import Collection, Mapping

from research.datasets import Clip
from tutor.engines.engine import ALL
from tutor.evaluation.episodes import Attempt, Episode
from tutor.evaluation.figures import Figures
from tutor.evaluation.run import run_episodes
from tutor.model.lexicon import Lexicon
from tutor.progress import Progress, no_progress


def measure_starter(
    lexicon: Lexicon,
    clips: Mapping[str, Clip],
    signers: Collection[str],
    engine: str = ALL,
    progress: Progress = no_progress,
) -> Figures:
    """Judge every clip that `signers` made of the lexicon's words. A variant that it lacks counts as a miss."""
    references = {sign.gloss: sign.examples for sign in lexicon.signs}
    attempts = [Attempt(c.gloss, c.example) for c in clips.values() if c.signer in signers and c.gloss in references]
    episode = Episode(references, attempts, {clip.gloss: clip.family for clip in clips.values()})
    return Figures.of(run_episodes([episode], engine, progress=progress))
