"""Every path that a command or the Python API takes, where the system refuses it."""

import ctypes
import inspect
import os
import shutil
import sys
from contextlib import closing
from pathlib import Path

import pytest
from typer.main import get_command

from tests.takes import BOOK, DRINK, take
from tests.ui.driving import User
from tutor.cli.app import app, run
from tutor.errors import FileError, TutorError
from tutor.files import TRAINED
from tutor.lexicon.build import build_lexicon
from tutor.lexicon.pack import read_lexicon
from tutor.tracking.clips import load_clip, load_clips
from tutor.tracking.pose_file import write_pose

COMMANDS = [
    "--lexicon BAD.signs",
    "--camera BAD.mp4",
    "kiosk --lexicon BAD.signs",
    "kiosk --camera BAD.mp4",
    "lexicon build BAD -o new.signs",
    "lexicon build BAD.zip -o new.signs",
    "lexicon build words --output BAD.signs",
    "lexicon build words -o new.signs --words BAD.csv",
    "lexicon build words -o new.signs --words BAD.xlsx",
    "lexicon show BAD.signs",
    "lexicon attach BAD.signs MODEL",
    "lexicon attach words.signs BAD.safetensors",
    "check BAD.mp4 --lexicon words.signs",
    "check BAD.pose --lexicon words.signs",
    "check words/book.pose --lexicon BAD.signs",
    "check --list BAD.csv",
    "check --list list.csv --lexicon words.signs",
    "spot BAD.mp4 --lexicon words.signs",
    "spot BAD.pose --lexicon words.signs",
    "spot book.mp4 --output BAD.mp4",
    "spot book.mp4 --lexicon BAD.signs",
    "track BAD.mp4 -o poses",
    "track book.mp4 --output BAD",
    "evaluate BAD",
    "evaluate words --model BAD.safetensors",
    "evaluate words --output BAD",
    "train --engine graph --lexicon BAD.signs",
    "train --engine graph --videos BAD",
    "train --engine graph --lexicon words.signs --output BAD",
    "report --csv BAD.csv",
    "report --html BAD.html",
    "report --merge BAD.results",
    "report --export BAD.results",
    "bundle BAD",
    "bundle stick --lexicon BAD.signs",
    "doctor --lexicon BAD.signs --camera missing.mp4",
    "doctor --lexicon words.signs --camera BAD.mp4",
]


def raise_first(outcomes):
    raise next(iter(outcomes))


CALLS = {
    "build_lexicon from": lambda bad, kind: build_lexicon(kind(bad), kind("new.signs")),
    "build_lexicon to": lambda bad, kind: build_lexicon(kind("words"), kind(f"{bad}.signs")),
    "build_lexicon words": lambda bad, kind: build_lexicon(kind("words"), kind("new.signs"), words=kind(f"{bad}.csv")),
    "read_lexicon": lambda bad, kind: read_lexicon(kind(f"{bad}.signs")),
    "load_clip video": lambda bad, kind: load_clip(kind(f"{bad}.mp4")),
    "load_clip pose": lambda bad, kind: load_clip(kind(f"{bad}.pose")),
    "load_clips": lambda bad, kind: raise_first(load_clips([kind(f"{bad}.mp4")])),
    "write_pose": lambda bad, kind: write_pose(load_clip(Path("words/book.pose")), kind(f"{bad}.pose")),
}


@pytest.fixture(scope="module")
def _files(tmp_path_factory, data, video):
    folder = tmp_path_factory.mktemp("good")
    for word, clip in (("book", BOOK), ("drink", DRINK)):
        write_pose(take(data, clip), folder / "words" / f"{word}.pose")
    build_lexicon(folder / "words", folder / "words.signs")
    shutil.copyfile(video(BOOK), folder / "book.mp4")
    return folder


@pytest.fixture
def here(_files, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(_files, tmp_path / "here"))
    monkeypatch.setenv("SIGN_TUTOR_DATA", str(tmp_path / "data"))


