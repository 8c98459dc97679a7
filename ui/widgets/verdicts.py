"""A verdict is always shown by icon, word and colour together."""

from tutor.model.feedback import Verdict
from tutor.text import tr
from ui.widgets.basics import Card, Icon, announce, set_kind
from ui.widgets.labels import Tag, Text
from ui.widgets.layouts import column, row


def verdict_word(verdict: Verdict) -> str:
    return {
        Verdict.CORRECT: tr("Correct"),
        Verdict.CLOSE: tr("Close"),
        Verdict.WRONG: tr("Not right"),
        Verdict.NOT_SEEN: tr("Not seen"),
    }[verdict]


def verdict_icon(verdict: Verdict) -> tuple[str, str]:
    """The icon's name and colour."""
    return verdict.value, "muted" if verdict is Verdict.NOT_SEEN else verdict.value


class VerdictBanner(Card):
    def __init__(self) -> None:
        self.icon, self.word = Icon("", "muted", 40), Tag(kind="far-strong")
        self.message, self.detail = Text(kind="advice", tallest=124), Text(kind="far", tallest=64)
        content = row(self.icon, self.word, (column(self.message, self.detail, gap=0), 1), gap=18)
        content.setContentsMargins(22, 10, 22, 10)
        super().__init__(content)

    def show_verdict(self, verdict: Verdict, message: str, detail: str = "", word: str = "") -> None:
        self.icon.show_icon(*verdict_icon(verdict))
        self.word.setText(word or verdict_word(verdict))
        self.message.setText(message)
        self.detail.setText(detail)
        self.detail.setVisible(bool(detail))
        set_kind(self, verdict.value)
        self.show()
        announce(self, f"{self.word.text()}. {message} {detail}")

    def show_notice(self, message: str, detail: str) -> None:
        """In place of a verdict that is no longer the last word."""
        self.show_verdict(Verdict.NOT_SEEN, message, detail, tr("Asked"))
        self.icon.show_icon("question", "muted")
