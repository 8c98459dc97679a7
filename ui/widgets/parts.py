"""The signs of a phrase or the letters of a word, in a row that lights up."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from tutor.model.feedback import Verdict
from ui.widgets.basics import Card, Icon, set_kind
from ui.widgets.labels import Line
from ui.widgets.layouts import STRETCH, Slot, column, holding, row
from ui.widgets.verdicts import verdict_icon, verdict_word

_MOST_IN_A_ROW, _ICON = 14, 22


class PartCard(Card):
    def __init__(self, gloss: str, small: bool) -> None:
        self.gloss = gloss
        self._name, self._icon = (
            Line(gloss.upper(), "heading" if small else "title", centred=True),
            Icon("", "muted", _ICON),
        )
        super().__init__(row((self._name, 1), self._icon, gap=0, margin=6))
        self._name.ensurePolished()
        self.setMaximumWidth(self._name.fontMetrics().horizontalAdvance(self._name.text()) + 2 * _ICON + 20)

    def mark(self, verdict: Verdict | None, is_due: bool) -> None:
        self.verdict: Verdict | None = verdict
        self._icon.show_icon(*verdict_icon(verdict) if verdict else ("", "muted"))
        self._icon.setVisible(bool(verdict))
        set_kind(self, verdict.value if verdict else "due" if is_due else "card")
        self.setAccessibleName(f"{self.gloss}: {verdict_word(verdict)}" if verdict else self.gloss)


class PartsRow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.cards: list[PartCard] = []
        self._slot = Slot()
        self.setLayout(column(self._slot))
        self.hide()

    def show_parts(self, glosses: Sequence[str]) -> None:
        """With none, the row is hidden."""
        small = len(glosses) > _MOST_IN_A_ROW or sum(map(len, glosses)) > 30
        self.cards = [PartCard(gloss, small) for gloss in glosses]
        rows = [self.cards[start : start + _MOST_IN_A_ROW] for start in range(0, len(glosses), _MOST_IN_A_ROW)]
        lines = (row(STRETCH, *((card, 100 * card.maximumWidth()) for card in own), STRETCH, gap=6) for own in rows)
        self._slot.fill(holding(column(*lines, gap=4)))
        self.setVisible(bool(glosses))
        self.mark([])

    def mark(self, verdicts: Sequence[Verdict | None], due: int = -1) -> None:
        for place, card in enumerate(self.cards):
            card.mark(verdicts[place] if verdicts else None, place == due)
