"""Verdicts in synthetic classroom scenes: python -m benchmarks.classroom ../shared

The clips are the held-out signers' videos of the starter's words. `field/scenes` makes the scenes, and needs ffmpeg.
"""

import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np

from research.datasets import read_wlasl
from tutor.assessment.judge import Judge
from tutor.evaluation.markdown import table
from tutor.lexicon.pack import read_lexicon
from tutor.model.feedback import Verdict
from tutor.model.landmarks import Landmarks
from tutor.tracking.clips import load_clips

SCENES = ("bystander", "projector", "backlit", "slow-shutter", "frozen")


def main(shared: Path) -> None:
    judge, rng = Judge(read_lexicon()), np.random.default_rng(0)
    glosses = [sign.gloss for sign in judge.words.lexicon.signs]
    videos = {path.stem: path for path in (shared / "data" / "wlasl-videos").glob("*.mp4")}
    clips = read_wlasl(shared / "data").values()
    clips = [clip for clip in clips if clip.split == "new-signer" and clip.name in videos and clip.gloss in glosses]
    others = [rng.choice([gloss for gloss in glosses if gloss != clip.gloss]) for clip in clips]

    def verdicts(paths: list[Path]) -> list[tuple[Verdict, Verdict]]:
        """Each clip as its own sign, and as another."""
        tracked = [seen for seen in load_clips(paths) if isinstance(seen, Landmarks)]
        return [
            (judge.judge(seen, clip.gloss).verdict, judge.judge(seen, str(other)).verdict)
            for seen, clip, other in zip(tracked, clips, others, strict=True)
        ]

    filmed = verdicts([videos[clip.name] for clip in clips])
    rows = [_row("As filmed, every clip", filmed)]
    with tempfile.TemporaryDirectory() as folder:
        for clip in clips:
            beside = rng.choice([other.name for other in clips if other.signer != clip.signer])
            command = ["bash", shared / "field" / "scenes", videos[clip.name], videos[beside], Path(folder, clip.name)]
            subprocess.run(command, check=True)
        for scene in SCENES:
            judged = verdicts([Path(folder, clip.name, f"{scene}.mp4") for clip in clips])
            rows.append(_row(scene, [now for now, was in zip(judged, filmed, strict=True) if was[0] == "correct"]))
    print(table(["Scene", "Clips", *Verdict, "As another sign: " + " / ".join(Verdict)], rows))


def _row(name: str, judged: list[tuple[Verdict, Verdict]]) -> list[str]:
    own, other = map(Counter, zip(*judged, strict=True))
    return [name, str(len(judged)), *(str(own[v]) for v in Verdict), " / ".join(str(other[v]) for v in Verdict)]


if __name__ == "__main__":
    main(Path(sys.argv[1]))
