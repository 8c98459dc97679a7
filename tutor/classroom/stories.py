"""What lies behind a report's row or column: one pupil's history, or how one sign is missed."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tutor.classroom.gradebook import Gradebook
from tutor.classroom.report import Report, Score
from tutor.classroom.store import ClassStore, period_bounds
from tutor.learning.records import Attempt, Task
from tutor.model.feedback import Parameter, Verdict
from tutor.model.message import Message
from tutor.text import day_in_words, tr, trn

_MOST_FAULTS, _MOST_DAYS, _MOST_WORDS, _MOST_LEARNT = 5, 30, 4, 200
_QUIET_DAYS, _FEWEST_TRIES, _POOR = 7, 2, 50


class Section(NamedTuple):
    """A table of a story, in the user's language. The window and the printed page show the same ones."""

    heading: str
    rows: list[tuple[str, str]]


class Need(NamedTuple):
    """Why a teacher should see to a pupil."""

    weight: int
    words: str


def need_of(pupil: str, report: Report, book: Gradebook) -> Need:
    score, last, weak = report.pupils[pupil], report.last_practised.get(pupil), _weakest(report.cells.of(pupil))
    overdue, quiet = len(book.overdue(pupil)), (book.today - last).days if last else 0
    reasons = {
        trn("{count} assignment overdue", "{count} assignments overdue", overdue): 5 * overdue,
        trn("{count} claim", "{count} claims", score.claims): 4 * bool(score.claims),
        tr("Misses {words}", words=_few(weak, 3)): min(len(weak), 5),
        tr("Has never practised"): 3 * (last is None),
        trn("Quiet for {count} day", "Quiet for {count} days", quiet): 2 * (quiet >= _QUIET_DAYS),
    }
    return Need(sum(reasons.values()), " · ".join(words for words, weight in reasons.items() if weight))


def pupil_story(store: ClassStore, report: Report, book: Gradebook, pupil: str) -> list[Section]:
    attempts, scores = _attempts(store, report, report.records[pupil], report.labels), report.cells.of(pupil)
    days = defaultdict(list)
    for attempt in attempts:
        days[attempt.day].append(attempt)
    learnt = [sign for sign, score in scores.items() if score.right]
    work = [
        (own.title, f"{_out_of(standing.right, standing.total)} · {book.state_of(own, standing)}")
        for own, standing in book.of(pupil)
    ]
    return [
        Section(tr("Assignments"), work),
        Section(tr("Usual faults"), _faults(attempts, report.labels, by_pupil=False)),
        Section(tr("Needs work"), [(sign, in_words(scores[sign])) for sign in _weakest(scores)[: 2 * _MOST_FAULTS]]),
        Section(f"{tr('Signs learnt')} ({len(learnt)})", [("", _few(learnt, _MOST_LEARNT))] * bool(learnt)),
        Section(tr("History"), [(day_in_words(day), _sitting(days[day])) for day in sorted(days)[::-1][:_MOST_DAYS]]),
    ]


def sign_story(store: ClassStore, report: Report, sign: str) -> list[Section]:
    names = {id_: pupil for pupil, ids in report.records.items() for id_ in ids}
    attempts = _attempts(store, report, names, [id_ for id_, label in report.labels.items() if label == sign])
    scores = {pupil: report.cells[pupil, sign] for pupil in report.pupils if (pupil, sign) in report.cells}
    own = defaultdict(list)
    for attempt in attempts:
        own[names[attempt.profile_id]].append(attempt)
    missing = [pupil for pupil, score in scores.items() if score.right + score.copied < score.tries + score.copies]
    missing.sort(key=lambda pupil: (scores[pupil].right + 1) / (scores[pupil].tries + 2))
    misses = [
        (pupil, " · ".join([in_words(scores[pupil]), *(hint for hint, _ in _faults(own[pupil], names, True)[:1])]))
        for pupil in missing
    ]
    groups = {
        tr("Have learnt it"): [pupil for pupil, score in scores.items() if score.right],
        tr("Have not tried it"): [pupil for pupil in report.pupils if pupil not in scores],
    }
    return [
        Section(tr("Usual faults"), _faults(attempts, names, by_pupil=True)),
        Section(tr("Who misses it"), misses),
        *(
            Section(f"{title} ({len(who)})", [("", _few(who, _MOST_LEARNT))] * bool(who))
            for title, who in groups.items()
        ),
    ]


def in_words(score: Score) -> str:
    parts = {
        tr("From memory: {right} of {count}", right=score.right, count=score.tries): score.tries,
        tr("With help: {right} of {count}", right=score.copied, count=score.copies): score.copies,
        trn("{count} claim", "{count} claims", score.claims): score.claims,
    }
    return " · ".join(words for words, count in parts.items() if count)


def _attempts(store: ClassStore, report: Report, records: Iterable[str], signs: Iterable[str]) -> list[Attempt]:
    among = "profile_id IN (SELECT value FROM json_each(?)) AND +sign_id IN (SELECT value FROM json_each(?))"
    lists = json.dumps(list(records)), json.dumps(list(signs))
    return store.attempts_where(f"{among} AND time BETWEEN ? AND ?", *lists, *period_bounds(report.since, report.until))


def _weakest(scores: dict[str, Score]) -> list[str]:
    weak = [sign for sign, score in scores.items() if score.tries >= _FEWEST_TRIES and score.percent < _POOR]
    return sorted(weak, key=lambda sign: (scores[sign].percent, -scores[sign].tries))


def _faults(attempts: Sequence[Attempt], names: dict[str, str], by_pupil: bool) -> list[tuple[str, str]]:
    """Each usual hint, with how often it was given, and to whom or for what."""
    found: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for attempt in attempts:
        if attempt.hint and not attempt.earned and attempt.verdict is not Verdict.NOT_SEEN:
            name = names[attempt.profile_id if by_pupil else attempt.sign_id]
            found[attempt.hint.stored][name] += 1
            if attempt.instead_gloss and attempt.hint_parameter != Parameter.SIGN:
                found[Message.of("sign.other", gloss=attempt.instead_gloss).stored][name] += 1
    usual = sorted(found.items(), key=lambda pair: -pair[1].total())[:_MOST_FAULTS]
    return [
        (
            str(Message.from_stored(hint)),
            f"{by.total()} \N{MULTIPLICATION SIGN} · {_few([n for n, _ in by.most_common()], _MOST_WORDS)}",
        )
        for hint, by in usual
    ]


def _sitting(attempts: Sequence[Attempt]) -> str:
    score = Score(claims=sum(attempt.is_claim for attempt in attempts))
    for attempt in attempts:
        if attempt.task is Task.RECALL:
            score.right, score.tries = score.right + attempt.earned, score.tries + attempt.is_judged
        else:
            score.copied, score.copies = score.copied + attempt.earned, score.copies + attempt.is_judged
    words = in_words(score) or tr("Not seen")
    return f"{words} · {tr('at home')}" if any(attempt.at_home for attempt in attempts) else words


def _out_of(right: int, count: int) -> str:
    return tr("{right} of {count} right", right=right, count=count)


def _few(names: Sequence[str], most: int) -> str:
    return ", ".join(names[:most]) + "…" * (len(names) > most)
