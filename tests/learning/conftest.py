from contextlib import closing
from datetime import datetime, timedelta, timezone

import pytest

from tutor.learning.course import Course
from tutor.learning.plans import Step
from tutor.learning.records import Profile, Task
from tutor.learning.session import Session
from tutor.learning.store import Store
from tutor.model.feedback import Feedback, Verdict
from tutor.model.lexicon import Lexicon, Sign


class Learner:
    """A synthetic learner of a lexicon of bare words, with a clock that the test moves."""

    def __init__(self, store):
        self.store = store
        # Late evening far west of UTC, where the learner's day and UTC's differ.
        self.now = datetime(2027, 3, 1, 23, tzinfo=timezone(timedelta(hours=-8)))
        self.profile = Profile("Sam")
        store.save_profile(self.profile)
        lessons = {"One": "abcdefg", "Two": "hi"}
        signs = tuple(Sign(gloss, (), lesson=name) for name in lessons for gloss in lessons[name])
        self.open(Lexicon("Test", signs, alphabets=dict.fromkeys(lessons, False)))

    def open(self, lexicon):
        self.course = Course(self.store, self.profile, lexicon, lambda: self.now)

    def wait(self, **time):
        self.now += timedelta(**time)

    def sign(self, gloss, *verdicts, task=Task.RECALL, instead=None):
        session = Session(self.course, [Step(self.course.by_gloss[gloss], task)])
        for verdict in verdicts:
            self.wait(seconds=1)
            session.record(Feedback(gloss, Verdict(verdict), instead=instead))
        return session

    def days_until_due(self, gloss):
        due = self.course.due_day(self.course.by_gloss[gloss])
        return due and (due - self.course.today).days


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path)) as store:
        yield store


@pytest.fixture
def learner(store):
    return Learner(store)
