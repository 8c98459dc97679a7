"""Unpacks the clips and word lists of someone else's zip."""

import shutil
from pathlib import Path, PureWindowsPath

from tutor.engines.engine import Progress
from tutor.errors import FileError, unwritable
from tutor.lexicon.archive import Archive
from tutor.lexicon.folder import is_clip, is_litter
from tutor.lexicon.table import TABLE_SUFFIXES

LARGEST_CLIP = 4 << 30
_SPARE_ROOM = 200 << 20


def unzip(path: Path, into: Path, progress: Progress) -> tuple[Path, list[FileError]]:
    """The folder that was zipped, and the files that could not be unpacked. Links come out as plain files."""
    archive = Archive(path, "zip")
    wanted = {}
    for name in archive.names:
        inside = PureWindowsPath(name)  # It knows both separators, and drives.
        if inside.anchor or ".." in inside.parts or any(PureWindowsPath(part).drive for part in inside.parts):
            raise FileError(path, f"was refused, because it names a place outside itself ({name})")
        is_table = inside.suffix.lower() in TABLE_SUFFIXES and not is_litter(inside.parts)
        if inside.parts and (is_table or is_clip(inside.parts)):
            wanted[name] = inside.parts
    if not any(map(is_clip, wanted.values())):
        raise FileError(path, "holds no videos or .pose files")
    try:
        into.mkdir(parents=True)
    except OSError as error:
        raise unwritable(into, error) from error
    if sum(archive.check(name, LARGEST_CLIP).file_size for name in wanted) + _SPARE_ROOM > shutil.disk_usage(into).free:
        raise FileError(path, "cannot be unpacked, because the disk is too full")
    problems = []
    for done, (name, parts) in enumerate(wanted.items()):
        target = into.joinpath(*parts)
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            with target.open("xb") as file:
                for chunk in archive.chunks(name, LARGEST_CLIP):
                    file.write(chunk)
                    progress(done, len(wanted))
        except FileError as error:
            target.unlink()
            problems.append(error)
        except OSError as error:
            problems.append(FileError(name, f"could not be unpacked ({error.strerror})"))
    top = list(into.iterdir())
    return top[0] if len(top) == 1 and top[0].is_dir() else into, problems
