"""Lays out nine words of WLASL's videos, to train the `detr` engine on some signers and test it on others.

python -m benchmarks.nine_words FOLDER
"""

import shutil
from collections import Counter
from pathlib import Path

import typer

from research.datasets import read_wlasl
from research.options import DEFAULT_DATA, DataOption

WORDS = 9
FEWEST_TESTS = 3


def lay_out(folder: Path, data: DataOption = DEFAULT_DATA) -> None:
    """Fill FOLDER/train and FOLDER/new-signer with the best-recorded words that both have."""
    videos = {path.stem: path for path in (data / "wlasl-videos").glob("*.mp4")}
    clips = [clip for clip in read_wlasl(data).values() if clip.name in videos]
    train, test = (Counter(clip.gloss for clip in clips if clip.split == split) for split in ("train", "new-signer"))
    testable = [word for word in test if test[word] >= FEWEST_TESTS]
    words = sorted(testable, key=lambda word: (-train[word], -test[word], word))[:WORDS]
    for clip in clips:
        if clip.gloss in words:
            (folder / clip.split / clip.gloss).mkdir(parents=True, exist_ok=True)
            shutil.copyfile(videos[clip.name], folder / clip.split / clip.gloss / videos[clip.name].name)
    print(", ".join(words))


if __name__ == "__main__":
    typer.run(lay_out)
