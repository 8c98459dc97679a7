"""Every string that the window shows goes through here."""

from PySide6.QtCore import QCoreApplication, QLocale, QTranslator

from tutor.files import ASSETS

CONTEXT = "SignTutor"


def tr(text: str, **values: object) -> str:
    """Translate, then fill in each {name}. A right-to-left value cannot reorder the words around it."""
    translated = QCoreApplication.translate(CONTEXT, text)
    for name, value in values.items():
        filling = f"\N{FIRST STRONG ISOLATE}{value}\N{POP DIRECTIONAL ISOLATE}" if isinstance(value, str) else value
        translated = translated.replace(f"{{{name}}}", str(filling))
    return translated


def install_translation(app: QCoreApplication) -> None:
    """The system's language, where assets/translations has it."""
    translator = QTranslator(app)
    if translator.load(QLocale(), "sign-tutor", "_", str(ASSETS / "translations")):
        app.installTranslator(translator)
