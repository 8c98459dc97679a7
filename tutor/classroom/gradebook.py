"""Every pupil's standing in every assignment."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from tutor.classroom.coursework import is_set_for
from tutor.classroom.roster import Pupil
from tutor.classroom.store import ClassStore
from tutor.learning.assignments import Assignment, Marking, Standing
from tutor.model.lexicon import Lexicon
from tutor.progress import Progress, counted, no_progress
from tutor.text import tr, trn


@dataclass(frozen=True)
class Gradebook:
    assignments: Sequence[Assignment]
    pupils: Sequence[Pupil]
    standings: dict[tuple[str, str], Standing]
    """By a pupil's name and an assignment's id, where it was set for them."""
    today: date

    def of(self, pupil: str) -> list[tuple[Assignment, Standing]]:
        return [(own, self.standings[pupil, own.id]) for own in self.assignments if (pupil, own.id) in self.standings]

    def overdue(self, pupil: str) -> list[Assignment]:
        return [own for own, standing in self.of(pupil) if not standing.done_on and own.due < self.today]

    def state_of(self, assignment: Assignment, standing: Standing) -> str:
        """In words, such as "Done, at home"."""
        if standing.done_on:
            words = [tr("Done late") if standing.done_on > assignment.due else tr("Completed")]
        elif assignment.due < self.today:
            words = [tr("Overdue")]
        else:
            words = [tr("Under way") if standing.begun else tr("Not begun")]
        words += [tr("at home")] * standing.at_home
        return ", ".join(words + [trn("{count} claim", "{count} claims", standing.claims)] * bool(standing.claims))


def gradebook(
    store: ClassStore,
    lexicon: Lexicon,
    assignments: Sequence[Assignment],
    pupils: Sequence[Pupil],
    today: date,
    progress: Progress = no_progress,
) -> Gradebook:
    markings, standings = [Marking(own, lexicon) for own in assignments], {}
    for pupil in counted(pupils if markings else [], progress):
        if not (own := [marking for marking in markings if is_set_for(marking.assignment, pupil)]):
            continue
        records = json.dumps([record.id for record in pupil.records])
        since = min(marking.assignment.set_on for marking in own).isoformat()
        attempts = store.attempts_where(
            "profile_id IN (SELECT value FROM json_each(?)) AND task = 'recall' AND (time >= ? OR assignment != '')",
            records,
            since,
        )
        attempts.sort(key=lambda attempt: attempt.time.timestamp())
        places: dict[object, list[int]] = {}
        for place, attempt in enumerate(attempts):
            for key in (attempt.sign_id, (attempt.lexicon_name, attempt.gloss)):
                places.setdefault(key, []).append(place)
        for marking in own:
            found = sorted({place for key in marking.keys for place in places.get(key, ())})
            standings[pupil.name, marking.assignment.id] = marking.standing(pupil.profile, (attempts[n] for n in found))
    set_for = {name for name, _ in standings}
    return Gradebook(assignments, [own for own in pupils if own.listed or own.name in set_for], standings, today)
