from tests.ui import editing
from tests.ui.test_editor import check_access, open_editor
from tutor.model.lexicon import Mark


def test_a_teacher_marks_signs_and_undoes_it(user):
    def marks():
        return [sign.marks for sign in editing.draft_of(user).signs[:3]]

    open_editor(user)
    user.press("The starter lexicon")
    editing.settle(user)
    first, second = editing.glosses(user)[:2]
    editing.select(user, first)
    user.press("Nod")
    editing.select(user, first, second)
    assert not user.button("Nod").isChecked()
    user.press("Raised eyebrows")
    assert marks() == [{Mark.NOD, Mark.BROWS}, {Mark.BROWS}, set()]
    check_access(user)
    user.press("Raised eyebrows")
    assert marks() == [{Mark.NOD}, set(), set()]
    user.press("Undo")
    assert user.button("Raised eyebrows").isChecked()
    editing.use_for_lessons(user)
    taught = user.window.state.lexicon
    assert taught.signs[taught.index_of(first)].marks == {Mark.NOD, Mark.BROWS}
