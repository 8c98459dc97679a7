"""One sitting: where it has got to, and what each answer does to the learner's record."""

from collections.abc import Sequence
from dataclasses import replace

from tutor.learning.assignments import Assignment
from tutor.learning.course import Course
from tutor.learning.kept_forms import KeptForm
from tutor.learning.plans import Step, review_steps
from tutor.learning.records import Attempt, Ruling, Task
from tutor.model.feedback import Feedback, Hint, PartFeedback, Verdict
from tutor.model.landmarks import Landmarks
from tutor.model.lexicon import Sign

MISSES_BEFORE_MOVING_ON = 3


class Session:
    """A sitting's steps and tries. An attempt that cannot be saved yet counts here before FileError is raised."""

    def __init__(self, course: Course, steps: Sequence[Step]) -> None:
        self.course = course
        self.steps = list(steps)
        self.position = 0
        self.assignment: Assignment | None = None
        self._tries: list[list[Attempt]] = [[] for _ in steps]
        self._earlier: list[Attempt] = []
        """The attempts of a sitting that this one continues."""

    @property
    def attempts(self) -> list[Attempt]:
        return [*self._earlier, *(attempt for tries in self._tries for attempt in tries)]

    @property
    def finished(self) -> bool:
        return self.position >= len(self.steps)

    @property
    def step(self) -> Step:
        return self.steps[self.position]

    @property
    def passed(self) -> bool:
        return any(attempt.right for attempt in self._tries[self.position])

    @property
    def stuck(self) -> bool:
        """Whether to offer moving on. Not being seen is no miss, but is no reason to stay either."""
        return not self.passed and len(self._tries[self.position]) >= MISSES_BEFORE_MOVING_ON

    @property
    def has_more(self) -> bool:
        """Whether another sitting of the same kind would bring signs that this one had no room for."""
        return False

    def advance(self) -> None:
        self.position += 1

    def record(self, feedback: Feedback) -> None:
        self._add(feedback.verdict, feedback.instead, feedback.hints[0] if feedback.hints else None, feedback.parts)

    def choose(self, gloss: str) -> Verdict:
        """Answer a question by its word."""
        right = gloss == self.step.sign.gloss
        verdict = Verdict.CORRECT if right else Verdict.WRONG
        self._add(verdict, None if right else gloss)
        return verdict

    def override(self, overridden: bool = True) -> None:
        """Record that the learner says the last attempt was right, or takes that back."""
        tries = self._tries[self.position]
        tries[-1] = replace(tries[-1], overridden=overridden)
        self._save(tries[-1])

    def ask(self, clip: Landmarks | None, attempt: Attempt | None = None) -> bool:
        """Put an attempt, by default the last, before the teacher. True where its landmarks are kept for that."""
        course, attempt = self.course, attempt or self._tries[self.position][-1]
        asked = replace(attempt, ruling=Ruling.ASKED)
        self._tries = [[asked if own.id == asked.id else own for own in tries] for tries in self._tries]
        course.save(asked)
        sign = course.find(attempt, attempt.sign_id, attempt.gloss)
        if not (clip and sign and course.work and course.work.keeps_queries):
            return False
        course.keep_query(KeptForm.of(clip, sign, course.lexicon, course.today, attempt.id))
        return True

    def reveal(self, asked: bool = True) -> None:
        """Give up recalling the sign, and copy it instead. Asking for that is a lapse, unless a try was made."""
        self.steps.insert(self.position + 1, Step(self.step.sign, Task.COPY))
        self._tries.insert(self.position + 1, [])
        try:
            if asked and not self._tries[self.position]:
                self._add(Verdict.WRONG)
        finally:
            self.advance()

    def results(self) -> list[tuple[Sign, Verdict | None]]:
        """Each sign with how its last test ended, or failing that its copying. None where it was passed over."""
        signs = {step.sign.id: step.sign for step in self.steps}
        attempts = [attempt for attempt in self.attempts if attempt.counts]
        attempts.sort(key=lambda attempt: attempt.task is not Task.COPY)
        outcomes = {sign.id: a.outcome for a in attempts if (sign := self.course.find(a, a.sign_id, a.gloss))}
        return [(sign, outcomes.get(sign.id)) for sign in signs.values()]

    def _add(
        self, verdict: Verdict, instead: str | None = None, hint: Hint | None = None, parts: Sequence[PartFeedback] = ()
    ) -> None:
        attempt = self._attempt(self.step.sign, self.step.task, verdict, instead, hint)
        # Each letter counts once, and as missed if it ever was.
        letters = self.course.lexicon.letters
        judged = (part for part in parts if part.expected in letters and part.verdict is not Verdict.NOT_SEEN)
        worst = {part.expected: part for part in sorted(judged, key=lambda part: part.verdict is not Verdict.CORRECT)}
        spelt = [self._attempt(letters[gloss], Task.SPELL, p.verdict, p.instead, p.hint) for gloss, p in worst.items()]
        self._tries[self.position].append(attempt)
        self._save(attempt, *spelt)

    def _attempt(self, sign: Sign, task: Task, verdict: Verdict, instead: str | None, hint: Hint | None) -> Attempt:
        course = self.course
        return Attempt(
            profile_id=course.profile.id,
            time=course.now(),
            lexicon_id=course.lexicon.id,
            lexicon_name=course.lexicon.name,
            sign_id=sign.id,
            gloss=sign.gloss,
            task=task,
            verdict=verdict,
            instead_id=course.by_gloss[instead].id if instead else "",
            instead_gloss=instead or "",
            hint_parameter=hint.parameter.value if hint else "",
            hint=hint.message if hint else None,
            assignment=self.assignment.id if self.assignment else "",
            at_home=bool(course.work and course.work.at_home),
        )

    def _save(self, attempt: Attempt, *letters: Attempt) -> None:
        self.course.save(*letters, attempt)


class ReviewSession(Session):
    def __init__(self, course: Course, camera: bool) -> None:
        super().__init__(course, review_steps(course, camera))

    @property
    def has_more(self) -> bool:
        asked = {step.sign.id for step in self.steps}
        return any(sign.id not in asked for sign in self.course.due_signs())
