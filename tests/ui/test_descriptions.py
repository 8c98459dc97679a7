from PySide6.QtWidgets import QApplication

from tests.ui import editing
from tests.ui.test_editor import check_access, open_editor
from tutor.assessment.judge import Judge
from tutor.model.description import FREE, Part
from ui.screens.editor.description import DescriptionDialog


def test_a_teacher_reads_a_description_corrects_it_and_undoes_that(user):
    open_editor(user)
    user.press("The starter lexicon")
    editing.settle(user)
    editing.select(user, "hello")
    user.sees("at the forehead")
    check_access(user)
    user.press("Correct")
    (dialog,) = (widget for widget in QApplication.topLevelWidgets() if isinstance(widget, DescriptionDialog))
    for part, value in ((Part.PLACE, FREE), (Part.REPEAT, "repeated")):
        dialog.menus[part].setCurrentIndex(dialog.menus[part].findData(value))
    user.do(dialog.accept)
    user.wait(lambda: "repeated" in user.text() and "forehead" not in user.text())
    editing.use_for_lessons(user)
    described = Judge(user.window.state.lexicon, "embedding").describe("hello")
    assert (described[Part.PLACE], described[Part.REPEAT]) == (None, "repeated")
    user.press("Undo")
    user.sees("at the forehead")
