"""How a sitting went."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tutor.learning.session import Session
from tutor.model.feedback import Verdict
from tutor.model.lexicon import Sign
from tutor.text import tr
from ui.widgets.basics import Card, Icon
from ui.widgets.labels import Line, Tag, Text
from ui.widgets.layouts import STRETCH, Scrolled, column, grid, row
from ui.widgets.verdicts import verdict_icon, verdict_word

_ONE_COLUMN = 5


class SummaryView(Scrolled):
    def __init__(
        self, session: Session, has_reviews: bool = True, beneath: Callable[[Sign], QWidget | None] | None = None
    ) -> None:
        """`beneath` gives what to show under a sign."""
        super().__init__()
        results = session.results()
        right = sum(verdict is Verdict.CORRECT for _, verdict in results)
        self.score = Text(tr("{right} of {count} right", right=right, count=len(results)), "word", centred=True)
        scheduled = has_reviews and any(session.course.due_day(sign) for sign, _ in results)
        outlook = tr("Your reviews will bring these signs back before you forget them.") if scheduled else ""
        cards = grid(
            [
                _result(session.course.title_of(sign), verdict, beneath(sign) if beneath else None)
                for sign, verdict in results
            ],
            1 if len(results) <= _ONE_COLUMN else 2,
            gap=8,
        )
        middle = column(STRETCH, self.score, Text(outlook, "muted", centred=True), cards, STRETCH, gap=14)
        self.fill(row(STRETCH, (middle, 4 if len(results) <= _ONE_COLUMN else 40), STRETCH))


def _result(title: str, verdict: Verdict | None, beneath: QWidget | None) -> Card:
    icon = Icon(*verdict_icon(verdict)) if verdict else Icon("skip", "muted")
    word = verdict_word(verdict) if verdict else tr("Skipped")
    return Card(
        column(row(icon, (Line(title, "far-strong"), 1), Tag(word, "lead")), *filter(None, [beneath]), gap=4, margin=14)
    )
