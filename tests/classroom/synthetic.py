"""Synthetic pupils' attempts."""

from datetime import UTC, datetime

from tutor.learning.records import Attempt, Task
from tutor.model.feedback import Verdict
from tutor.model.message import Message

NOON = datetime(2027, 3, 1, 12, tzinfo=UTC)


def called(store, name):
    return store.roster().pupil_called(name).profile


def practise(
    store, name, gloss, *verdicts, time=NOON, lexicon="Class", sign_id=None, hint_text=None, task=Task.RECALL, **more
):
    """Enrols the pupil where needed, and returns the last attempt."""
    store.add(name)
    pupil = called(store, name)
    more.setdefault("hint", Message.from_stored(hint_text) if hint_text else None)
    for verdict in verdicts:
        sign = sign_id or f"{lexicon}/{gloss}"
        attempt = Attempt(pupil.id, time, lexicon, lexicon, sign, gloss, task, Verdict(verdict), **more)
        store.save_attempt(attempt)
    return attempt
