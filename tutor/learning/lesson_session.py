"""A sitting at a lesson, which continues where the last one stopped."""

from tutor.learning.course import Course
from tutor.learning.lessons import Lesson
from tutor.learning.plans import Step, learning_steps, lesson_steps
from tutor.learning.records import Attempt, Bookmark, Task
from tutor.learning.session import Session


class LessonSession(Session):
    def __init__(self, course: Course, lesson: Lesson, camera: bool) -> None:
        bookmark, places = course.bookmark_in(lesson)
        signs = list({sign.id: sign for sign in places.values()}.values())
        steps = learning_steps(course, signs, camera)
        self._done: set[tuple[str, Task]] = set()
        if bookmark:
            self._done = {(places[id_].id, task) for id_, task in bookmark.done if id_ in places}
        if all(_stage(step) in self._done for step in steps):
            self._done, steps = set(), lesson_steps(course, lesson, camera)
        super().__init__(course, steps)
        self._lesson = lesson
        self._signs = {step.sign.id: step.sign.gloss for step in steps}
        self._key = bookmark.key if bookmark else next(iter(self._signs), "")
        self.position = next((place for place, step in enumerate(steps) if _stage(step) not in self._done), 0)
        if bookmark and self._done:
            made = set(bookmark.attempts)
            self._earlier = [attempt for attempt in course.attempts if attempt.id in made]

    @property
    def has_more(self) -> bool:
        course = self.course
        return any(not (sign.id in self._signs or course.is_met(sign)) for sign in course.asked_in(self._lesson))

    def advance(self) -> None:
        self._done.add(_stage(self.step))
        super().advance()
        self._mark()

    def _save(self, attempt: Attempt, *letters: Attempt) -> None:
        if attempt.right or attempt.task is Task.RECOGNISE:
            self._done.add(_stage(self.step))
        self._mark()  # First, so that both are written together.
        super()._save(attempt, *letters)

    def _mark(self) -> None:
        course, lexicon = self.course, self.course.lexicon
        if all(_stage(step) in self._done for step in self.steps):
            course.keep_bookmark(self._key, None)
        else:
            done, attempts = sorted(self._done), [attempt.id for attempt in self.attempts]
            course.keep_bookmark(self._key, Bookmark(self._key, lexicon.id, lexicon.name, self._signs, done, attempts))


def _stage(step: Step) -> tuple[str, Task]:
    """A step as a bookmark names it. Recognising stands for recalling, as the camera may come or go."""
    return step.sign.id, Task.RECALL if step.task is Task.RECOGNISE else step.task
