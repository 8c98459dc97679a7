"""Every string that the window shows goes through here."""

from PySide6.QtCore import QCoreApplication, QLocale, QTranslator

from tutor.files import ASSETS

CONTEXT = "SignTutor"


def isolated(text: str) -> str:
    """Text that runs in its own direction, and cannot reorder the words around it."""
    return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"


def tr(text: str, **values: object) -> str:
    """Translate, then fill in each {name}."""
    translated = QCoreApplication.translate(CONTEXT, text)
    for name, value in values.items():
        translated = translated.replace(f"{{{name}}}", isolated(value) if isinstance(value, str) else str(value))
    return translated


def install_translation(app: QCoreApplication) -> None:
    """The system's language, where assets/translations has it."""
    translator = QTranslator(app)
    if translator.load(QLocale(), "sign-tutor", "_", str(ASSETS / "translations")):
        app.installTranslator(translator)
