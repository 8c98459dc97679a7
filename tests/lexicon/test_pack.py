import json
import zipfile
from dataclasses import replace

import numpy as np
import psutil
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tutor.errors import FileError, TutorError
from tutor.lexicon import pack
from tutor.lexicon.lexicon import Blob, Example, Lexicon, Sign
from tutor.lexicon.pack import read_lexicon, write_lexicon
from tutor.tracking.landmarks import Landmarks

shared_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def synthetic(*glosses):
    rng = np.random.default_rng(0)
    signs = []
    for gloss in glosses:
        hands = rng.random((5, 2, 21, 3), dtype=np.float32)
        hands[2, 0] = np.nan
        clip = Landmarks(np.arange(5) / 30, hands, rng.random((5, 33, 3), dtype=np.float32), (640, 480))
        take = replace(Example.of(gloss, clip, takes=3), video=Blob.of(rng.bytes(50)), variant="north", credit="A")
        signs.append(Sign(gloss, (take,), gloss[::-1], "a note", approved=True))
    return Lexicon("Ünï", tuple(signs), "credit")


@pytest.fixture
def saved(tmp_path):
    write_lexicon(synthetic("one", "two"), tmp_path / "a.signs")
    return tmp_path / "a.signs"


def rewrite(path, change):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(parts["manifest.json"])
    change(manifest, parts)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in (parts | {"manifest.json": json.dumps(manifest)}).items():
            archive.writestr(name, data)


def read_everything(path):
    return [(s.video.read(), s.examples[0].landmarks.hands.tobytes()) for s in read_lexicon(path).signs if s.video]


@shared_folder
@given(glosses=st.lists(st.text(min_size=1, max_size=20), min_size=1, max_size=4, unique=True))
def test_any_lexicon_survives_a_round_trip(tmp_path, glosses):
    lexicon = synthetic(*glosses)
    write_lexicon(lexicon, tmp_path / "a.signs")
    assert read_lexicon(tmp_path / "a.signs") == lexicon
    assert read_everything(tmp_path / "a.signs") == [
        (sign.video.read(), sign.examples[0].landmarks.hands.tobytes()) for sign in lexicon.signs
    ]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda manifest, parts: manifest.update(format=99, signs="changed"), "newer Sign Tutor"),
        (lambda manifest, parts: manifest.update(signs=[]), "damaged list of signs"),
        (lambda manifest, parts: manifest["signs"][0]["examples"][0].update(video="../../x"), "examples.0.video"),
        (lambda manifest, parts: manifest["signs"][0].update(gloss="two"), "listed twice"),
        (lambda manifest, parts: parts.pop(list(parts)[-1]), "is missing from it"),
        (lambda manifest, parts: parts.update({list(parts)[-1]: b"other"}), "was altered"),
        (lambda manifest, parts: manifest.update(name=" " * pack.LARGEST_MANIFEST), "too large"),
    ],
)
def test_a_broken_lexicon_is_named_with_its_cause(saved, change, cause):
    rewrite(saved, change)
    with pytest.raises(FileError, match=cause) as error:
        read_everything(saved)
    assert error.value.path == saved


@settings(shared_folder, max_examples=150)
@given(place=st.floats(0, 1, exclude_max=True), byte=st.integers(0, 255), cut=st.booleans())
def test_a_damaged_file_reads_as_it_was_or_gives_a_message(saved, place, byte, cut):
    data = bytearray(saved.read_bytes())
    at = int(place * len(data))
    data[at] = byte
    damaged = saved.with_name("damaged.signs")
    damaged.write_bytes(data[:at] if cut else data)
    try:
        assert read_everything(damaged) == read_everything(saved)
    except TutorError as error:
        assert "damaged.signs" in str(error)


def test_a_failed_save_leaves_the_old_file_whole(saved):
    def disk_full():
        raise OSError(28, "No space left on device")

    before = saved.read_bytes()
    lexicon = synthetic("three")
    with pytest.raises(FileError, match="No space left"):
        write_lexicon(replace(lexicon, fitted={"key": Blob("0" * 64, disk_full)}), saved)
    assert saved.read_bytes() == before
    assert list(saved.parent.iterdir()) == [saved]


def test_an_open_lexicon_holds_no_file_and_follows_a_replacement(saved):
    lexicon = read_lexicon(saved)
    kept = lexicon.signs[1].video.read()
    assert str(saved) not in [file.path for file in psutil.Process().open_files()]
    write_lexicon(replace(lexicon, signs=lexicon.signs[1:]), saved)
    assert lexicon.signs[1].video.read() == kept
    with pytest.raises(FileError, match="missing from it"):
        lexicon.signs[0].video.read()


def test_a_file_that_would_unpack_too_far_is_refused_unread(saved):
    with zipfile.ZipFile(saved, "a") as archive:
        archive.writestr("padding", b"")
        archive.getinfo("padding").file_size = 1 << 30
    with pytest.raises(FileError, match="unpacks to over 256 MB"):
        read_lexicon(saved)
