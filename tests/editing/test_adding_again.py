"""A folder that is added again brings only what is new or changed."""

import shutil
from dataclasses import replace

import pytest

from tests.editing.test_importing import bring
from tests.folders import BOOKS, DRINKS, lessons_of, others, put
from tutor.editing import edits
from tutor.editing.draft import Draft

LIST = "file,word,lesson,notes\nIMG_0001,book,School,Open it\nIMG_0002,drink,Food,\n,cat,Pets,Whiskers\n,dog,Pets,\n"


def id_of(draft, word):
    return edits.sign_called(draft.lexicon, word).id


def rename(draft, word, new):
    draft.change(edits.rename(draft.lexicon, id_of(draft, word), new))


def delete(draft, word):
    draft.change(edits.remove(draft.lexicon, {id_of(draft, word)}))


@pytest.fixture
def listed(data, draft, tmp_path):
    """A folder with a word list, which was added and then edited in every way."""
    cat, dog = others(data, 2)
    folder = put(data, tmp_path / "class", {"IMG_0001": BOOKS[0], "IMG_0002": DRINKS[0], "cat": cat, "dog": dog})
    (folder / "words.csv").write_text(LIST)
    assert bring(draft, folder) == []
    rename(draft, "book", "libro")
    rename(draft, "cat", "gato")
    draft.change(edits.put_in_lesson(draft.lexicon, {id_of(draft, "libro")}, "Pets"))
    draft.change(edits.update(draft.lexicon, {id_of(draft, "gato")}, notes="Mine"))
    draft.change(edits.move_lesson(draft.lexicon, "Pets", -1))
    return folder


@pytest.mark.parametrize("zipped", [False, True])
def test_renames_moves_and_deletions_outlast_the_folder_and_its_list(draft, listed, tmp_path, zipped):
    delete(draft, "dog")
    delete(draft, "drink")
    draft = Draft.open(draft.folder)
    edited = draft.lexicon
    again = tmp_path / shutil.make_archive(tmp_path / "a", "zip", listed) if zipped else listed
    assert bring(draft, again) == []
    assert draft.lexicon.signs == edited.signs
    bring(draft, listed / "dog.pose")
    assert edits.sign_called(draft.lexicon, "dog")


def test_only_the_cells_and_rows_that_changed_apply(data, draft, listed):
    put(data, listed, {"IMG_0003": BOOKS[1]})
    changed = LIST.replace("Open it", "Two hands").replace("drink,Food", "sip,Food").replace("cat,Pets", "cat,Cats")
    (listed / "words.csv").write_text(changed + "IMG_0003,book,School,\n")
    assert bring(draft, listed) == []
    assert lessons_of(draft.lexicon) == {"Cats": {"gato": 1}, "Pets": {"dog": 1, "libro": 2}, "Food": {"sip": 1}}
    assert [edits.sign_called(draft.lexicon, word).notes for word in ("libro", "gato")] == ["Two hands", "Mine"]


def test_a_new_order_of_rows_applies(draft, listed):
    header, *rows = LIST.splitlines()
    (listed / "words.csv").write_text("\n".join([header, *reversed(rows)]))
    bring(draft, listed)
    assert [sign.gloss for sign in draft.lexicon.signs] == ["dog", "gato", "libro", "drink"]


def test_a_draft_from_before_the_log_keeps_its_renames_and_moves(draft, listed):
    draft.change(edited := replace(draft.lexicon, imported={}))
    bring(draft, listed)
    assert draft.lexicon.signs == edited.signs


def test_new_and_changed_clips_go_where_the_teacher_put_their_fellows(data, draft, tmp_path):
    cat, dog, mouse, other_cat, fish = others(data, 5)
    folder = put(data, tmp_path / "class", {"drink/1": DRINKS[0], "Pets/cat": cat, "Pets/dog": dog, "fish": fish})
    bring(draft, folder)
    rename(draft, "drink", "sip")
    rename(draft, "cat", "gato")
    draft.change(edits.rename_lesson(draft.lexicon, "Pets", "Animals"))
    before = edits.sign_called(draft.lexicon, "gato")
    put(data, folder, {"drink/2": DRINKS[1], "Pets/mouse": mouse, "Pets/cat": other_cat})
    (folder / "Sea").mkdir()
    (folder / "fish.pose").rename(folder / "Sea/fish.pose")
    (folder / "words.csv").write_text("word\nfish\n")
    assert bring(draft, folder) == []
    assert lessons_of(draft.lexicon) == {
        "": {"sip": 2},
        "Animals": {"gato": 1, "dog": 1, "mouse": 1},
        "Sea": {"fish": 1},
    }
    after = edits.sign_called(draft.lexicon, "gato")
    assert after.id == before.id and after.examples != before.examples


def test_the_answer_about_a_folder_holds_for_its_later_clips(data, draft, tmp_path):
    first, second, third = others(data, 3)
    bring(draft, folder := put(data, tmp_path / "class", {"water/anna": first, "water/ben": second}))
    draft.change(edits.make_lesson_of(draft.lexicon, id_of(draft, "water")))
    bring(draft, put(data, folder, {"water/carla": third}))
    assert lessons_of(draft.lexicon.as_taught()) == {"water": {"anna": 1, "ben": 1, "carla": 1}}


def test_an_import_that_was_undone_can_be_made_again(data, draft, tmp_path):
    bring(draft, folder := put(data, tmp_path / "class", {"book": BOOKS[0]}))
    draft.undo()
    bring(draft, folder)
    assert lessons_of(draft.lexicon) == {"": {"book": 1}}


def test_the_log_names_nothing_that_was_deleted(draft, listed):
    delete(draft, "drink")
    assert "drink" not in (draft.folder / "draft.json").read_text()
