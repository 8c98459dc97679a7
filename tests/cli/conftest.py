import shutil
import subprocess
import sys

import pytest

from tests.takes import BOOK, DRINK


@pytest.fixture(scope="session")
def tutor():
    """Runs the real program in a process of its own. No run may end in a traceback."""

    def run(*arguments, under=(), cwd=None):
        command = [*under, sys.executable, "-m", "ui", *map(str, arguments)]
        result = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=cwd, timeout=300)
        assert "Traceback" not in result.stderr
        return result

    return run


@pytest.fixture(scope="session")
def folder(tmp_path_factory, video):
    """A teacher's folder: three words, and the litter that real folders gather."""
    folder = tmp_path_factory.mktemp("Wörter")
    (folder / "drink").mkdir()
    for clip, name in ((BOOK, "Book.MP4"), (DRINK, "drink/1.mp4"), ("17711", "drink/2.mp4"), ("36931", "mère [b].mp4")):
        shutil.copyfile(video(clip), folder / name)
    (folder / "cut.mp4").write_bytes(video(BOOK).read_bytes()[:9000])
    (folder / "empty.mov").touch()
    for litter in ("notes.txt", "._Book.MP4", "drink/Thumbs.db"):
        (folder / litter).write_text("not a clip")
    return folder


@pytest.fixture(scope="session")
def build(tutor, folder, tmp_path_factory):
    pack = tmp_path_factory.mktemp("packs") / "words.signs"
    return pack, tutor("lexicon", "build", folder, "-o", pack)


@pytest.fixture(scope="session")
def pack(build):
    return build[0]
