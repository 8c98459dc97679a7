"""The kinds of practice that screens can start."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from tutor.learning import plans
from tutor.learning.assignment_session import session_for
from tutor.learning.assignments import Assignment
from tutor.learning.drills import Weakness, pair_steps
from tutor.learning.game import game_signs
from tutor.learning.lesson_session import LessonSession
from tutor.learning.lessons import Lesson
from tutor.learning.session import ReviewSession, Session
from tutor.learning.spelling import OWN_NAME
from tutor.learning.statistics import Confusion
from tutor.model.description import in_words
from tutor.model.lexicon import Sign
from tutor.text import tr
from ui.services.state import State


class Activities:
    def __init__(self, state: State, begin: Callable[..., None], play: Callable[[list[Sign], bool], None]) -> None:
        self._state, self._begin, self._play = state, begin, play
        self.chosen_words = ""
        """What the Practice page last had chosen."""

    def lesson(self, lesson: Lesson | None = None) -> None:
        """Start a lesson, by default the next one."""
        lesson = lesson or self._state.course.next_lesson()
        self._begin(lesson.name, partial(LessonSession, self._state.course, lesson))

    def assignment(self, own: Assignment) -> None:
        self._begin(own.title, partial(session_for, self._state.course, own), own.is_check)

    def review(self) -> None:
        self._begin(tr("Review"), partial(ReviewSession, self._state.course))

    def quiz(self, signing: bool, signs: Sequence[Sign] = ()) -> None:
        """On these signs, or by default on some that the learner has met."""
        course = self._state.course
        steps = partial(plans.chosen_steps, course, signs) if signs else partial(plans.quiz_steps, course)
        self._take(tr("Quiz"), lambda camera: steps(signing and camera, Random()))

    def play(self, timed: bool, signs: Sequence[Sign] = ()) -> None:
        self._play(game_signs(self._state.course, signs), timed)

    def tell_apart(self, pair: Confusion) -> None:
        course, camera = self._state.course, self._state.has_camera

        def begin(steps: list[plans.Step]) -> None:
            self._take(tr("Drill"), lambda now: steps if now == camera else pair_steps(course, pair, Random(), now))

        self._state.jobs.run(lambda _: pair_steps(course, pair, Random(), camera), begin)

    def strengthen(self, weakness: Weakness) -> None:
        title = in_words(weakness.part, weakness.value)
        self._take(title, partial(plans.learning_steps, self._state.course, weakness.signs))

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
