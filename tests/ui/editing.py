"""Uses the lexicon editor as a teacher does. Each function takes the `user` fixture, with the editor on view."""

from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from tutor.text import without_isolates
from ui.screens.editor.screen import EditorScreen


def editor(user):
    (screen,) = user.visible(EditorScreen)
    return screen


def draft_of(user):
    return editor(user).draft_editor.session.lexicon


def glosses(user):
    return [sign.gloss for sign in draft_of(user).signs]


def settle(user):
    """Wait until no import, save or check is running."""
    screen = editor(user)
    user.wait(
        lambda: (
            screen.draft_editor
            and not (screen.draft_editor.session.jobs.busy or screen.draft_editor.session.chores.busy)
        )
    )


def drop(user, *paths, wait=True):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    gesture = QPointF(9, 9), Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    screen = editor(user)
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(screen, kind(*gesture))
    if wait:
        settle(user)


def fill(user, field, text):
    field.setFocus()
    field.selectAll()
    user.type(text)
    user.key(Qt.Key.Key_Tab)


def select(user, *words):
    """Click these signs in the list."""
    user.press("Signs (")
    listing = editor(user).draft_editor.signs.words
    rows = {
        without_isolates(listing.item(row).text()).split(" · ")[0]: listing.item(row) for row in range(listing.count())
    }
    for place, word in enumerate(words):
        listing.scrollToItem(rows[word])
        keys = Qt.KeyboardModifier.ControlModifier if place else Qt.KeyboardModifier.NoModifier
        QTest.mouseClick(
            listing.viewport(), Qt.MouseButton.LeftButton, keys, listing.visualItemRect(rows[word]).center()
        )


def rename(user, word, new):
    select(user, word)
    fill(user, editor(user).draft_editor.signs.word, new)


def put_in_lesson(user, lesson, *words):
    select(user, *words)
    fill(user, editor(user).draft_editor.signs.lesson, lesson)


def check_health(user):
    """The findings' titles. The first is then on view, so that `user.press("Delete the take")` acts on it."""
    user.press("Health check")
    settle(user)
    listing = editor(user).draft_editor.health.listing
    return [without_isolates(listing.item(row).text()) for row in range(listing.count())]


def export(user, path):
    def answer():
        if dialogs := user.visible(QFileDialog):
            dialogs[0].findChild(QLineEdit, "fileNameEdit").setText(str(path))
            dialogs[0].accept()
        else:
            QTimer.singleShot(20, user.window, answer)

    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    QTimer.singleShot(0, user.window, answer)
    user.press("Export")
    settle(user)
    user.sees("Exported to")


def use_for_lessons(user):
    user.press("Use for lessons")
    settle(user)
    user.sees("Lessons and the kiosk now use")
