"""How often the head marks are found on real faces: python -m benchmarks.head DATA TRACKED [train]

TRACKED holds the .pose files of wlasl-videos, with faces. The clips of `train`, on which limits are set, are left out
unless they alone are asked for.
"""

import sys
from collections import Counter, defaultdict
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from scipy.spatial.transform import Rotation

from research.datasets import train_split
from tutor.evaluation.markdown import table
from tutor.head.motion import LOWER_LIDS, UPPER_LIDS
from tutor.head.movements import marks_made
from tutor.model.landmarks import Array, Landmarks
from tutor.model.lexicon import Mark
from tutor.signing.extract import extract_signing
from tutor.signing.unseen import NotSeenError
from tutor.tracking.pose_file import read_pose

# Model-labelled, from one frame at rest and one of the sign. Clips with high brow readings were oversampled.
_BROWS = {
    "raised": "03003 07392 09954 23769 30833 34738 69396",
    "not raised": "05230 06360 07070 09851 11767 13158 13636 14625 17085 20980 28108 41026 49596 51221 62159 "
    "62246 63666 63806 64281 65084 65085 65731 66640 66798 69213 69298 69307 69422 69533 69546",
}


def swinging(clip: Landmarks, axis: str, degrees: float, start: float, seconds: float, swings: float) -> Landmarks:
    """Synthetic: the mesh is turned and turned back `swings` times, about "x" for a nod or "y" for a shake."""
    progress = np.clip((clip.times - start) / seconds, 0, 1)
    wave = np.sin(2 * np.pi * swings * progress) if axis == "y" else np.sin(np.pi * swings * progress) ** 2
    return _turned(clip, axis, degrees * wave)


def glancing(clip: Landmarks, degrees: float, start: float, stay: float, lids: float = 1) -> Landmarks:
    """Synthetic: the mesh turns down in 0.2 s, stays, and turns back. The eyes close to `lids` of their opening."""
    assert clip.face is not None
    down = np.sin(np.pi / 2 * np.interp(clip.times - start, np.cumsum([0, 0.2, stay, 0.2]), [0, 1, 1, 0])) ** 2
    face = clip.face.copy()
    face[:, UPPER_LIDS] += (face[:, LOWER_LIDS] - face[:, UPPER_LIDS]) * (1 - lids) * down[:, None, None]
    return _turned(replace(clip, face=face), "x", degrees * down)


def _turned(clip: Landmarks, axis: str, degrees: Array) -> Landmarks:
    assert clip.face is not None
    turns = Rotation.from_euler(axis, degrees[:, None], degrees=True).as_matrix()
    centres = clip.face.mean(axis=1, keepdims=True)
    return replace(clip, face=(centres + (clip.face - centres) @ turns.swapaxes(1, 2)).astype(np.float32))


_ADDED = {
    "two shakes of 8 degrees each way": partial(swinging, axis="y", degrees=8, seconds=0.8, swings=2),
    "two shakes of 4 degrees each way": partial(swinging, axis="y", degrees=4, seconds=0.8, swings=2),
    "a nod of 15 degrees": partial(swinging, axis="x", degrees=15, seconds=0.8, swings=1),
    "a nod of 8 degrees": partial(swinging, axis="x", degrees=8, seconds=0.8, swings=1),
    "a slow nod of 12 degrees": partial(swinging, axis="x", degrees=12, seconds=1.1, swings=1),
    "a quick nod of 12 degrees": partial(swinging, axis="x", degrees=12, seconds=0.4, swings=1),
    "two nods of 12 degrees": partial(swinging, axis="x", degrees=12, seconds=0.8, swings=2),
    "a glance aside of 25 degrees": partial(swinging, axis="y", degrees=25, seconds=0.8, swings=0.5),
    "a glance down of 20 degrees for 0.4 s, lids still": partial(glancing, degrees=20, stay=0.4),
    "a glance down of 20 degrees for 0.2 s, lids still": partial(glancing, degrees=20, stay=0.2),
    "a glance down of 20 degrees for 0.1 s, lids a third shut": partial(glancing, degrees=20, stay=0.1, lids=2 / 3),
}


def main(data: Path, tracked: Path, train: bool) -> None:
    in_train = {clip.name for clip in train_split(data)}
    outcomes = defaultdict(list)
    for path in sorted(path for path in tracked.glob("*.pose") if (path.stem in in_train) == train):
        clip = read_pose(path)
        try:
            signing = extract_signing(clip)
        except NotSeenError:
            continue
        made = marks_made(clip, signing)
        outcomes["As filmed"].append(made)
        for label in (label for label, names in _BROWS.items() if path.stem in names.split()):
            outcomes[f"Model-labelled: brows {label}"].append(made)
        for name, move in _ADDED.items():
            moved = move(clip, start=signing.times.mean() - 0.4)
            outcomes[f"Synthetic: {name}"].append(marks_made(moved, signing))
    rows = []
    for name, all_made in sorted(outcomes.items()):
        counts = [Counter(made[mark] for made in all_made) for mark in Mark]
        rows.append((name, len(all_made), *(f"{c[True]} / {c[False]} / {c[None]}" for c in counts)))
    print(table(("Clips", "Count", *Mark), rows))
    print("\nEach cell is found / missing / not seen.")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:3]), train=sys.argv[3:] == ["train"])