@pytest.fixture
def _bound_by_permissions():
    """Root may enter any folder. For one test, this thread and those that it starts give that up."""
    if os.geteuid():
        yield
        return
    libc, header, held = ctypes.CDLL(None), (ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()
    assert libc.capget(header, held) == 0
    assert libc.capset(header, (ctypes.c_uint32 * 6)(held[0] & ~0b110, *held[1:])) == 0  # CAP_DAC_*
    yield
    libc.capset(header, held)


@pytest.fixture(params=["locked", "long"])
def bad(request, here):
    """A path without its ending, and the cause that must be given."""
    if sys.platform == "win32":
        pytest.skip("Windows has other permissions and other words.")
    if request.param == "long":
        yield "n" * 300, "File name too long"
        return
    request.getfixturevalue("_bound_by_permissions")
    (locked := Path("locked").absolute()).mkdir(0)
    yield "locked/inside", "Permission denied"
    locked.chmod(0o700)


@pytest.mark.parametrize("line", COMMANDS)
def test_a_command_names_the_path_and_the_cause(line, bad, monkeypatch, capsys):
    path, cause = bad
    Path("list.csv").write_text(f"file,expected\n{path}.mp4,book\n")
    known = {"MODEL": str(TRAINED / "graph.safetensors")}
    words = [known.get(word) or word.replace("BAD", path) for word in line.split()]
    monkeypatch.setattr(sys, "argv", ["sign-tutor", *words])
    with pytest.raises(SystemExit) as ended:
        run()
    said = "".join(capsys.readouterr())
    assert ended.value.code == 1 and path in said and cause in said, said


def test_a_data_or_cache_folder_that_is_refused_is_named_or_done_without(bad, monkeypatch, capsys):
    path, cause = bad
    monkeypatch.setenv("SIGN_TUTOR_DATA", path)
    monkeypatch.setenv("SIGN_TUTOR_CACHE", path)
    for line, status in (
        ("lexicon build words -o new.signs", 0),
        ("check book.mp4 --lexicon new.signs", 0),
        ("report", 1),
    ):
        monkeypatch.setattr(sys, "argv", ["sign-tutor", *line.split()])
        with pytest.raises(SystemExit) as ended:
            run()
        assert ended.value.code == status, capsys.readouterr()
    assert cause in capsys.readouterr().err
    with closing(User()) as user:
        user.launch(Path("words.signs"))
        user.sees("nothing will be saved", calm=False)


def test_the_table_has_every_option_that_takes_a_path():
    def options(command, names):
        hints = inspect.signature(command.callback).parameters if command.callback else {}
        for option in command.params:
            if (
                option.opts[0].startswith("--")
                and option.name in hints
                and "Path" in str(hints[option.name].annotation)
            ):
                yield " ".join(names), option.opts[0]
        for name, inner in getattr(command, "commands", {}).items():
            yield from options(inner, [*names, name])

    found = list(options(get_command(app), []))
    assert ("report", "--merge") in found
    for command, option in found:
        assert any(line.startswith(command) and f"{option} BAD" in line for line in COMMANDS), (command, option)


@pytest.mark.parametrize("kind", [Path, str])
@pytest.mark.parametrize("call", CALLS)
def test_the_api_names_the_path_and_the_cause(call, kind, bad):
    path, cause = bad
    with pytest.raises(TutorError, match=f"{path}.*{cause}"):
        CALLS[call](path, kind)


def test_the_api_takes_a_str_for_a_path(here):
    Path("list.csv").write_text("file,word\nbook.pose,novel\ndrink.pose,sip\n")
    build_lexicon("words", "new.signs", words="list.csv")
    assert [sign.gloss for sign in read_lexicon("new.signs").signs] == ["novel", "sip"]
    write_pose(clip := load_clip("book.mp4"), "book.pose")
    again, missing = load_clips(["book.pose", "missing.mp4"])
    assert len(again) == len(clip) and isinstance(missing, FileError)
