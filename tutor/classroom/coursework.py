"""The class's assignments and accepted forms, and each pupil's share of them."""

from collections.abc import Sequence
from contextlib import suppress

from pydantic import TypeAdapter, ValidationError

from tutor.classroom.roster import Pupil
from tutor.classroom.settings import read_settings
from tutor.classroom.store import ClassStore
from tutor.files import write_file
from tutor.learning.assignments import Assignment, ClassWork
from tutor.learning.kept_forms import KeptForm
from tutor.learning.records import Profile

_ASSIGNMENTS, _FORMS = TypeAdapter(list[Assignment]), TypeAdapter(list[KeptForm])
_BROUGHT = "classroom-forms.json"


def read_assignments(store: ClassStore) -> list[Assignment]:
    """The soonest due first."""
    with suppress(ValidationError):  # Damage within a value must not lock the teacher out.
        return sorted(_ASSIGNMENTS.validate_json(store.setting("assignments", "[]")), key=lambda own: own.due)
    return []


def save_assignments(store: ClassStore, assignments: Sequence[Assignment]) -> None:
    store.save_setting("assignments", _ASSIGNMENTS.dump_json(list(assignments)).decode())


def put_assignment(store: ClassStore, assignment: Assignment) -> None:
    others = [own for own in read_assignments(store) if own.id != assignment.id]
    save_assignments(store, [*others, assignment.model_copy(update={"author": store.computer_id()})])


def remove_assignment(store: ClassStore, assignment: Assignment) -> None:
    """Its attempts stay in the reports."""
    save_assignments(store, [own for own in read_assignments(store) if own.id != assignment.id])


def is_set_for(assignment: Assignment, pupil: Pupil) -> bool:
    if assignment.pupils:
        return any(record.id in assignment.pupils for record in pupil.records)
    return pupil.listed and assignment.class_name.casefold() in ("", pupil.class_name.casefold())


def accepted_forms(store: ClassStore) -> list[KeptForm]:
    """Those that were accepted here, and those that the last class file brought."""
    brought: list[KeptForm] = []
    with suppress(OSError, ValidationError):
        brought = _FORMS.validate_json(store.path.with_name(_BROUGHT).read_bytes())
    return list({form.id: form for form in [*brought, *store.accepted.forms()]}.values())


def keep_brought_forms(store: ClassStore, forms: Sequence[KeptForm]) -> None:
    own = {form.id for form in store.accepted.forms()}
    write_file(store.path.with_name(_BROUGHT), _FORMS.dump_json([form for form in forms if form.id not in own]))


def work_for(store: ClassStore, profile: Profile) -> ClassWork:
    """A guest gets only the accepted forms."""
    pupil = store.roster().pupil_with(profile.id)
    assignments = tuple(own for own in read_assignments(store) if pupil and is_set_for(own, pupil))
    keeps_queries = bool(pupil) and read_settings(store).keeps_queries
    return ClassWork(assignments=assignments, forms=tuple(accepted_forms(store)), keeps_queries=keeps_queries)
