"""The part of WLASL's `train` split that is kept from the networks, to choose weights and thresholds on."""

import zlib
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from research.datasets import Clip, by_sign, train_split
from tutor.evaluation.episodes import Attempt, Episode

VALIDATION_SIGNERS = frozenset({"0", "6", "32", "39", "45", "90"})
"""They made every attempt in `near-misses-validation`."""


def is_validation_sign(clip: Clip) -> bool:
    return zlib.crc32(clip.family.encode()) % 12 == 0


def is_validation(clip: Clip) -> bool:
    return clip.signer in VALIDATION_SIGNERS or is_validation_sign(clip)


def train_without_validation(data: Path) -> list[Clip]:
    """The clips that networks learn from."""
    return [clip for clip in train_split(data) if not is_validation(clip)]


def new_sign_episodes(train: Iterable[Clip], examples: int, episodes: int) -> list[Episode]:
    """Like `new-signs-*`: up to 100 signs that no network has seen."""
    rng = np.random.default_rng(examples)
    signs = by_sign(clip for clip in train if is_validation_sign(clip))
    usable = [clips for clips in signs.values() if len({clip.signer for clip in clips}) > max(examples, 2)]
    made = []
    for _ in range(episodes):
        references, attempts = {}, []
        for clips in _one_per_family(usable, rng)[:100]:
            signers = set(rng.permutation(sorted({clip.signer for clip in clips}))[:examples])
            references[clips[0].gloss] = list({c.signer: c.example for c in clips if c.signer in signers}.values())
            attempts += [Attempt(clip.gloss, clip.example) for clip in clips if clip.signer not in signers]
        made.append(Episode(references, attempts))
    return made


def new_signer_episodes(train: Iterable[Clip]) -> list[Episode]:
    """Like `new-signers-250`: signs that the networks know, made by signers whom they do not."""
    signs = by_sign(clip for clip in train if not is_validation_sign(clip))
    usable = [clips for clips in signs.values() if 3 <= sum(not is_validation(clip) for clip in clips) < len(clips)]
    chosen = _one_per_family(usable, np.random.default_rng(0))
    return [
        Episode(
            {clips[0].gloss: [clip.example for clip in clips if not is_validation(clip)] for clips in part},
            [Attempt(clip.gloss, clip.example) for clips in part for clip in clips if is_validation(clip)],
        )
        for part in (chosen[:250], chosen[250:500])
    ]


def _one_per_family(signs: list[list[Clip]], rng: np.random.Generator) -> list[list[Clip]]:
    shuffled = [signs[index] for index in rng.permutation(len(signs))]
    return list({clips[0].family: clips for clips in shuffled}.values())
