"""Files past each stated limit, read by a process that has little memory and little time."""

import gzip
import json
import subprocess
import sys
import zipfile

import av
import numpy as np
import pytest

from tutor.lexicon.pack import read_lexicon
from tutor.tracking.pose_file import write_pose
from tutor.video.encode import VideoWriter

READER = """
import resource, sys, time
from pathlib import Path
import psutil
from tutor.classroom.class_list import names_in, read_class_table
from tutor.classroom.results_file import merge_results
from tutor.classroom.store import ClassStore
from tutor.errors import FileError
from tutor.learning.profile_file import import_profile
from tutor.lexicon.pack import read_lexicon
from tutor.tracking.pose_file import read_pose
from tutor.video.reader import read_frames

def read_class_list(path):
    return names_in(read_class_table(path))

readers = {
    ".signs": read_lexicon, ".pose": read_pose, ".csv": read_class_list, ".xlsx": read_class_list,
    ".mp4": lambda path: next(read_frames(path)),
    ".results": lambda path: merge_results(ClassStore(None), path),
    ".json": lambda path: import_profile(ClassStore(None), path),
}
for kind, most in (
    (resource.RLIMIT_AS, psutil.Process().memory_info().vms + (300 << 20)),
    (resource.RLIMIT_CPU, int(time.process_time()) + 10),
):
    resource.setrlimit(kind, (most, most))
for path in map(Path, sys.argv[1:]):
    try:
        readers[path.suffix](path)
    except FileError as error:
        print(error.cause)
"""


def sparse(size):
    def make(path):
        with path.open("wb") as file:
            file.truncate(size)

    return make


def film(seconds, width):
    def make(path):
        with av.open(str(path), "w") as output:
            writer = VideoWriter(output)
            for time in (0, seconds / 2, seconds):
                writer.add(time, np.zeros((16, width, 3), np.uint8))
            writer.finish()

    return make


def long_pose(path):
    write_pose(read_lexicon().signs[0].examples[0].landmarks, path)
    rate = np.float32(30).tobytes()
    path.write_bytes(path.read_bytes().replace(rate, np.float32(0.001).tobytes(), 1))


def claiming(name, size):
    def make(path):
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr(name, b"")
            archive.getinfo(name).file_size = size

    return make


def crowded(path):
    """A directory of two million empty entries."""
    entries = (b"PK\1\2" + bytes(42)) * 2_000_000
    path.write_bytes(entries + b"PK\5\6" + bytes(8) + len(entries).to_bytes(4, "little") + bytes(6))


def many_signs(path):
    signs = [{"id": f"{n}", "gloss": f"{n}", "examples": [{"name": "", "landmarks": "0" * 64}]} for n in range(20_001)]
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("manifest.json", json.dumps({"format": 1, "id": "a", "name": "", "signs": signs}))


def text(content):
    return lambda path: path.write_text(content)


TOO_MUCH = {
    "long.mp4": (film(16 * 60, 16), "longer than 15 minutes"),
    "wide.mp4": (film(1, 8200), "larger than 8K"),
    "long.pose": (long_pose, "longer than"),
    "large.pose": (sparse(2 << 30), "larger than 1 GB"),
    "bomb.signs": (claiming("videos/a.mp4", 1 << 30), "unpacks to over"),
    "manifest.signs": (claiming("manifest.json", 33 << 20), "over 32 MB"),
    "crowded.signs": (crowded, "over 200,000 files"),
    "many.signs": (many_signs, "at most 20000"),
    "large.csv": (sparse(21 << 20), "larger than 20 MB"),
    "rows.csv": (text("\n" * 10_000_000), "more than 100,000 rows"),
    "cells.csv": (text("," * 10_000_000), "line of over 100,000"),
    "pupils.csv": (text("\n".join(map(str, range(1001)))), "1000 at most"),
    "bomb.xlsx": (claiming("xl/sheet.xml", 51 << 20), "over 50 MB"),
    "large.results": (sparse(513 << 20), "larger than 512 MB"),
    "bomb.results": (lambda path: path.write_bytes(gzip.compress(b"0," * (1 << 19)) * 2000), "too large"),
    "large.json": (sparse(101 << 20), "larger than 100 MB"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap on memory")
def test_each_is_refused_within_300_mb_and_all_within_ten_seconds_of_processor_time(tmp_path):
    for name, (make, _) in TOO_MUCH.items():
        make(tmp_path / name)
    result = subprocess.run([sys.executable, "-c", READER, *TOO_MUCH], cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    for cause, (_, expected) in zip(result.stdout.splitlines(), TOO_MUCH.values(), strict=True):
        assert expected in cause
