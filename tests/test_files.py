import os
import sqlite3
import sys
import zipfile
from contextlib import closing
from datetime import date
from hashlib import sha256
from pathlib import Path

import av
import numpy as np
import pytest

from tutor import files
from tutor.classroom.report import class_report
from tutor.classroom.report_csv import write_csv
from tutor.classroom.report_page import write_page
from tutor.classroom.results_file import write_results
from tutor.classroom.store import ClassStore
from tutor.errors import FileError
from tutor.file_kinds import export_kind
from tutor.files import replacing
from tutor.learning.profile_file import export_profile, import_profile
from tutor.learning.store import Store
from tutor.lexicon.pack import read_lexicon, write_lexicon
from tutor.tracking.pose_file import write_pose
from tutor.video.encode import VideoWriter

STORED = Path(__file__).parent / "stored" / "f5c83f6"
PAGE = b"<!doctype html>new"


def save(path, data):
    with replacing(path) as file:
        file.write(data)


@pytest.fixture(scope="module")
def exports(tmp_path_factory):
    """The bytes of each kind of export, from its real writer."""
    folder = tmp_path_factory.mktemp("exports")
    with closing(ClassStore(folder / "data")) as store:
        write_results(store, folder / "a.results")
        write_csv(class_report(store), folder / "a.csv")
        write_page(class_report(store), folder / "a.html", date.today())
    with closing(Store(folder / "data")) as store:
        export_profile(store, import_profile(store, STORED / "profile.json"), folder / "a.json")
    write_lexicon(lexicon := read_lexicon(STORED / "class.signs"), folder / "a.signs")
    write_pose(lexicon.signs[0].examples[0].landmarks, folder / "a.pose")
    with av.open(folder / "a.mp4", "w") as container:
        writer = VideoWriter(container, 48)
        writer.add(0.0, np.zeros((48, 64, 3), np.uint8))
        writer.finish()
    return {path.suffix: path.read_bytes() for path in folder.glob("a.*")}


def test_an_export_replaces_its_own_kind_and_no_other_whatever_the_name(exports, tmp_path):
    with closing(sqlite3.connect(tmp_path / "database")) as database:
        database.execute("CREATE TABLE pupils (name)")
    with zipfile.ZipFile(tmp_path / "workbook", "w") as archive:
        archive.writestr("xl/workbook.xml", "")
    others = {name: (tmp_path / name).read_bytes() for name in ("database", "workbook")} | {"pin": b'{"salt":"x"}'}
    for ending, new in exports.items():
        save(tmp_path / "fresh", new)
        assert export_kind(tmp_path / "fresh") == ending
        (tmp_path / "fresh").unlink()
        for kind, old in (exports | others).items():
            for path in (tmp_path / "report.txt", tmp_path / f"named{kind if kind == '.csv' else ending}"):
                path.write_bytes(old)
                if kind == ending:
                    save(path, new)
                else:
                    with pytest.raises(FileError, match="was not replaced"):
                        save(path, new)
                assert path.read_bytes() == old
    assert not list(tmp_path.glob("*.partial"))


@pytest.mark.parametrize("notes", [b"My notes", "My notes".encode("utf-8-sig"), "My notes".encode("utf-16")])
def test_a_file_that_does_not_say_what_it_is_goes_by_its_ending(exports, tmp_path, notes):
    for ending, new in exports.items():
        (tmp_path / "notes.txt").write_bytes(notes)
        with pytest.raises(FileError, match="another kind of file"):
            save(tmp_path / "notes.txt", new)
        for old in (notes, new[: len(new) // 2], b""):
            (damaged := tmp_path / f"damaged{ending}").write_bytes(old)
            save(damaged, new)
            assert damaged.read_bytes() == new


def test_a_damaged_file_that_is_named_by_its_digest_can_be_repaired(exports, tmp_path):
    (part := tmp_path / sha256(exports[".mp4"]).hexdigest()).write_bytes(b"damaged")
    save(part, exports[".mp4"])
    assert part.read_bytes() == exports[".mp4"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no named pipes in folders.")
def test_an_export_does_not_replace_a_device(tmp_path):
    os.mkfifo(tmp_path / "pipe.html")
    with pytest.raises(FileError, match="is a device"):
        save(tmp_path / "pipe.html", PAGE)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has access lists in place of modes.")
@pytest.mark.parametrize("mode", [0o600, 0o640, 0o400, 0o664])
def test_a_replaced_file_keeps_its_permissions_and_is_private_meanwhile(tmp_path, mode):
    save(path := tmp_path / "report.html", PAGE)
    path.chmod(mode)
    with replacing(path) as file:
        assert os.fstat(file.fileno()).st_mode & 0o077 == 0
        file.write(PAGE)
    assert path.stat().st_mode & 0o777 == mode


def refuse_renames(monkeypatch, target, times):
    refusals, replace = iter(range(times)), os.replace

    def scanned(source, to):
        if Path(to) == target and next(refusals, None) is not None:
            raise PermissionError(13, "Access is denied")
        replace(source, to)

    monkeypatch.setattr(os, "replace", scanned)
    monkeypatch.setattr(files.time, "sleep", lambda _: None)


def test_a_refused_rename_is_tried_again(tmp_path, monkeypatch):
    refuse_renames(monkeypatch, path := tmp_path / "report.html", 3)
    save(path, PAGE)
    assert [found.read_bytes() for found in tmp_path.iterdir()] == [PAGE]


def test_an_export_onto_a_file_that_stays_open_is_kept_beside_it(tmp_path, monkeypatch):
    (path := tmp_path / "report.html").write_bytes(b"old")
    refuse_renames(monkeypatch, path, 1000)
    with pytest.raises(FileError, match=r"saved as report \(2\).html"):
        save(path, PAGE)
    assert (path.read_bytes(), (tmp_path / "report (2).html").read_bytes()) == (b"old", PAGE)
