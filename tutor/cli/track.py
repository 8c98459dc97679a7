"""`sign-tutor track`."""

from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from tutor.cli.common import TrackerOption
from tutor.console import err, out, output_option, progress_bars
from tutor.errors import FileError, TutorError
from tutor.model.lexicon import without_controls
from tutor.progress import counted
from tutor.text import all_of, tr
from tutor.tracking.trackers import DEFAULT_TRACKER


def track(
    videos: Annotated[list[Path], typer.Argument(help="Videos, or folders of them.")],
    output: Annotated[Path, output_option(metavar="FOLDER", help="Where the .pose files go.")],
    tracker: TrackerOption = DEFAULT_TRACKER,
) -> None:
    """Write each video's landmarks to a .pose file."""
    from tutor.lexicon.folder import readable
    from tutor.tracking.clips import load_clips
    from tutor.tracking.pose_file import write_pose

    found, unread, others = _find_videos(videos)
    names = _pose_names(found)
    for problem in unread:
        err.print(str(problem))
    for path in others:
        out.print(without_controls(tr("Skipped, as it is no video: {path}", path=readable(str(path)))))
    written = 0
    with progress_bars() as stages, closing(load_clips(names, tracker, face=True)) as clips:
        for name, clip in zip(counted(names.values(), stages(tr("Tracking"))), clips, strict=True):
            if isinstance(clip, FileError):
                err.print(str(clip))
            else:
                write_pose(clip, output / name)
                written += 1
    out.print(tr("Tracked {done} of {total} into {folder}.", done=written, total=len(names), folder=output))
    if unread or written < len(names):
        raise typer.Exit(1)


def _find_videos(given: list[Path]) -> tuple[dict[Path, tuple[Path, Path]], list[FileError], list[Path]]:
    """Each video with the folder that it was found in and its path from there, the unread folders, and other files."""
    from tutor.lexicon.folder import scan_folder
    from tutor.tracking.clips import POSE_SUFFIX

    videos, unread, others = {}, [], []
    for path in given:
        if not path.is_dir():
            videos[path] = path.absolute().parent.resolve(), Path(path.name)
            continue
        contents = scan_folder(path)
        unread += contents.unread
        others += contents.others
        for take in contents:
            if take.path.suffix.lower() == POSE_SUFFIX:
                others.append(take.path)
            else:
                videos[take.path] = path.resolve(), take.path.relative_to(path)
    if not videos:
        problem = tr("There are no videos in {paths}.", paths=", ".join(map(str, given)))
        raise TutorError("\n".join([problem, *map(str, unread)]))
    return videos, unread, others


def _pose_names(videos: dict[Path, tuple[Path, Path]]) -> dict[Path, Path]:
    """Each video's .pose file, relative to the output, so named that a build finds the same words as in the videos."""
    from tutor.tracking.clips import POSE_SUFFIX

    names = {video: inside.with_suffix(POSE_SUFFIX) for video, (_, inside) in videos.items()}
    origins: dict[str, set[Path]] = {}
    for video, name in names.items():
        origins.setdefault(str(name).casefold(), set()).add(videos[video][0])
    apart = {folder for folders in origins.values() if len(folders) > 1 for folder in folders}
    for video, (folder, _) in videos.items():
        if folder in apart:
            names[video] = Path(folder.name, names[video])
    names |= {video: names[video].with_name(video.name + POSE_SUFFIX) for video in _clashing(names)}
    if clashing := _clashing(names):
        raise TutorError(tr("{videos} would share a .pose file. Rename them.", videos=all_of(clashing)))
    return names


def _clashing(names: dict[Path, Path]) -> list[Path]:
    counts = Counter(str(name).casefold() for name in names.values())
    return [video for video, name in names.items() if counts[str(name).casefold()] > 1]
