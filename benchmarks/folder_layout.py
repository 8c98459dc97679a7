"""How often a folder of clips is read rightly as one word or as a lesson.

    python -m benchmarks.folder_layout DATA

The folders are synthetic: real WLASL `train` clips, of signs that the encoder's first networks never saw, under made-up
names. Only those networks compare them. Each folder is read alone, but for the rows that say otherwise.
"""

import random
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from unittest.mock import patch

from research.datasets import Clip, by_sign, train_split
from research.validation import is_validation_sign
from tutor.engines.embedding.encoder import shipped_encoder
from tutor.evaluation.markdown import table
from tutor.lexicon.folder import Take
from tutor.lexicon.layout import Clues, Reading, read_layout

_TRIALS = 200
_PEOPLE, _UNKNOWN = ["anna", "ben", "carla", "dev"], [f"palabra{letter}" for letter in "abcdefghij"]
_NUMBERS, _KNOWN = [str(number) for number in range(1, 11)], ["cat", "dog", "apple", "mother"]
_CASES = [
    ("One sign", "agua", _NUMBERS, 4),
    ("One sign", "water", _PEOPLE, 2),
    ("One sign", "agua", _PEOPLE, 2),
    ("One sign", "agua", _PEOPLE, 4),
    ("One sign, beside a folder with the same names", "agua", _PEOPLE, 2),
    ("Two variants", "agua", _NUMBERS, 2),
    ("Two variants", "water", _PEOPLE, 2),
    ("Two variants", "agua", _PEOPLE, 2),
    ("Two variants, beside a folder with the same names", "agua", _PEOPLE, 2),
    ("Different signs", "Pets", _KNOWN, 2),
    ("Different signs", "Mascotas", _UNKNOWN, 2),
    ("Different signs", "Mascotas", _UNKNOWN, 4),
    ("Different signs", "Mascotas", _UNKNOWN, 10),
    ("Different signs", "Números", _NUMBERS, 10),
]


def _read(folders: dict[str, Sequence[Clip]], names: list[str]) -> Reading:
    """How the first folder is read."""
    examples = {
        Take.at(Path(folder, f"{name}.mp4"), Path()): clip.example
        for folder, clips in folders.items()
        for name, clip in zip(names, clips, strict=False)
    }
    return next(iter(read_layout(list(examples), examples, Clues()).readings.values()))


def main(data: Path) -> None:
    usable = [clip for clip in train_split(data) if is_validation_sign(clip) and clip.signing]
    signs = [list({clip.signer: clip for clip in takes}.values()) for takes in by_sign(usable).values()]
    variants = [(a, b) for a in usable for b in usable if a.gloss == b.gloss and a.variant < b.variant]
    signers: dict[str, dict[str, Clip]] = {}
    for clip in usable:
        signers.setdefault(clip.signer, {})[clip.family] = clip
    lessons = [list(own.values()) for own in signers.values()]
    rng = random.Random(0)

    def draw(groups: Sequence[Sequence[Clip]], count: int) -> list[Clip]:
        return rng.sample(rng.choice([group for group in groups if len(group) >= count]), count)

    rows = []
    for kind, folder, names, count in _CASES:
        is_lesson = kind == "Different signs"
        groups: Sequence[Sequence[Clip]] = lessons if is_lesson else variants if "variants" in kind else signs
        readings = Counter(
            _read({folder: draw(groups, count), "leche": draw(signs, count) if "beside" in kind else []}, names)
            for _ in range(_TRIALS)
        )
        right, wrong = (readings[r] for r in (Reading.WORD, Reading.LESSON)[:: -1 if is_lesson else 1])
        shares = (f"{share / _TRIALS:.0%}" for share in (right, _TRIALS - right - wrong, wrong))
        rows.append((kind, f"`{folder}/{names[0]}`, {count} clips", *shares))
    print(table(("Clips", "Folder", "Right", "Asked", "Wrong"), rows))


if __name__ == "__main__":
    with patch("tutor.engines.embedding.encoder.shipped_encoder", return_value=shipped_encoder().for_validation()):
        main(Path(sys.argv[1]))
