"""Unpacks the clips, pictures and word lists of someone else's zip."""

import shutil
from pathlib import Path, PureWindowsPath

from tutor.errors import FileError, writing
from tutor.files import system_name
from tutor.lexicon.archive import LARGEST_CLIP, Archive
from tutor.lexicon.folder import DEEPEST, TOO_DEEP, is_clip, is_litter
from tutor.lexicon.pictures import PICTURE_SUFFIXES
from tutor.lexicon.table import TABLE_SUFFIXES
from tutor.progress import Progress
from tutor.text import mark, tr

NO_VIDEO = mark("is neither a video nor a word list at the top of the folder, so it was skipped")
_SPARE_ROOM = 200 << 20


def unzip(path: Path, into: Path, progress: Progress) -> tuple[Path, list[FileError]]:
    """The folder that was zipped, and the files that were not unpacked. Links come out as plain files."""
    archive = Archive(path, tr("zip"))
    wanted, problems = {}, []
    for name in archive.names:
        inside = PureWindowsPath(name)  # It knows both separators, and drives.
        if inside.anchor or ".." in inside.parts or any(PureWindowsPath(part).drive for part in inside.parts):
            raise FileError(path, tr("was refused, because it names a place outside itself ({name})", name=name))
        if not inside.parts or is_litter(inside.parts) or name.endswith("\\"):
            continue
        if len(inside.parts) > DEEPEST + 1:
            problems.append(FileError(f"{inside.parts[0]}/…/{inside.name}", tr(TOO_DEEP, most=DEEPEST)))
        elif inside.suffix.lower() in TABLE_SUFFIXES | PICTURE_SUFFIXES or is_clip(inside.parts):
            wanted[name] = inside.parts
        else:
            problems.append(FileError(name, tr(NO_VIDEO)))
    if not any(map(is_clip, wanted.values())):
        cause = tr("holds no videos or .pose files that can be used")
        raise FileError(path, "\n".join([cause, *map(str, problems[:20])]))
    with writing(into):
        into.mkdir(parents=True)
    if sum(archive.check(name, LARGEST_CLIP).file_size for name in wanted) + _SPARE_ROOM > shutil.disk_usage(into).free:
        raise FileError(path, tr("cannot be unpacked, because the disk is too full"))
    for done, (name, parts) in enumerate(wanted.items()):
        target = into.joinpath(*map(system_name, parts))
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
            problems.append(FileError(name, tr("could not be unpacked ({cause})", cause=error.strerror)))
    return _unwrapped(into), problems


def _unwrapped(folder: Path) -> Path:
    """The folder inside those that only wrap it. The last may be a word or a lesson, so in doubt it stays."""
    chain = [folder]
    while len(inside := list(chain[-1].iterdir())) == 1 and inside[0].is_dir():
        chain.append(inside[0])
    if len(chain) <= 2 or chain[-1].name == chain[-2].name:
        return chain[-1]
    files = [path for path in inside if not path.is_dir()]
    is_top = 0 < len(files) < len(inside) or any(path.suffix.lower() in TABLE_SUFFIXES for path in files)
    return chain[-1 if is_top else -2]
