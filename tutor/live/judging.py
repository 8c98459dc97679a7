"""The judge, loaded and consulted away from the thread that draws."""

import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING, TypeVar

from tutor.assessment.ability import Ability
from tutor.errors import TutorError
from tutor.lexicon.lexicon import Lexicon

if TYPE_CHECKING:
    from tutor.assessment.judge import Judge

T = TypeVar("T")


def explain(error: Exception) -> str:
    """What to show for an error on a thread, where it would otherwise go unseen."""
    if not isinstance(error, TutorError):
        logging.getLogger(__name__).error("Recognition failed", exc_info=error)
    return str(error) or type(error).__name__


class BackgroundJudge:
    """Answers questions in the order asked, once the judge has loaded."""

    def __init__(self, engine: str, on_error: Callable[[str], None]) -> None:
        self._engine = engine
        self._on_error = on_error
        self._worker = ThreadPoolExecutor(1, "judge")
        self._loaded_for: tuple[Lexicon, Ability] | None = None
        self._judge: Future[Judge] | None = None

    def load(self, lexicon: Lexicon, ability: Ability) -> None:
        if self._loaded_for != (lexicon, ability):
            self._loaded_for = (lexicon, ability)
            if self._judge:
                self._judge.cancel()
            self._judge = self._worker.submit(self._create, lexicon, ability)

    def ask(self, question: Callable[["Judge"], T], on_answer: Callable[[T], None]) -> None:
        """Both are called on the judge's thread. `load` comes first."""
        assert self._judge is not None
        self._worker.submit(self._answer, self._judge, question, on_answer)

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)

    def _create(self, lexicon: Lexicon, ability: Ability) -> "Judge":
        from tutor.assessment.judge import Judge  # Its libraries are too slow to load before the window.

        return Judge(lexicon, self._engine, ability)

    def _answer(self, judge: "Future[Judge]", question: Callable[["Judge"], T], on_answer: Callable[[T], None]) -> None:
        if judge.cancelled():
            return
        try:
            on_answer(question(judge.result()))
        except Exception as error:
            self._on_error(explain(error))
