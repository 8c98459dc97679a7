"""Uses the kiosk and the teacher's pages. Each function takes the `user` fixture."""

from PySide6.QtWidgets import QDialog, QFileDialog, QPushButton

from tests.ui.driving import name_of

PIN = "246810"


def start_new_kiosk(user):
    """From the set-up, with the focus in its first field."""
    for _ in range(2):
        user.type(PIN)
        user.key()
    user.press("Start the kiosk")
    user.sees("Welcome")


def unlock(user, pin=PIN):
    user.sees("Teacher's PIN")
    user.type(pin)
    user.key()


def answer_with_file(monkeypatch, path):
    """The system's file dialogs answer with this path."""
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(path)], ""))
    monkeypatch.setattr(QFileDialog, "exec", lambda _: True)
    monkeypatch.setattr(QFileDialog, "selectedFiles", lambda _: [str(path)])


def press_with_file(user, monkeypatch, button, path):
    answer_with_file(monkeypatch, path)
    user.press(button)


def dialog_of(user):
    user.wait(lambda: user.visible(QDialog), calm=False)
    return user.visible(QDialog)[-1]


def answer(user, name):
    """Press a button of the open dialog."""
    dialog = dialog_of(user)
    user.do(next(b for b in dialog.findChildren(QPushButton) if name_of(b).startswith(name)).click)


def import_class(user, monkeypatch, path, *names):
    path.write_text("\n".join(names), "utf-8")
    user.press("Class list")
    press_with_file(user, monkeypatch, "Import a class list", path)
    answer(user, "Import")
    user.sees(f"{len(names)} pupils added.")
