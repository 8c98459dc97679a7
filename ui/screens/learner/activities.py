"""The kinds of practice that screens can start."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from tutor.learning import plans
from tutor.learning.lesson_session import LessonSession
from tutor.learning.lessons import Lesson
from tutor.learning.session import Session
from tutor.learning.spelling import OWN_NAME
from tutor.model.lexicon import Sign
from tutor.text import tr
from ui.screens.practice.screen import Plan
from ui.services.state import State


class Activities:
    def __init__(self, state: State, begin: Callable[[str, Plan], None]) -> None:
        self._state, self._begin = state, begin

    def lesson(self, lesson: Lesson | None = None) -> None:
        """Start a lesson, by default the next one."""
        lesson = lesson or self._state.course.next_lesson()
        self._begin(lesson.name, partial(LessonSession, self._state.course, lesson))

    def review(self) -> None:
        self._take(tr("Review"), partial(plans.review_steps, self._state.course))

    def quiz(self, signing: bool) -> None:
        self._take(tr("Quiz"), lambda camera: plans.quiz_steps(self._state.course, signing and camera, Random()))

    def spell_name(self, name: str) -> None:
        course = self._state.course
        word = OWN_NAME if name.upper() == course.own_name.upper() else Sign.spelling(name)
        self._take(tr("Spell your name"), partial(plans.learning_steps, course, [word]))

    def spell_words(self, signing: bool) -> None:
        title = tr("Spell words") if signing else tr("Read spelling")
        self._take(title, lambda camera: plans.spelling_steps(self._state.course, signing and camera, Random()))

    def practise(self, signs: Sequence[Sign]) -> None:
        self._take(tr("Practice"), partial(plans.learning_steps, self._state.course, signs))

    def _take(self, title: str, steps: Callable[[bool], list[plans.Step]]) -> None:
        self._begin(title, lambda camera: Session(self._state.course, steps(camera)))
