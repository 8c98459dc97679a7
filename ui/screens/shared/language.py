"""The choice of language, which holds for everyone on this computer."""

from PySide6.QtWidgets import QWidget

from tutor.data_folder import data_folder
from tutor.languages import catalogue_problems, is_model_translated, languages_on_offer, write_template
from tutor.text import chosen_language, current_language, tr
from ui.services.state import State
from ui.widgets.controls import Button, Menu
from ui.widgets.dialogs import ask_to_save
from ui.widgets.labels import Text
from ui.widgets.layouts import column


class LanguageChooser(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self.menu = Menu(tr("Language"), {"": tr("As the system"), **languages_on_offer()}, chosen_language())
        self.menu.activated.connect(lambda: state.choose_language(self.menu.currentData()))
        caveat = tr("This language is model-translated. No native speaker has reviewed it.")
        self._about = Text(" ".join([caveat] * is_model_translated(current_language()) + catalogue_problems()), "muted")
        add = Button(tr("Add a language…"), self._save_template, "quiet")
        self.setLayout(column(Text(tr("Language"), "strong"), self.menu, self._about, add, gap=6))
        self._about.setVisible(bool(self._about.text()))

    def _save_template(self) -> None:
        def tell(_: None) -> None:
            how = tr(
                "Translate {file} in a text editor. Name it by its language, such as nl.po, and put it in {folder}.",
                file=path.name if path else "",
                folder=str(data_folder()),
            )
            self._about.setText(how)
            self._about.show()

        if path := ask_to_save(self, tr("Add a language…"), "sign-tutor.po"):
            self._state.jobs.run(lambda _: write_template(path), tell, label=tr("Saving…"))
