import json
import zipfile
from dataclasses import replace

import numpy as np
import psutil
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tutor.editing.draft import Draft
from tutor.errors import FileError, TutorError
from tutor.lexicon import pack
from tutor.lexicon.manifest import parts_of
from tutor.lexicon.pack import read_lexicon, read_whole_lexicon, write_lexicon
from tutor.model.landmarks import Detail, Landmarks
from tutor.model.lexicon import Blob, Example, Lexicon, Mark, Sign, Strictness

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


@st.composite
def clips(draw):
    rng, frames = np.random.default_rng(draw(st.integers(0, 99))), draw(st.integers(1, 4))
    hands, body, face = (rng.random((frames, *shape, 3), np.float32) for shape in ((2, 21), (33,), (468,)))
    hands[rng.random((frames, 2)) < 0.3] = np.nan
    face, brightness = draw(st.sampled_from([None, face])), draw(st.none() | st.floats(0, 1))
    return Landmarks(
        rng.random(frames).cumsum(), hands, body, (640, 480), face, brightness, draw(st.sampled_from(Detail))
    )


TEXT, NAME, BLOB = st.text(max_size=8), st.text(min_size=1, max_size=8), st.binary(max_size=8).map(Blob.of)
EXAMPLE = st.builds(
    replace, st.builds(Example.of, TEXT, clips(), st.integers(1, 9), face=st.just(True)),
    video=st.none() | BLOB, variant=TEXT, credit=TEXT, source=TEXT,
)  # fmt: skip
SIGN = st.builds(
    Sign, NAME, st.lists(EXAMPLE, min_size=1, max_size=2).map(tuple), TEXT, TEXT,
    approved=st.booleans(), hidden=st.booleans(), unnamed=st.booleans(), marks=st.frozensets(st.sampled_from(Mark)),
)  # fmt: skip
SIGNS = st.lists(SIGN, min_size=1, max_size=3, unique_by=lambda sign: sign.gloss)
LEXICON = st.builds(
    Lexicon, TEXT, SIGNS.map(lambda signs: (replace(signs[0], hidden=False, unnamed=False), *signs[1:])), TEXT,
    fitted=st.dictionaries(NAME, BLOB, max_size=2), models=st.dictionaries(NAME, BLOB, max_size=2),
    strictness=st.dictionaries(TEXT, st.sampled_from(Strictness), max_size=2),
    accepted=st.frozensets(TEXT, max_size=2), edited=st.booleans(),
)  # fmt: skip


@settings(shared_folder, suppress_health_check=list(HealthCheck))
@given(lexicon=LEXICON)
def test_any_lexicon_survives_a_file_and_a_draft(tmp_path, lexicon):
    def contents(lexicon):
        return {name: blob.read() for name, blob in parts_of(lexicon).items()}

    write_lexicon(lexicon, tmp_path / "a.signs")
    read = read_whole_lexicon(tmp_path / "a.signs")
    assert read == lexicon
    assert (read.fitted, contents(read)) == (lexicon.fitted, contents(lexicon))
    draft = Draft.begin(tmp_path, read)
    draft.close()
    (tmp_path / "a.signs").unlink()
    assert (drafted := Draft.open(draft.folder).lexicon) == replace(lexicon, edited=True)
    assert contents(drafted) == contents(replace(lexicon, fitted={}))


@given(clips())
def test_any_landmarks_survive_being_stored(clip):
    example = Example.of("a", clip, face=True)
    back = example.landmarks
    assert all(np.array_equal(getattr(back, n), getattr(clip, n), equal_nan=True) for n in ("times", "hands", "body"))
    assert (back.frame_wh, back.brightness, back.detail) == (clip.frame_wh, clip.brightness, clip.detail)
    assert example.detail == clip.detail
    assert back.face is None if clip.face is None else np.allclose(back.face, clip.face, atol=5e-4)


def test_a_lexicon_that_could_not_be_opened_again_is_not_saved(saved, monkeypatch):
    before = saved.read_bytes()
    for limit in ("LARGEST_MANIFEST", "LARGEST_PART", "LARGEST_TOTAL", "MOST_PARTS"):
        with monkeypatch.context() as patch, pytest.raises(FileError, match="too large to open"):
            patch.setattr(pack, limit, 2)
            write_lexicon(synthetic("three"), saved)
    assert saved.read_bytes() == before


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
