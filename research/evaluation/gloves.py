"""The glove trackers' figures: `python -m research gloves`."""

import zlib
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import typer

from research.datasets import read_rows
from research.evaluation.painting import painted
from research.evaluation.protocols import FROM_PIXELS, read_protocol, track_frames
from research.options import DEFAULT_DATA, DataOption, TrackedOption, TrackerOption
from tutor.console import out
from tutor.evaluation.episodes import Attempt, Episode
from tutor.evaluation.figures import Figures
from tutor.evaluation.run import run_episodes
from tutor.model.body_frame import BodyFrame
from tutor.model.geometry import length, palm_centres
from tutor.model.landmarks import Array, Landmarks
from tutor.model.lexicon import Example
from tutor.tracking.gloves.palette import EIGHT_COLOURS, GLOVES, Palette
from tutor.tracking.trackers import Tracker, create_tracker
from tutor.video.reader import read_frames

PLAIN_COLOURS = (
    (40, 90, 200),
    (235, 210, 40),
    (200, 30, 35),
    (40, 160, 70),
    (120, 60, 170),
    (240, 90, 160),
    (140, 185, 230),
    (235, 235, 235),
)
"""Blue, yellow, red, green, purple, pink, light blue and white."""
_LSA64_GLOVES = (((155, 140, 50), (180, 255, 255)), ((45, 120, 80), (71, 255, 255)))
"""Pink and green as OpenCV's HSV ranges. They say where a glove is without asking the tracker."""
_SHOWN_SHARE = 0.002
_ON_THE_GLOVE = 0.08
"""Frame heights: about half of LSA64's hands."""
_SAME_HAND = 0.2
_PAPERS_SIGNS = 35

app = typer.Typer(help="Measure the glove trackers, on real gloves and on painted ones.", no_args_is_help=True)


@app.command()
def lsa64(data: DataOption = DEFAULT_DATA, tracker: TrackerOption = GLOVES) -> None:
    """Real plain gloves: how many are found, and signer 9's clips among signer 1's signs."""
    folder, attempts, hits = data / "lsa64-gloves", [], []
    references: dict[str, list[Example]] = {}
    with closing(create_tracker(tracker)) as following:
        for row in read_rows(folder / "clips.csv"):
            clip, on_gloves = track_lsa64(following, folder / f"{row['clip']}.mp4")
            hits += on_gloves
            if row["signer"] == "1":
                references.setdefault(row["gloss"], []).append(Example.of(row["clip"], clip))
            elif row["signer"]:
                attempts.append(Attempt(row["gloss"], Example.of(row["clip"], clip)))
    out.print(f"Gloves with landmarks: {sum(hits):,} of {len(hits):,} ({100 * np.mean(hits):.1f}%)")
    _report("Signer 9 among signer 1's signs", Episode(references, attempts))


@app.command()
def eight(data: DataOption = DEFAULT_DATA, tracked: TrackedOption = None) -> None:
    """Synthetic: eight-colour gloves painted on `videos-new-signers`, and on its 35 signs with most attempts."""
    (bare,) = read_protocol(data, FROM_PIXELS, tracked=tracked)
    few = _most_attempted(bare)
    with closing(create_tracker(EIGHT_COLOURS.tracker_name)) as tracker:
        gloved = _with_gloved_attempts(data, bare, tracker, [EIGHT_COLOURS])
        references = {
            gloss: [in_gloves(data, example, tracker, [EIGHT_COLOURS]) for example in examples]
            for gloss, examples in few.references.items()
        }
    both = replace(_most_attempted(gloved), references=references)
    _report("Synthetic, all signs, bare lexicon", gloved)
    _report("Synthetic, bare lexicon", _most_attempted(gloved))
    _report("Synthetic, bare attempts", replace(few, references=references))
    _report("Synthetic, both gloved", both)
    _report("Synthetic, both gloved, the paper's ensemble", both, "ensemble")


