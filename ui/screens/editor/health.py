"""The health check's findings, each with its videos and what to do."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QStackedLayout

from tutor.editing import edits
from tutor.editing.health import Finding, Kind, check_health, damaged_models
from tutor.editing.importing import Request
from tutor.lexicon.damage import Part
from tutor.model.lexicon import Example, Lexicon
from tutor.progress import Stages
from tutor.text import mark, tr, trn
from ui.screens.editor.controls import Page, TakePlayer, choose_files, is_typing
from ui.screens.editor.draft_session import DraftSession
from ui.screens.editor.takes import take_name
from ui.widgets.basics import Icon, Listing, ProgressBar, announce
from ui.widgets.controls import Button
from ui.widgets.labels import Line, Text
from ui.widgets.layouts import STRETCH, Slot, column, holding, placeholder, row


class HealthPage(Page):
    sign_wanted = Signal(str, object)
    recording_wanted = Signal(str)

    def __init__(self, session: DraftSession) -> None:
        super().__init__(session)
        self.findings: list[Finding | Part] = []
        """A `Part` is a damaged model."""
        self.checked: Lexicon | None = None
        """What the findings are about."""
        self._place = 0
        self._checking = False
        self.listing = Listing(tr("Findings"))
        self.listing.setFixedWidth(330)
        self.listing.currentRowChanged.connect(self._show_finding)
        self._detail = Slot()
        self._icon, self._verdict = Icon("", "", 56), Text("", "lead", centred=True)
        self._bar = ProgressBar(tr("Progress"))
        self._bar.setFixedWidth(320)
        self._views = QStackedLayout(self)
        self._views.addWidget(holding(placeholder(self._icon, self._verdict, row(STRETCH, self._bar, STRETCH))))
        self._views.addWidget(holding(row(self.listing, (self._detail, 1), gap=20)))
        session.chores.changed.connect(self._show_progress)
        session.chores.failed.connect(self._fail)
        session.imported.connect(self._check_again)

    def refresh(self) -> None:
        old, lexicon = self.checked, self.session.lexicon
        if old and (old.signs, old.models) == (lexicon.signs, lexicon.models) and old.accepted <= lexicon.accepted:
            standing = [f for f in self.findings if isinstance(f, Part) or f.key not in lexicon.accepted]
            return self._show(lexicon, standing)
        self._tell("wait", "accent", tr("Checking your signs…"))
        if not self._checking:
            self._checking = True
            self.session.chores.run(partial(_check, lexicon), partial(self._arrive, lexicon))
        return None

    def _check_again(self) -> None:
        """An import can repair a part without changing the lexicon."""
        self.checked = None
        if self.isVisible():
            self.refresh()

    def _arrive(self, lexicon: Lexicon, findings: list[Finding | Part]) -> None:
        self.checked, self.findings, self._checking = lexicon, findings, False
        if self.isVisible():
            self.refresh()
            announce(self, trn("{count} finding", "{count} findings", len(findings)))

    def _fail(self, message: str) -> None:
        self._checking = False
        self._tell("warning", "wrong", message)

    def _show(self, lexicon: Lexicon, findings: list[Finding | Part]) -> None:
        self.checked, self.findings = lexicon, findings
        self.listing.clear()
        if not findings:
            return self._tell("correct", "correct", tr("The health check found nothing to fix."))
        self._views.setCurrentIndex(1)
        self.listing.addItems([_title(finding) for finding in findings])
        self.listing.setCurrentRow(min(self._place, len(findings) - 1))
        return None if is_typing(self) else self.listing.setFocus()

    def _tell(self, icon: str, colour: str, text: str) -> None:
        self._icon.show_icon(icon, colour)
        self._verdict.setText(text)
        self._views.setCurrentIndex(0)
        self._show_progress()

    def _show_progress(self) -> None:
        _, done, total = self.session.chores.progress
        self._bar.setVisible(self.session.chores.busy)
        self._bar.setRange(0, max(total, 1))
        self._bar.setValue(done)

    def _show_finding(self, place: int) -> None:
        if place < 0:
            return
        self._place, finding = place, self.findings[place]
        takes = [] if isinstance(finding, Part) else [(_captioned_take(finding.sign.gloss, finding.take), 1)]
        if isinstance(finding, Finding) and finding.other and finding.other_take:
            takes.append((_captioned_take(finding.other.gloss, finding.other_take), 1))
        actions = row(*(Button(label, action) for label, action in self._actions(finding).items()), STRETCH, gap=8)
        heading = row(Icon("warning", "close"), (Line(_title(finding), "heading"), 1), gap=8)
        middle = (row(*takes), 1) if takes else STRETCH
        self._detail.fill(holding(column(heading, Text(_advice(finding)), middle, actions)))

    def _actions(self, finding: Finding | Part) -> dict[str, Callable[[], None]]:
        if isinstance(finding, Part):
            others = {engine: model for engine, model in self.session.lexicon.models.items() if engine != finding.owner}
            return {tr("Delete the model"): lambda: self.session.edit(replace(self.session.lexicon, models=others))}
        session, sign, take = self.session, finding.sign, finding.take
        replace_with = partial(self.apply, edits.replace_take, sign.id, take)

        def add_again() -> None:
            session.bring_in(Request(paths=choose_files(self), word=sign.gloss))

        delete = {tr("Delete the take"): partial(replace_with, [])}
        fine = {tr("It is fine"): partial(self.apply, edits.accept, finding.key)}
        show = {tr("Go to the sign"): partial(self.sign_wanted.emit, sign.id, take)}
        record = {tr("Record it again"): partial(self.recording_wanted.emit, sign.gloss)}
        if finding.kind == Kind.DISAGREES:
            return {
                tr("Accept as a variant"): partial(replace_with, [replace(take, variant=take.name)]),
                tr("It is another word"): partial(self.apply, edits.separate_take, sign.id, take),
                **delete,
                **show,
            }
        if finding.kind == Kind.DAMAGED:
            return {tr("Add the video again…"): add_again, **record, **delete}
        if finding.kind == Kind.CONFUSABLE:
            return {**record, **show, **fine}
        return {**record, **delete, **(show | fine if finding.kind == Kind.POORLY_SEEN else {})}


def _check(lexicon: Lexicon, stages: Stages) -> list[Finding | Part]:
    return [*damaged_models(lexicon), *check_health(lexicon, stages(""))]


def _captioned_take(gloss: str, take: Example) -> QLayout:
    player = TakePlayer()
    player.show_take(take)
    return column(Line(tr("{word}: {take}", word=gloss, take=take_name(take)), "muted"), (player, 1), gap=4)


def _title(finding: Finding | Part) -> str:
    if isinstance(finding, Part):
        return tr("The model for “{engine}” is damaged", engine=finding.owner)
    titles = {
        Kind.DAMAGED: mark("A take of “{word}” is damaged"),
        Kind.UNUSABLE: mark("A take of “{word}” cannot be used"),
        Kind.POORLY_SEEN: mark("Hands poorly seen in “{word}”"),
        Kind.DISAGREES: mark("Takes of “{word}” disagree"),
        Kind.CONFUSABLE: mark("“{word}” looks like “{other}”"),
    }
    return tr(titles[finding.kind], word=finding.sign.gloss, other=finding.other and finding.other.gloss)


def _advice(finding: Finding | Part) -> str:
    if isinstance(finding, Part):
        return tr("Add a sound copy of this lexicon's file to repair it, or delete the model and train it again.")
    return {
        Kind.DAMAGED: tr(
            "Add its video again, or a sound copy of this lexicon's file, and the take is repaired. If you have "
            "neither, record the sign again and delete this take."
        ),
        Kind.UNUSABLE: tr("It shows no sign. Record the sign again, and delete this take."),
        Kind.POORLY_SEEN: tr(
            "The hands were found in only {share}% of the sign. Film it again in good light, with both hands inside "
            "the picture, then delete this take.",
            share=round(100 * finding.figure),
        ),
        Kind.DISAGREES: tr(
            "The take on the left is unlike the other, and pupils would pass with either. If both are right, accept "
            "it as a variant. If it is a slip, delete it."
        ),
        Kind.CONFUSABLE: tr(
            "A pupil who makes one may pass for the other. If the words share a sign, that is fine. If not, record "
            "them again with the difference facing the camera, or make their lessons strict."
        ),
    }[finding.kind]
