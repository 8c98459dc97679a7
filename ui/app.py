"""Start the window."""

import signal
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QLocale, QSize
from PySide6.QtWidgets import QApplication

from tutor.data_folder import data_folder
from tutor.errors import FileError, TutorError
from tutor.learning.chosen_lexicon import remembered_lexicon
from tutor.learning.course import Clock, local_now
from tutor.learning.store import Store
from tutor.lexicon.pack import read_lexicon
from tutor.text import isolate_values, tr, use_chosen_language
from tutor.video.camera import parse_source
from ui.services.notices import Topic
from ui.services.responsive import responsive_interpreter
from ui.services.state import State
from ui.widgets.application import application, follow_language
from ui.widgets.theme import apply_skin, apply_theme
from ui.window import MainWindow

_SIZE = QSize(1366, 768)


def run_window(lexicon: Path | None, camera: str | None, tracker: str | None, engine: str, kiosk: bool = False) -> int:
    """Show the window until it is closed. Raises TutorError for what cannot be opened."""
    if sys.platform == "darwin":  # A program that is started from an icon has no LANG there.
        use_chosen_language(QLocale.system().uiLanguages())
    with open_window(lexicon, camera, tracker, engine, kiosk=kiosk) as window:
        sys.excepthook = partial(_report, window)
        # Qt's loop would hold Ctrl-C back. Ending at once loses nothing, since every attempt is already on disk.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        return QApplication.exec()


@contextmanager
def open_window(
    lexicon: Path | None,
    camera: str | None,
    tracker: str | None,
    engine: str,
    now: Clock = local_now,
    kiosk: bool = False,
) -> Iterator[MainWindow]:
    """The window on view. Its threads have ended and its store is closed on the way out."""
    given = read_lexicon(lexicon) if lexicon else None
    source = None if camera is None else parse_source(camera)
    isolate_values()  # Only now, since the errors above are for a terminal.
    store, store_error = _open_store()
    with closing(store), responsive_interpreter():
        signs, lexicon_error = (given, None) if given else remembered_lexicon(store)
        app = application()
        follow_language()
        apply_theme(store.setting("theme"))
        apply_skin(store.setting("skin"))
        state = State(store, signs, source, tracker, engine, now)
        if store_error:
            warning = tr("You can practise, but nothing will be saved.")
            state.notices.post(f"{store_error}. {warning}", Topic.RECORDS)
        if lexicon_error:
            stand_in = tr("The starter lexicon is in use until it is back, or a teacher chooses another.")
            state.notices.post(f"{lexicon_error}. {stand_in}", Topic.LEXICON)
        window = MainWindow(state)
        try:
            room = app.primaryScreen().availableSize()
            window.resize(_SIZE.boundedTo(room))
            if _SIZE.height() < room.height():
                window.show()
            else:
                window.showMaximized()
            if kiosk:
                window.start_kiosk(lexicon_lost=bool(lexicon_error or (store_error and not given)))
            window.activateWindow()
            yield window
        finally:
            window.shut_down()


def _open_store() -> tuple[Store, FileError | None]:
    """The store, or else one in memory and the reason to show: started from an icon, there is no terminal for it."""
    try:
        return Store(data_folder()), None
    except FileError as error:
        return Store(None), error


def _report(window: MainWindow, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """Show an error that escaped a slot. Qt would carry on, and a full disk must not pass unnoticed."""
    if not isinstance(error, TutorError):
        sys.__excepthook__(kind, error, trace)
    window.state.notices.post(str(error) or kind.__name__)