@app.command()
def plain(data: DataOption = DEFAULT_DATA, tracked: TrackedOption = None, tracker: TrackerOption = GLOVES) -> None:
    """Synthetic: plain gloves of many colours painted on the attempts of `videos-new-signers`. No calibration."""
    (bare,) = read_protocol(data, FROM_PIXELS, tracked=tracked)
    pairs = [Palette((left, right)) for right in PLAIN_COLOURS for left in (right, PLAIN_COLOURS[3])]
    with closing(create_tracker(tracker)) as following:
        _report("Synthetic, all signs, bare lexicon", _with_gloved_attempts(data, bare, following, pairs))


def track_lsa64(tracker: Tracker, video: Path) -> tuple[Landmarks, list[bool]]:
    """The clip and, for each glove in each frame, whether a hand was found on it."""
    tracker.reset()
    observations, hits = [], []
    for frame in read_frames(video):
        observations.append(seen := tracker.track(frame))
        hsv = cv2.cvtColor(np.ascontiguousarray(frame.rgb[::6, ::6]), cv2.COLOR_RGB2HSV)
        for low, high in _LSA64_GLOVES:
            mask = cv2.inRange(hsv, np.array(low), np.array(high)) > 0
            if mask.mean() > _SHOWN_SHARE:
                middle = np.argwhere(mask).mean(axis=0)[::-1] / len(mask)
                hits.append(bool((length(seen.hands[..., :2].mean(axis=1) - middle) < _ON_THE_GLOVE).any()))
    return Landmarks.from_observations(observations), hits


def in_gloves(data: Path, bare: Example, tracker: Tracker, palettes: Sequence[Palette]) -> Example:
    """A WLASL clip tracked again, with one of these pairs of gloves painted on."""
    rng = np.random.default_rng(zlib.crc32(bare.name.encode()))
    palette = palettes[rng.integers(len(palettes))]
    frames = painted(read_frames(data / "wlasl-videos" / f"{bare.name}.mp4"), bare.landmarks, palette, rng)
    return Example.of(bare.name, track_frames(tracker, frames))


def found_again(bare: Landmarks, gloved: Landmarks) -> Array:
    """For each hand whose palm is in the picture, whether it was found in its place and on its side."""
    frame, was = BodyFrame.of(bare.body), palm_centres(bare.hands)
    now = palm_centres(gloved.hands)[np.abs(bare.times[:, None] - gloved.times).argmin(axis=1)]
    inside = ((was > 0) & (was < (bare.aspect, 1))).all(axis=-1)
    return length(now - was)[inside] < _SAME_HAND * (frame.width if frame else 0)


def _with_gloved_attempts(data: Path, bare: Episode, tracker: Tracker, palettes: Sequence[Palette]) -> Episode:
    attempts = [replace(attempt, clip=in_gloves(data, attempt.clip, tracker, palettes)) for attempt in bare.attempts]
    hits = [found_again(a.clip.landmarks, b.clip.landmarks) for a, b in zip(bare.attempts, attempts, strict=True)]
    out.print(f"Synthetic: {100 * np.concatenate(hits).mean():.1f}% of the painted hands were found")
    return replace(bare, attempts=attempts)


def _most_attempted(episode: Episode) -> Episode:
    counts = Counter(sorted(attempt.expected for attempt in episode.attempts))
    references = {gloss: episode.references[gloss] for gloss, _ in counts.most_common(_PAPERS_SIGNS)}
    return Episode(references, [a for a in episode.attempts if a.expected in references], episode.families)


def _report(name: str, episode: Episode, engine: str = "all") -> None:
    figures = Figures.of(run_episodes([episode], engine))
    ranking = figures.rankings[engine]
    out.print(f"{name}: {len(episode.references)} signs, {len(episode.attempts)} attempts")
    out.print(f"  top-1 {ranking.top1}, top-3 {ranking.top3}")
    out.print(f"  correct {figures.right_accepted}, other signs correct {figures.others_accepted}")
