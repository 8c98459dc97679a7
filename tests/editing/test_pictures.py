import shutil

import pytest
from PIL import Image

from tutor.editing import edits
from tutor.editing.importing import Request, gather, land
from tutor.lexicon.build import build_lexicon
from tutor.lexicon.pack import read_lexicon, write_lexicon
from tutor.lexicon.pictures import rgb_of
from tutor.progress import no_progress


@pytest.fixture
def folder(folder_of):
    folder = folder_of({"book.mp4": "07074", "drink/take 1.mp4": "17720", "yes.mp4": "64291"})
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "A pupil's phone"})
    Image.new("RGB", (2000, 1000), "red").save(folder / "Book.JPG", exif=exif)
    Image.new("RGBA", (20, 20)).save(folder / "drink.png")
    (folder / "yes.jpg").write_text("no picture")
    return folder


def bring_in(draft, *paths):
    land(draft, result := gather(draft, Request(paths=paths), lambda _: no_progress, answers={}))
    return {sign.gloss for sign in draft.lexicon.signs if sign.picture}, result.messages


def test_a_picture_beside_a_video_is_stored_upright_small_and_without_its_notes(folder, tmp_path):
    built = build_lexicon(folder, tmp_path / "out.signs")
    book, drink, yes = read_lexicon(tmp_path / "out.signs").signs
    assert rgb_of(book.picture, "").shape == (720, 360, 3) and b"phone" not in book.picture.read()
    assert rgb_of(drink.picture, "").min() > 250
    assert (yes.picture, built.skipped, [remark.path.name for remark in built.remarks]) == (None, (), ["yes.jpg"])


def test_the_editor_takes_pictures_from_a_zip_or_alone_and_erases_a_deleted_one(draft, folder, tmp_path):
    zipped = tmp_path / shutil.make_archive(tmp_path / "videos", "zip", folder)
    assert bring_in(draft, zipped)[0] == {"book", "drink"}
    write_lexicon(draft.lexicon, draft.published)
    book = draft.lexicon.meant("book")
    draft.change(edits.update(draft.lexicon, {book.id}, picture=None))
    assert bring_in(draft, zipped)[0] == {"drink"}
    for name in ("yes.png", "cat.png"):
        Image.new("L", (9, 9)).save(tmp_path / name)
    pictured, (message,) = bring_in(draft, tmp_path / "yes.png", tmp_path / "cat.png")
    assert pictured == {"drink", "yes"} and message.startswith("cat.png: is a picture for no sign")
    draft.close()
    assert read_lexicon(draft.published).meant("book").picture is None
    assert not list(draft.folder.rglob(book.picture.digest))
