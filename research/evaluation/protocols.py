"""The fixed evaluation lists, as episodes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from contextlib import closing
from pathlib import Path

from research.datasets import Clip, read_clips, read_rows
from tutor.errors import FileError
from tutor.evaluation.episodes import Attempt, Episode
from tutor.model.landmarks import Landmarks
from tutor.model.lexicon import Example, Lexicon
from tutor.progress import Progress, Stages, counted, no_progress
from tutor.tracking.clips import POSE_SUFFIX, load_clips
from tutor.tracking.trackers import DEFAULT_TRACKER, Tracker
from tutor.video.frame import Frame

FROM_PIXELS = "videos-new-signers"
PROTOCOLS = (
    "new-signs-1-example",
    "new-signs-3-examples",
    "new-signers-250",
    "new-signers-35",
    "lsa64-1-example",
    "lsa64-signers-5-10",
    "lsa64-each-signer",
    "near-misses",
    FROM_PIXELS,
)


def read_protocol(
    data: Path,
    name: str,
    tracker: str = DEFAULT_TRACKER,
    tracked: Path | None = None,
    stages: Stages = lambda stage: no_progress,
    face: bool = False,
) -> list[Episode]:
    """`tracked` is a folder that `sign-tutor track` filled, to be read in place of the videos."""
    rows = read_rows(data / "protocols" / f"{name}.csv")
    clips = read_clips(data / ("lsa64-hands" if name.startswith("lsa64") else "wlasl-hands"))
    names = sorted({row["clip"] for row in rows})
    if name == FROM_PIXELS:
        paths = [tracked / f"{n}{POSE_SUFFIX}" if tracked else data / "wlasl-videos" / f"{n}.mp4" for n in names]
        examples = dict(zip(names, _tracked(paths, tracker, stages("Tracking"), face), strict=True))
    else:
        examples = {clip: clips[clip].example for clip in names}
    families = {clip.gloss: clip.family for clip in clips.values()}
    references: dict[str, dict[str, list[Example]]] = defaultdict(lambda: defaultdict(list))
    attempts = defaultdict(list)
    for row in rows:
        if row["role"] == "reference":
            references[row["episode"]][row["gloss"]].append(examples[row["clip"]])
        else:
            attempts[row["episode"]].append(Attempt(row["gloss"], examples[row["clip"]], row.get("differs", "")))
    return [Episode(references[episode], attempts[episode], families) for episode in references]


def starter_episode(lexicon: Lexicon, clips: Mapping[str, Clip], signers: Collection[str]) -> Episode:
    """Every clip that `signers` made of the lexicon's words, so a variant that it lacks counts as a miss."""
    references = {sign.gloss: sign.examples for sign in lexicon.words.signs}
    attempts = [Attempt(c.gloss, c.example) for c in clips.values() if c.signer in signers and c.gloss in references]
    return Episode(references, attempts, {clip.gloss: clip.family for clip in clips.values()})


def track_frames(tracker: Tracker, frames: Iterable[Frame]) -> Landmarks:
    tracker.reset()
    return Landmarks.from_observations([tracker.track(frame) for frame in frames])


def _tracked(paths: list[Path], tracker: str, progress: Progress, face: bool) -> list[Example]:
    examples = []
    with closing(load_clips(paths, tracker, face=face)) as clips:
        for path, clip in zip(counted(paths, progress), clips, strict=True):
            if isinstance(clip, FileError):
                raise clip
            examples.append(Example.of(path.stem, clip, face=face))
    return examples
