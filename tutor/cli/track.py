"""`sign-tutor track`."""

from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from tutor.cli.common import TrackerOption, err, out, progress_bars
from tutor.errors import FileError, TutorError
from tutor.tracking.trackers import DEFAULT_TRACKER


def track(
    videos: Annotated[list[Path], typer.Argument(help="Videos, or folders of them.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FOLDER", help="Where the .pose files go.")],
    tracker: TrackerOption = DEFAULT_TRACKER,
) -> None:
    """Write each video's landmarks to a .pose file."""
    from tutor.tracking.clips import load_clips
    from tutor.tracking.pose_file import write_pose

    names = _pose_names(videos)
    written = 0
    with progress_bars() as stages, closing(load_clips(names, tracker, face=True)) as clips:
        progress = stages("Tracking")
        for done, (name, clip) in enumerate(zip(names.values(), clips, strict=True), 1):
            if isinstance(clip, FileError):
                err.print(str(clip))
            else:
                write_pose(clip, output / name)
                written += 1
            progress(done, len(names))
    out.print(f"Tracked {written} of {len(names)} into {output}.")
    if written < len(names):
        raise typer.Exit(1)


def _pose_names(given: list[Path]) -> dict[Path, Path]:
    """Each video's .pose file, relative to the output. Videos that share a name keep their folders apart."""
    from tutor.lexicon.folder import is_clip
    from tutor.tracking.clips import POSE_SUFFIX

    names: dict[Path, Path] = {}
    for path in given:
        if not path.is_dir():
            names[path] = Path(path.stem + POSE_SUFFIX)
            continue
        for video in sorted(path.rglob("*")):
            inside = video.relative_to(path)
            if is_clip(inside.parts) and video.suffix.lower() != POSE_SUFFIX and not video.is_dir():
                names[video] = inside.with_suffix(POSE_SUFFIX)
    if not names:
        raise TutorError(f"There are no videos in {', '.join(map(str, given))}.")
    for rename in (
        lambda video, name: name.parent / video.absolute().parent.name / name.name,
        lambda video, name: name.with_name(video.name + POSE_SUFFIX),
    ):
        names |= {video: rename(video, names[video]) for video in _clashing(names)}
    if clashing := _clashing(names):
        raise TutorError(f"{' and '.join(map(str, clashing))} would share a .pose file. Rename them.")
    return names


def _clashing(names: dict[Path, Path]) -> list[Path]:
    counts = Counter(str(name).casefold() for name in names.values())
    return [video for video, name in names.items() if counts[str(name).casefold()] > 1]
