"""Carrying results between computers by hand: saving them on one, and merging them on another."""

from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from functools import partial

from tutor.classroom.results_file import RESULTS_SUFFIX, merge_results, write_results
from tutor.classroom.store import ClassStore, Merged
from tutor.errors import FileError
from tutor.progress import Stages
from tutor.text import tr, trn
from ui.screens.teacher.joins import MergedPupils
from ui.screens.teacher.page import TeacherPage
from ui.services.jobs import Action
from ui.services.state import State
from ui.widgets.controls import Button
from ui.widgets.dialogs import ask_to_open


def merging_buttons(
    page: TeacherPage, state: State, store: ClassStore, merged: Action, kind: str = "quiet"
) -> list[Button]:
    def save() -> None:
        name = f"kiosk-{state.now():%Y-%m-%d-%H%M}{RESULTS_SUFFIX}"
        advice = tr("On the other computer, choose “Merge other kiosks”.")
        page.export(tr("Save results for merging"), name, partial(write_results, store), advice)

    merge = partial(_merge, page, state, store, merged)
    return [Button(tr("Save results for merging"), save, kind), Button(tr("Merge other kiosks"), merge, kind)]


def _merge(page: TeacherPage, state: State, store: ClassStore, then: Action) -> None:
    paths = ask_to_open(page, tr("Merge other kiosks"), tr("Results") + f" (*{RESULTS_SUFFIX})")
    merges, refused = [], []

    def merge(stages: Stages) -> None:
        for path in paths:
            try:
                merges.append((path.name, merge_results(store, path, stages(""), state.now().date())))
            except FileError as error:
                refused.append(f"{path.name}: {error.cause}.")
            except CancelledError:
                refused.append(tr("Cancelled at {file}.", file=path.name))
                break

    def tell(_: None) -> None:
        then()
        page.say(" ".join([*refused, *_outcome([merged for _, merged in merges])]), failed=bool(refused))
        if joins := [(file, join) for file, merged in merges for join in merged.joined]:
            MergedPupils(page, store, joins).separated.connect(then)

    if paths:
        state.jobs.run(merge, tell, page.fail, tr("Merging…"))


def _outcome(merges: Sequence[Merged]) -> Iterator[str]:
    yield trn("{count} new try merged.", "{count} new tries merged.", sum(merged.new_attempts for merged in merges))
    if added := sum(len(merged.added) for merged in merges):
        yield trn("{count} new pupil.", "{count} new pupils.", added)
    if deleted := sum(merged.deleted for merged in merges):
        yield trn("{count} deleted pupil left out.", "{count} deleted pupils left out.", deleted)
