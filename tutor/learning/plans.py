"""What a lesson, a review or a quiz asks for, step by step."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from tutor.guide.contrast import Difference
from tutor.learning.course import Course
from tutor.learning.lessons import Lesson
from tutor.learning.records import Task
from tutor.learning.spelling import spelt_words
from tutor.model.lexicon import Sign

NEW_SIGNS_AT_ONCE = 5
REVIEWS_AT_ONCE = 20
QUIZ_LENGTH = 10
CHOICES = 4


@dataclass(frozen=True)
class Step:
    sign: Sign
    task: Task
    beside: Sign | None = None
    """Another sign to watch with it."""
    differences: tuple[Difference, ...] = ()


def learning_steps(course: Course, signs: Sequence[Sign], camera: bool) -> list[Step]:
    """Watch and copy each sign, then recall them all. Without a camera, watch and then recognise them."""
    studying = {True: (Task.WATCH, Task.COPY), False: (Task.WATCH,)}
    steps = [Step(sign, task) for sign in signs for task in studying[camera and course.can_sign(sign)]]
    return steps + testing_steps(course, signs, camera)


def lesson_steps(course: Course, lesson: Lesson, camera: bool) -> list[Step]:
    """The lesson's next few signs: those not yet learnt, and the longest unpractised first."""
    signs = [sign for sign in course.asked_in(lesson) if not course.is_learnt(sign)] or course.asked_in(lesson)
    return learning_steps(course, sorted(signs, key=course.last_tried)[:NEW_SIGNS_AT_ONCE], camera)


def review_steps(course: Course, camera: bool) -> list[Step]:
    return testing_steps(course, course.due_signs()[:REVIEWS_AT_ONCE], camera)


def quiz_steps(course: Course, signing: bool, random: Random) -> list[Step]:
    """A quiz on signs that the learner has met, or on the next lesson for one who has met none."""
    signs = list(filter(course.is_met, course.lexicon.signs)) or course.asked_in(course.next_lesson())
    return testing_steps(course, random.sample(signs, min(QUIZ_LENGTH, len(signs))), signing)


def chosen_steps(course: Course, signs: Sequence[Sign], signing: bool, random: Random) -> list[Step]:
    """A quiz on every sign of a lesson or list, due or not. Those that are new are shown first."""
    new = learning_steps(course, [sign for sign in signs if not course.is_met(sign)], signing)
    shown = [step for step in new if step.task in (Task.WATCH, Task.COPY)]
    return shown + testing_steps(course, random.sample(signs, len(signs)), signing)


def spelling_steps(course: Course, signing: bool, random: Random) -> list[Step]:
    """Words from the learner's lessons, to spell or to read. One who has met few gets the lexicon's first too."""
    words = spelt_words(filter(course.is_met, course.lexicon.signs), course.lexicon)
    words = (
        words
        if len(words) >= QUIZ_LENGTH
        else list(dict.fromkeys(words + spelt_words(course.lexicon.signs, course.lexicon)))[: 2 * QUIZ_LENGTH]
    )
    return testing_steps(course, random.sample(words, min(QUIZ_LENGTH, len(words))), signing)


def choices(sign: Sign, lookalikes: Sequence[str], random: Random) -> list[str]:
    """The words to pick from."""
    words = [sign.gloss, *lookalikes[: CHOICES - 1]]
    return random.sample(words, len(words))


def testing_steps(course: Course, signs: Sequence[Sign], signing: bool) -> list[Step]:
    if not signing and len(course.lexicon.signs) < 2:
        return []
    return [Step(sign, Task.RECALL if signing and course.can_sign(sign) else Task.RECOGNISE) for sign in signs]
