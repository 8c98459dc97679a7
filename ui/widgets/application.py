"""Qt's application: its style, its scale and the language of its own dialogs."""

import os
import sys

from PySide6.QtCore import QLibraryInfo, QLocale, QSize, QTranslator
from PySide6.QtWidgets import QApplication

from tutor.text import ENGLISH, current_language

SMALLEST_WINDOW, _LEAST_ROOM = QSize(1000, 630), QSize(1024, 680)
"""In pixels at the scale in use. The room holds the window's frame too."""
_FONTS = ["Segoe UI", "Helvetica Neue", "Noto Sans"]


def application() -> QApplication:
    app = QApplication.instance() or _scaled_to_fit()
    assert isinstance(app, QApplication)
    if app.applicationName() != "sign-tutor":
        app.setApplicationName("sign-tutor")
        app.setStyle("Fusion")
        font = app.font()
        font.setFamilies([*_FONTS, font.family()])
        app.setFont(font)
    return app


def follow_language() -> None:
    """Have Qt's own buttons, menus and dates follow the language in use."""
    app, language = application(), current_language()
    for earlier in app.findChildren(QTranslator):
        app.removeTranslator(earlier)
        earlier.deleteLater()
    system = QLocale.system()
    locale = system if system.name().startswith(language) else QLocale(language)
    QLocale.setDefault(locale)
    if language != ENGLISH:
        translator = QTranslator(app)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if translator.load(QLocale(language), "qtbase", "_", folder):
            app.installTranslator(translator)


def _scaled_to_fit() -> QApplication:
    """The system's scaling is used as far as the screen has room for it, since a lesson cannot scroll by itself.

    Qt tells the screen's size only to an application, and reads the scale only when one starts.
    """
    app = QApplication(sys.argv[:1])
    screen = app.primaryScreen()
    room, scale = screen.availableSize(), screen.devicePixelRatio()
    share = max(1 / scale, min(room.width() / _LEAST_ROOM.width(), room.height() / _LEAST_ROOM.height()))
    if share >= 1:
        return app
    app.shutdown()
    os.environ["QT_SCALE_FACTOR"] = str(round(share * float(os.environ.get("QT_SCALE_FACTOR") or 1), 3))
    return QApplication(sys.argv[:1])
