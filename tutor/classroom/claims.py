"""The attempts that pupils say were right, and the teacher's word on each."""

from dataclasses import dataclass, replace
from datetime import date

from tutor.classroom.store import ClassStore
from tutor.learning.kept_forms import KeptForm, code_of, has_expired
from tutor.learning.records import Attempt, Ruling
from tutor.learning.schema import CLAIM

MOST_QUEUED = 200


@dataclass(frozen=True)
class Claim:
    attempt: Attempt
    pupil: str
    form: KeptForm | None
    """Its landmarks, where they were kept."""


def open_claims(store: ClassStore, today: date) -> tuple[list[Claim], int]:
    """The first of the queue, and how many there are. Those with landmarks lead, and then the latest."""
    tidy_queries(store, today)
    names = {record.id: pupil.name for pupil in store.roster().pupils() for record in pupil.records}
    forms = {form.id: form for form in store.queries.forms()}
    latest = store.attempts_where(f"{CLAIM} ORDER BY time DESC LIMIT {MOST_QUEUED}")
    attempts = {attempt.id: attempt for attempt in [*store.attempts_with(list(forms)), *latest]}
    ((count,),) = store.select(f"SELECT count(*) FROM attempts WHERE {CLAIM}")
    return [Claim(own, names[own.profile_id], forms.get(own.id)) for own in attempts.values()], count


def accepted_claims(store: ClassStore) -> list[Claim]:
    """Those whose forms were accepted on this computer, the latest first."""
    names = {record.id: pupil.name for pupil in store.roster().pupils() for record in pupil.records}
    forms = {form.id: form for form in store.accepted.forms()}
    return [Claim(own, names[own.profile_id], forms[own.id]) for own in reversed(store.attempts_with(list(forms)))]


def settle(store: ClassStore, claim: Claim, ruling: Ruling, accept: bool = False) -> None:
    """The landmarks are deleted, unless their form is to pass from everyone."""
    if accept and claim.form:
        store.accepted.keep(claim.form, claim.attempt.profile_id)
    _rule(store, claim, ruling)
    store.queries.forget([code_of(claim.attempt.id)])


def reopen(store: ClassStore, claim: Claim, today: date) -> None:
    """Undo a ruling, and the accepting of its form."""
    store.accepted.forget([code_of(claim.attempt.id)])
    _rule(store, claim, Ruling.ASKED)
    if claim.form and not has_expired(claim.form.day, today):
        store.queries.keep(claim.form, claim.attempt.profile_id)


def tidy_queries(store: ClassStore, today: date) -> None:
    """Delete the landmarks that are too old, or whose claims a merge has settled."""
    store.queries.forget_expired(today)
    attempts = store.attempts_with([form.id for form in store.queries.forms()])
    store.queries.forget(code_of(attempt.id) for attempt in attempts if attempt.is_settled)


def _rule(store: ClassStore, claim: Claim, ruling: Ruling) -> None:
    for attempt in store.attempts_with([claim.attempt.id]):
        store.save_attempt(replace(attempt, ruling=ruling, rulings=attempt.rulings + 1))
