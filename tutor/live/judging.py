"""The judge, loaded and consulted away from the thread that draws."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, TypeVar

from tutor.errors import TutorError
from tutor.model.lexicon import Lexicon
from tutor.signing.ability import FULL_ABILITY, Ability

if TYPE_CHECKING:
    from tutor.assessment.judge import Judge

T = TypeVar("T")
_Subject = tuple[Lexicon, Ability]


def explain(error: Exception) -> str:
    """What to show for an error on a thread, where it would otherwise go unseen."""
    if not isinstance(error, TutorError):
        logging.getLogger(__name__).error("Work in the background failed", exc_info=error)
    return str(error) or type(error).__name__


class BackgroundJudge:
    """Answers questions in the order asked. A judge that has failed is made anew for the next one."""

    def __init__(self, lexicon: Lexicon, engine: str, on_error: Callable[[str], None]) -> None:
        self.subject: _Subject = (lexicon, FULL_ABILITY)
        """What is judged, and for whom. Changing it drops the questions that are waiting."""
        self._engine, self._on_error = engine, on_error
        self._worker = ThreadPoolExecutor(1, "judge")
        self._loaded: tuple[_Subject, Judge] | None = None

    def ask(self, question: Callable[["Judge"], T], on_answer: Callable[[T], None]) -> None:
        """Queue a question, from any thread. It and `on_answer` are called on the judge's."""
        self._worker.submit(self._answer, self.subject, question, on_answer)

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)

    def _answer(self, subject: _Subject, question: Callable[["Judge"], T], on_answer: Callable[[T], None]) -> None:
        if subject != self.subject:
            return
        try:
            on_answer(question(self._judge_of(subject)))
        except Exception as error:
            self._loaded = None
            self._on_error(explain(error))

    def _judge_of(self, subject: _Subject) -> "Judge":
        from tutor.assessment.judge import Judge  # Its libraries are too slow to load before the window.

        if self._loaded is None or self._loaded[0] != subject:
            self._loaded = None  # So that two are never in memory at once.
            self._loaded = subject, Judge(subject[0], self._engine, subject[1])
        return self._loaded[1]
