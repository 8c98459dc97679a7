import shutil
import zipfile

import pytest

from tests.editing.test_importing import bring
from tests.folders import DRINKS, lessons_of, others, put


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["Drive/Razred/knjiga"], {"Razred": {"knjiga": 1}}),
        (["Class/Class/knjiga", "Class/Class/pas"], {"": {"knjiga": 1, "pas": 1}}),
        (["a/b/Videos/knjiga", "a/b/Videos/pas"], {"": {"knjiga": 1, "pas": 1}}),
        (["a/b/c/knjiga", "a/b/c/pas/1"], {"": {"knjiga": 1, "pas": 1}}),
        (["a/b/Pets/cat", "a/b/Pets/dog"], {"Pets": {"cat": 1, "dog": 1}}),
        (["a/b/voda/1", "a/b/voda/2"], None),
        (["Class/Drinks/voda/1", "Class/Drinks/sok/1"], {"Drinks": {"sok": 1, "voda": 1}}),
    ],
)
def test_wrapper_folders_are_not_words(data, draft, tmp_path, names, expected):
    folder = put(data, tmp_path / "zipped", dict(zip(names, others(data, 2) if expected else DRINKS, strict=False)))
    assert bring(draft, tmp_path / shutil.make_archive(tmp_path / "a", "zip", folder)) == []
    assert lessons_of(draft.lexicon.as_taught()) == (expected or {"": {"voda": 2}})


def test_an_entry_too_deep_and_one_that_is_no_video_are_named(data, draft, tmp_path):
    clip = (put(data, tmp_path, {"drink": DRINKS[0]}) / "drink.pose").read_bytes()
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for name in ("drink.pose", "a/" * 1200 + "deep.pose", "film.mts", "Thumbs.db"):
            archive.writestr(name, clip)
    deep, other = bring(draft, tmp_path / "a.zip")
    assert deep.startswith("a/…/deep.pose: lies over 50 folders deep") and other.startswith("film.mts: ")
    assert lessons_of(draft.lexicon) == {"": {"drink": 1}}


@pytest.mark.parametrize("encoding", ["cp437", "cp850", "utf-8"])
def test_an_accented_name_is_read_as_explorer_or_macos_writes_it(data, draft, tmp_path, encoding):
    """Neither sets the flag for UTF-8, so the name's bytes are put in afterwards."""
    name, path = "café año.pose".encode(encoding), tmp_path / "a.zip"
    with zipfile.ZipFile(path, "w") as archive:
        archive.write(put(data, tmp_path, {"drink": DRINKS[0]}) / "drink.pose", "Q" * len(name))
    path.write_bytes(path.read_bytes().replace(b"Q" * len(name), name))
    assert bring(draft, path) == []
    assert lessons_of(draft.lexicon) == {"": {"café año": 1}}
