"""What the editor asks while it imports."""

from PySide6.QtWidgets import QComboBox, QDialog

from tests.folders import BOOKS, DRINKS, lessons_of, others, put
from tests.ui import editing
from tests.ui.test_editor import check_access, open_editor


def answer_dialog(user, button, columns=()):
    user.wait(lambda: user.visible(QDialog))
    for name, index in dict(columns).items():
        (menu,) = (menu for menu in user.visible(QComboBox) if menu.accessibleName() == name)
        menu.setCurrentIndex(index)
        menu.activated.emit(index)
    user.click(button)
    editing.settle(user)


def test_the_teacher_says_whether_a_folder_is_a_word_or_a_lesson(user, data, tmp_path):
    names = ["water/anna", "water/ben", "family/tata", "family/baka"]
    open_editor(user)
    editing.drop(user, put(data, tmp_path / "class", dict(zip(names, others(data, 4), strict=True))))
    user.sees("Is this folder one word, or a lesson of words?")
    check_access(user)
    user.press("A lesson: family")
    user.press("One word: water")
    assert lessons_of(editing.draft_of(user).as_taught()) == {"": {"water": 2}, "family": {"baka": 1, "tata": 1}}


def test_a_folders_list_is_shown_once_and_its_columns_can_be_picked(user, data, tmp_path):
    folder = put(data, tmp_path / "class", {"1": BOOKS[0], "2": DRINKS[0]})
    (folder / "popis.csv").write_text("Datoteka;Riječ\n1;knjiga\n2;piće\n", "utf-8")
    (folder / "readme.txt").write_text("Filmed in May.\n")
    open_editor(user)
    editing.drop(user, folder)
    answer_dialog(user, "Import", {"Video file": 1, "Word": 2})
    assert editing.glosses(user) == ["knjiga", "piće"]

    (folder / "popis.csv").write_text("word,lesson\nknjiga,Škola\n", "utf-8")
    editing.drop(user, folder)
    answer_dialog(user, "Import")
    editing.select(user, "piće")
    user.press("Delete this sign")
    editing.drop(user, folder)
    user.sees("1 take was left out, as you deleted it.")
    assert lessons_of(editing.draft_of(user)) == {"Škola": {"knjiga": 1}}


def test_a_list_by_itself_can_be_cancelled_undone_or_left_open(user, data, tmp_path):
    (words := tmp_path / "words.csv").write_text("word,lesson\nbook,School\n")
    open_editor(user)
    editing.drop(user, put(data, tmp_path / "class", {"book": BOOKS[0]}))
    for button, lesson in (("Cancel", ""), ("Import", "School")):
        editing.drop(user, words)
        answer_dialog(user, button)
        assert list(editing.draft_of(user).lessons) == [lesson]
    user.press("Undo")
    assert list(editing.draft_of(user).lessons) == [""]
    editing.drop(user, words)
    open_editor(user)
    user.press("class")
    user.sees("An import was not finished")
