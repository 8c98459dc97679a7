"""What an import leaves for the teacher: files that were not used, takes to group and signs to name."""

from functools import partial, reduce

from PySide6.QtWidgets import QWidget

from tutor.editing import edits
from tutor.editing.grouping import Group, find_groups, join_group
from tutor.lexicon.lexicon import Sign
from ui.editor.controls import Field, Page, TakePlayer
from ui.editor.workshop import Workshop
from ui.text import isolated, tr
from ui.widgets.basics import Button, Card, Icon, Line, Text
from ui.widgets.layouts import STRETCH, Scrolled, column, row

_GROUPS_SHOWN = 30
_NAMES_SHOWN = 8


class ReviewPage(Page):
    def __init__(self, shop: Workshop) -> None:
        super().__init__(shop)
        self.player, self._place, self._file = TakePlayer(), Text(kind="heading"), Line(kind="muted")
        self.word = Field(tr("The word for this sign"), hint=tr("Type its word, then press Enter"))
        self.word.returnPressed.connect(self._name)
        actions = row(
            (self.word, 1), Button(tr("Name it"), self._name), Button(tr("Discard it"), self._discard, "danger")
        )
        self._naming = Card(column(column(self._place, self._file, gap=0), (self.player, 1), actions, margin=16))
        self._questions = Scrolled()
        self._first: QWidget | None = None
        self.setLayout(row((self._naming, 1), (self._questions, 1), gap=20))

    def count(self) -> int:
        return len(self._unnamed()) + len(find_groups(self.shop.lexicon)) + len(self.shop.problems)

    def refresh(self) -> None:
        unnamed, groups, problems = self._unnamed(), find_groups(self.shop.lexicon), self.shop.problems
        self._naming.setVisible(bool(unnamed))
        if unnamed:
            self._place.setText(tr("What is this sign? Left to name: {count}", count=len(unnamed)))
            self._file.setText(unnamed[0].examples[0].name)
            self.player.show_take(unnamed[0].examples[0])
        cards: list[QWidget] = [self._problems_card(problems)] if problems else []
        cards += [self._groups_card(groups)] if groups else []
        had_focus = self.isAncestorOf(self.window().focusWidget() or self.window())
        self._questions.setVisible(bool(cards))
        self._questions.fill(column(*cards, STRETCH))
        self._first = self.word if unnamed else next((b for card in cards for b in card.findChildren(Button)), None)
        if had_focus:
            self.focus_first()

    def focus_first(self) -> None:
        if self._first:
            self._first.setFocus()

    def _unnamed(self) -> list[Sign]:
        return [sign for sign in self.shop.lexicon.signs if sign.unnamed]

    def _problems_card(self, problems: list[str]) -> Card:
        title = Text(tr("Not used: {count}", count=len(problems)), "heading")
        heading = row(Icon("warning", "close"), (title, 1), Button(tr("Dismiss"), self.shop.dismiss_problems))
        advice = Text(
            tr("Mend or film these again, then add the folder once more. Only what is new is added."), "muted"
        )
        return Card(column(heading, Text("\n".join(problems)), advice, margin=16), "close")

    def _groups_card(self, groups: list[Group]) -> Card:
        heading = row((Text(tr("Are these takes of one word?"), "heading"), 1))
        shown = groups[:_GROUPS_SHOWN]
        if len(shown) > 1:
            heading.addWidget(Button(tr("Join all of these"), partial(self._join, shown), "quiet"))
        rows = []
        for group in shown:
            names = ", ".join(isolated(sign.gloss) for sign in group.signs[:_NAMES_SHOWN])
            join = Button(tr("One word"), partial(self._join, [group]))
            join.setAccessibleName(tr("One word: {word}", word=group.word))
            part = Button(tr("Different words"), partial(self._part, group))
            part.setAccessibleName(tr("Different words: {words}", words=names))
            rows.append(row((Text(names + "…" * (len(group.signs) > _NAMES_SHOWN)), 1), join, part, gap=8))
        return Card(column(heading, *rows, margin=16))

    def _join(self, groups: list[Group]) -> None:
        self.shop.edit(reduce(join_group, groups, self.shop.lexicon))

    def _part(self, group: Group) -> None:
        self.shop.edit(edits.accept(self.shop.lexicon, group.key))

    def _name(self) -> None:
        word = self.word.text()
        self.word.clear()
        self.shop.edit(edits.rename(self.shop.lexicon, self._unnamed()[0].id, word))

    def _discard(self) -> None:
        self.shop.edit(edits.remove(self.shop.lexicon, {self._unnamed()[0].id}), tr("Discarded. Undo brings it back."))
