"""A sign's instruction, with its controls and where it comes from."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSlider, QWidget

from tutor.errors import TutorError
from tutor.learning.course import Course
from tutor.model.lexicon import Example, Sign
from tutor.text import tr
from ui.widgets.controls import IconButton, Menu, Toggle
from ui.widgets.labels import Text
from ui.widgets.layouts import STRETCH, column, row
from ui.widgets.playback.controls import PlayButton, slow_button
from ui.widgets.playback.player import MOST_TURN, TURN_STEP, Player

CONTROLS_HEIGHT = 44


def caveat_of(sign: Sign) -> str:
    if sign.video:
        return ""
    if sign.approved:
        return tr("The figure is a computed guide, approved by your teacher.")
    if sign.parts and not sign.spelt:
        return tr("The figure is a computed guide. No Deaf signer has reviewed it, or the order of these signs.")
    return tr("The figure is a computed guide that no Deaf signer has reviewed.")


def origin_of(sign: Sign, course: Course) -> str:
    own = "".join(form.credit * form.is_computed for form in sign.examples[:1])
    return " ".join(filter(None, [caveat_of(sign), own or course.lexicon.credit]))


class Guide(QWidget):
    instructed = Signal(str)
    """With the written instruction of the form on view."""
    forms_listed = Signal(list)
    """With a name for each form that `show_form` can show."""

    def __init__(self) -> None:
        super().__init__()
        self.player = player = Player(tr("The sign"))
        self.turn = QSlider(Qt.Orientation.Horizontal)
        self.turn.setRange(-MOST_TURN // TURN_STEP, MOST_TURN // TURN_STEP)
        self.turn.setPageStep(3)
        self.turn.setMinimumWidth(44)
        self.turn.setMaximumWidth(120)
        self.turn.setAccessibleName(tr("Turn the figure"))
        self.turn.setToolTip(tr("Turn the figure, or drag it"))
        self.turn.valueChanged.connect(self._turn)
        player.dragged.connect(lambda steps: self.turn.setValue(self.turn.value() + steps))
        self.own_view = IconButton(tr("The signer's own view"), self._look, "eye")
        self.own_view.setCheckable(True)
        self._mirror = Toggle(tr("Mirror"), player.set_mirror, icon="mirror")
        self._mirror.clicked.connect(self._keep_mirror)
        self._chosen_mirror: bool | None = None
        self._shown: tuple[Sign, list[Example], Course] | None = None
        controls = row(
            IconButton(tr("Previous frame"), lambda: player.step(-1), "step-back"),
            PlayButton(player),
            IconButton(tr("Next frame"), lambda: player.step(1), "step-on"),
            STRETCH,
            self.turn,
            self.own_view,
            slow_button(player),
            self._mirror,
            gap=0,
        )
        controls.addStrut(CONTROLS_HEIGHT)
        self.setLayout(column((player, 1), controls, gap=8))

    def show_sign(self, sign: Sign, course: Course) -> None:
        forms = [] if sign.parts else _forms_of(sign)
        self._shown = course.as_asked(sign), forms, course
        self.forms_listed.emit([form.variant or tr("Form {number}", number=n) for n, form in enumerate(forms, 1)])
        self.show_form(0)

    def show_form(self, place: int) -> None:
        from tutor.guide.instruction import instruction_for, phrase_instruction
        from tutor.guide.showing import description_of

        assert self._shown
        sign, forms, course = self._shown
        form, left_handed = forms[place] if forms else None, course.profile.left_handed
        if form:
            self.player.show_sign(
                sign, left_handed, form=form, in_full=True, is_letter=sign.gloss in course.lexicon.letters
            )
        else:
            self.player.show_phrase(sign, course.lexicon, left_handed)
        if self._chosen_mirror is not None:
            self.player.set_mirror(self._chosen_mirror)
        self._mirror.setChecked(self.player.mirror)
        for control in (self.turn, self.own_view):
            control.setVisible(not (form or sign).video)
        self._look()
        try:
            instruction = (
                instruction_for(sign, form, description_of(sign, form), left_handed)
                if form
                else phrase_instruction(sign, course.lexicon)
            )
        except TutorError:  # The player says what is damaged.
            instruction = ""
        self.player.setAccessibleDescription(instruction)
        self.instructed.emit(instruction)

    def _turn(self) -> None:
        self.own_view.setChecked(False)
        self._look()

    def _look(self) -> None:
        self._mirror.setEnabled(not (self.own_view.isChecked() and self.own_view.isVisibleTo(self)))
        self.player.set_turn(None if self.own_view.isChecked() else self.turn.value() * TURN_STEP)

    def _keep_mirror(self) -> None:
        self._chosen_mirror = self._mirror.isChecked()


def _forms_of(sign: Sign) -> list[Example]:
    """The first take of each form that has a name, and each computed one."""
    forms: dict[tuple[str, str], Example] = {}
    for example in sign.examples:
        if not forms or example.variant or example.is_computed:
            forms.setdefault((example.variant, example.stored.digest * example.is_computed), example)
    return list(forms.values())


class Footnote(Text):
    """Small print that a long credit cannot push the pictures aside with."""

    def __init__(self, text: str = "", kind: str = "small") -> None:
        super().__init__(text, kind, tallest=76)


class Instructions(QWidget):
    """The guide's written instruction, between a choice of the sign's forms and the teacher's own note."""

    def __init__(self, guide: Guide, from_afar: bool = False) -> None:
        super().__init__()
        self.written, self.note = Text(kind="far" * from_afar, tallest=124), Text(kind="strong", tallest=124)
        guide.instructed.connect(self.written.setText)
        self.forms = Menu(tr("Form of the sign"))
        self.forms.setMaximumWidth(200)
        self.forms.activated.connect(guide.show_form)
        guide.forms_listed.connect(self._list_forms)
        self.setLayout(row(self.forms, (self.written, 2), (self.note, 1), gap=16))

    def show_note(self, sign: Sign) -> None:
        self.note.setText(sign.notes)
        self.note.setVisible(bool(sign.notes))

    def _list_forms(self, names: list[str]) -> None:
        self.forms.clear()
        self.forms.addItems(names)
        self.forms.setVisible(len(names) > 1)
