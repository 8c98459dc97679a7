"""What a lesson, a review or a quiz asks for, step by step."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from tutor.learning.course import Course
from tutor.learning.lessons import Lesson
from tutor.learning.records import Task
from tutor.model.lexicon import Sign

NEW_SIGNS_AT_ONCE = 5
REVIEWS_AT_ONCE = 20
QUIZ_LENGTH = 10
CHOICES = 4


@dataclass(frozen=True)
class Step:
    sign: Sign
    task: Task


def learning_steps(course: Course, signs: Sequence[Sign], camera: bool) -> list[Step]:
    """Watch and copy each sign, then recall them all. Without a camera, watch and then recognise them."""
    studying = (Task.WATCH, Task.COPY) if camera else (Task.WATCH,)
    return [Step(sign, task) for sign in signs for task in studying] + _testing(course, signs, camera)


def lesson_steps(course: Course, lesson: Lesson, camera: bool) -> list[Step]:
    """The lesson's next few signs: those not yet learnt, and the longest unpractised first."""
    signs = [sign for sign in lesson.signs if not course.is_learnt(sign)] or lesson.signs
    return learning_steps(course, sorted(signs, key=course.last_tried)[:NEW_SIGNS_AT_ONCE], camera)


def review_steps(course: Course, camera: bool) -> list[Step]:
    return _testing(course, course.due_signs()[:REVIEWS_AT_ONCE], camera)


def quiz_steps(course: Course, signing: bool, random: Random) -> list[Step]:
    """A quiz on signs that the learner has met, or on the next lesson for one who has met none."""
    signs = list(filter(course.history, course.lexicon.signs)) or course.next_lesson().signs
    return _testing(course, random.sample(signs, min(QUIZ_LENGTH, len(signs))), signing)


def choices(sign: Sign, lookalikes: Sequence[str], random: Random) -> list[str]:
    """The words to pick from."""
    words = [sign.gloss, *lookalikes[: CHOICES - 1]]
    return random.sample(words, len(words))


def _testing(course: Course, signs: Sequence[Sign], signing: bool) -> list[Step]:
    if not signing and len(course.lexicon.signs) < 2:
        return []
    return [Step(sign, Task.RECALL if signing else Task.RECOGNISE) for sign in signs]
