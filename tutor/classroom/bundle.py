"""A folder that installs Sign Tutor on a computer with no network."""

import hashlib
import json
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from string import Template

from tutor.classroom import installer
from tutor.classroom.wheels import PROJECT, needed_distributions, repack
from tutor.data_folder import data_folder
from tutor.errors import FileError
from tutor.files import ASSETS, replacing_by_name, write_file
from tutor.learning.chosen_lexicon import remember_lexicon
from tutor.learning.store import Store
from tutor.lexicon.pack import read_lexicon
from tutor.progress import Progress, counted
from tutor.text import tr

_SCRIPTS = {
    "install-linux.sh": ("install.sh", "\n"),
    "install-macos.command": ("install.sh", "\n"),
    "install-windows.bat": ("install.bat", "\r\n"),
    "README.txt": ("README.txt", "\r\n"),
}


def make_bundle(folder: Path, lexicon: Path | None, progress: Progress) -> None:
    """Make a bundle for this computer's system, processor and Python. The folder appears only once it is whole."""
    if folder.exists():
        raise FileError(folder, tr("is there already. Name a new folder, such as one inside it"))
    if lexicon:
        read_lexicon(lexicon)
    with replacing_by_name(folder) as unfinished:
        _fill(unfinished, lexicon, progress)


def adopt_lexicon(path: Path) -> None:
    """Copy a bundle's lexicon off the stick, and make it the one in use. The installer calls this."""
    digest = hashlib.sha256(data := path.read_bytes()).hexdigest()
    # In a folder named for its content, so that it never replaces a lexicon that was edited here.
    copy = data_folder() / "bundled" / digest[:12] / path.name
    with closing(Store(data_folder())) as store:
        if not copy.exists():
            write_file(copy, data)
        remember_lexicon(store, copy)


def _fill(folder: Path, lexicon: Path | None, progress: Progress) -> None:
    needed = needed_distributions(PROJECT)
    with ThreadPoolExecutor(2) as pool:
        packed = pool.map(partial(repack, folder=folder / "wheels"), needed)
        wheels = [wheel for _, wheel in zip(counted(needed, progress), packed, strict=True)]
    copies = [Path(shutil.copyfile(lexicon, folder / f"{lexicon.stem}.signs"))] if lexicon else []
    contents = {
        "needs": installer.this_computer(),
        "lexicon": copies[0].name if copies else None,
        "files": {path.relative_to(folder).as_posix(): installer.digest_of(path) for path in (*wheels, *copies)},
    }
    (folder / installer.CONTENTS).write_text(json.dumps(contents, indent=1), "utf-8")
    shutil.copyfile(installer.__file__, folder / "install.py")
    version = f"{sys.version_info.major}.{sys.version_info.minor}"
    for name, (source, newline) in _SCRIPTS.items():
        template = Template((ASSETS / "bundle" / source).read_text("utf-8"))
        text = template.safe_substitute(python=version, needs=contents["needs"])
        (folder / name).write_text(text, "utf-8", newline=newline)
        if source == "install.sh":
            (folder / name).chmod(0o755)
