import pickle
import random
import sqlite3
from contextlib import closing

import pytest

from tutor import cache


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SIGN_TUTOR_CACHE", str(tmp_path))
    cache.remember("key", b"landmarks")
    return tmp_path


def files_with(folder, data):
    return [path for path in folder.rglob("*") if path.is_file() and data in path.read_bytes()]


def test_the_oldest_entries_go_above_the_limit(monkeypatch):
    monkeypatch.setattr(cache, "LARGEST_CACHE", 300_000)
    for number in range(40):
        cache.remember(str(number), bytes([number]) * 10_000)
    assert [cache.recall(key) for key in ("key", "0", "39")] == [None, None, bytes([39]) * 10_000]


def test_no_row_makes_it_unpickle(folder, monkeypatch):
    unpickled = []
    monkeypatch.setattr(pickle, "load", unpickled.append)
    with closing(sqlite3.connect(folder / "entries" / "cache.db", isolation_level=None)) as database:
        database.execute("UPDATE Cache SET mode = 4, value = ?", [pickle.dumps(1)])
        database.execute("INSERT INTO Cache (key, raw, mode, value) VALUES (?, 0, 4, ?)", [pickle.dumps(1)] * 2)
    with cache._opened() as opened:
        assert len(list(opened)) == 2
    assert (cache.recall("key"), unpickled) == (b"landmarks", [])


def test_a_damaged_entry_is_a_miss(folder):
    (entry,) = files_with(folder, b"landmarks")
    entry.write_bytes(entry.read_bytes().replace(b"land", b"lend"))
    assert cache.recall("key") is None


@pytest.mark.parametrize("seed", range(8))
def test_a_damaged_database_gives_no_wrong_data_and_the_cache_recovers(folder, seed):
    path, rng = folder / "entries" / "cache.db", random.Random(seed)
    data = bytearray(path.read_bytes())
    for place in rng.sample([place for place, byte in enumerate(data) if byte], 3**seed):
        data[place] = rng.randrange(256)
    path.write_bytes(data)
    assert cache.recall("key") in (None, b"landmarks")
    for _ in range(2):
        cache.remember("other", b"state")
    assert cache.recall("other") == b"state"


def test_a_full_disk_leaves_no_part_of_an_entry(folder):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, limits[1]))
    try:
        cache.remember("large", b"state" * 100_000)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (cache.recall("large"), files_with(folder, b"state")) == (None, [])


@pytest.mark.parametrize("lost", [False, True])
def test_erasing_leaves_no_bytes_even_where_the_database_is_lost(folder, lost):
    cache.remember("other", b"another take")
    if lost:
        (folder / "entries" / "cache.db").write_bytes(b"junk")
    cache.erase(lambda data: data == b"landmarks")
    assert (cache.recall("key"), files_with(folder, b"landmarks")) == (None, [])
    assert len(files_with(folder, b"another take")) == 1


def test_the_last_releases_entries_go_and_other_files_stay(folder):
    (folder / "clips").mkdir()
    for name in (f"clips/{'a' * 64}", f"mhi-3-1-ab-two-hands-{'0' * 32}.safetensors", "my-model.safetensors"):
        (folder / name).write_bytes(b"old")
    cache.recall("key")
    assert sorted(path.name for path in folder.iterdir()) == ["entries", "my-model.safetensors"]
