"""A sitting at an assignment, or at a check."""

from typing import NamedTuple

from tutor.learning.assignments import Assignment, Marking, Standing
from tutor.learning.course import Course
from tutor.learning.plans import NEW_SIGNS_AT_ONCE, REVIEWS_AT_ONCE, Step, learning_steps, testing_steps
from tutor.learning.records import Attempt, Task
from tutor.learning.session import Session
from tutor.model.feedback import Verdict
from tutor.model.lexicon import Sign


class Duty(NamedTuple):
    """An assignment as one pupil has it today."""

    assignment: Assignment
    standing: Standing
    signs: list[Sign]
    """Those that are left, and that another try today could advance."""


def duty_of(course: Course, assignment: Assignment) -> Duty:
    marking, today = Marking(assignment, course.lexicon), course.today
    attempts = [attempt for attempt in course.attempts if marking.sign_of(attempt)]
    standing = marking.standing(course.profile, attempts)
    right_today = {marking.sign_of(attempt) for attempt in attempts if attempt.earned and attempt.day == today}
    left = (marking.signs[id_] for id_ in standing.left if id_ in marking.signs and id_ not in right_today)
    return Duty(assignment, standing, list(filter(course.can_sign, left)))


def open_duties(course: Course) -> list[Duty]:
    """What the pupil can work on now, the soonest due first."""
    duties = (duty_of(course, own) for own in course.work.assignments) if course.work else ()
    return sorted((duty for duty in duties if duty.signs and not duty.standing.done_on), key=lambda d: d.assignment.due)


class AssignmentSession(Session):
    """Signs that are new are taught first, a few at a time."""

    def __init__(self, course: Course, assignment: Assignment, camera: bool) -> None:
        signs = sorted(duty_of(course, assignment).signs, key=course.last_tried)
        new = [sign for sign in signs if not course.is_learnt(sign)][:NEW_SIGNS_AT_ONCE]
        known = list(filter(course.is_learnt, signs))[:REVIEWS_AT_ONCE]
        super().__init__(course, learning_steps(course, new, camera) + testing_steps(course, known, camera))
        self.assignment = assignment

    @property
    def has_more(self) -> bool:
        assert self.assignment
        duty, asked = duty_of(self.course, self.assignment), {step.sign.id for step in self.steps}
        return not duty.standing.done_on and any(sign.id not in asked for sign in duty.signs)


class CheckSession(Session):
    """Every sign from memory. Tries that were used stay used, so leaving and coming back gains none."""

    def __init__(self, course: Course, assignment: Assignment, camera: bool) -> None:
        super().__init__(course, [Step(sign, Task.RECALL) for sign in duty_of(course, assignment).signs if camera])
        self.assignment, self.tries = assignment, assignment.tries

    @property
    def tries_left(self) -> int:
        return 0 if self.passed else self.tries - len(self.tries_at(self.step.sign))

    def tries_at(self, sign: Sign) -> list[Attempt]:
        """In this check, at any sitting."""
        assert self.assignment
        return [a for a in self.course.history(sign) if a.assignment == self.assignment.id and a.task is Task.RECALL]

    def give_up(self) -> None:
        """Use up the tries that are left at this sign."""
        for _ in range(self.tries_left):
            self._add(Verdict.WRONG)


def session_for(course: Course, assignment: Assignment, camera: bool) -> Session:
    return (CheckSession if assignment.is_check else AssignmentSession)(course, assignment, camera)
