"""`sign-tutor report`."""

import sys
from contextlib import closing, suppress
from datetime import date, datetime
from getpass import getpass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tutor.console import err, out, progress_bars
from tutor.errors import FileError, TutorError

if TYPE_CHECKING:
    from tutor.classroom.pin import Pin
    from tutor.classroom.report import Report, Score
    from tutor.classroom.roster import Record
    from tutor.classroom.store import ClassStore, Merged


def report(
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the report for a spreadsheet.")] = None,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the report as a page to print.")] = None,
    since: Annotated[
        datetime | None, typer.Option(formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help="Leave out earlier days.")
    ] = None,
    merge: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="First add another kiosk's results. Can be repeated.")
    ] = None,
    export: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write all results, for merging on another computer.")
    ] = None,
    separate: Annotated[
        list[str] | None, typer.Option(metavar="CODE", help="Undo a joining that a merge printed. Can be repeated.")
    ] = None,
) -> None:
    """Report on the kiosk's pupils. Asks for the teacher's PIN, where one is set."""
    from tutor.classroom.pin import Pin
    from tutor.classroom.report import class_report
    from tutor.classroom.report_csv import write_csv
    from tutor.classroom.report_page import write_page
    from tutor.classroom.results_file import merge_results, write_results
    from tutor.classroom.store import ClassStore
    from tutor.learning.store import data_folder

    _unlock(Pin(data_folder()))
    refused = False
    with closing(ClassStore(data_folder())) as store, progress_bars() as stages:
        for path in merge or []:
            try:
                _print_merged(path, merge_results(store, path, stages("Merging")))
            except FileError as error:
                err.print(str(error))
                refused = True
        for code in separate or []:
            _separate(store, code)
        _follow_lexicon(store)
        if export:
            write_results(store, export, stages("Saving"))
        made = class_report(store, since=since.date() if since else None)
        if notice := store.notice():
            err.print(notice)
            store.dismiss_notice()
    if csv:
        write_csv(made, csv)
    if html:
        write_page(made, html, date.today())
    _print(made)
    for path in filter(None, (csv, html, export)):
        out.print(f"Wrote {path}.")
    if refused:
        raise typer.Exit(1)


def _print_merged(path: Path, merged: "Merged") -> None:
    from tutor.model.lexicon import without_controls

    out.print(f"Merged {path}. New attempts: {merged.new_attempts} of {merged.attempts}.")
    lines = [
        f'Joined "{j.name}" with "{j.pupil}". If they are two: --separate {_code(j.record)}' for j in merged.joined
    ]
    lines += [f'New pupil: "{name}".' for name in merged.added]
    if merged.deleted:
        lines.append(f"Deleted pupils left out: {merged.deleted}.")
    for line in lines:
        out.print(f"  {without_controls(line)}")


def _code(record: "Record") -> str:
    from tutor.classroom.roster import digest_of_id

    return digest_of_id(record.id)[:8]


def _separate(store: "ClassStore", code: str) -> None:
    from tutor.model.lexicon import without_controls

    record = next((record for record in store.roster().records.values() if _code(record) == code), None)
    if record is None:
        raise TutorError(f'No pupil has the code "{code}". A merge prints one for each pupil that it joins.')
    store.separate(record)
    out.print(f'Separated "{without_controls(record.name)}".')


def _follow_lexicon(store: "ClassStore") -> None:
    """Signs are reported under their names in the lexicon that the window teaches."""
    from tutor.classroom.settings import follow_lexicon
    from tutor.learning.chosen_lexicon import remembered_lexicon
    from tutor.learning.store import Store

    if store.path.with_name(Store.FILE_NAME).exists():
        with suppress(FileError), closing(Store(store.path.parent)) as learners:
            lexicon, lost = remembered_lexicon(learners)
            if not lost:
                follow_lexicon(store, lexicon)


def _unlock(pin: "Pin") -> None:
    """The PIN is never an option, which other users could read in the list of processes."""
    if not pin.is_set:
        return
    if wait := pin.seconds_to_wait():
        raise TutorError(f"Too many wrong PINs. Try again in {wait} s.")
    typed = getpass("Teacher's PIN: ") if sys.stdin.isatty() else sys.stdin.readline().rstrip("\r\n")
    if not typed:
        raise TutorError("The report needs the teacher's PIN. Type it when asked, or give it on standard input.")
    if not pin.accepts(typed):
        raise TutorError("That is not the teacher's PIN.")


def _print(made: "Report") -> None:
    from tutor.classroom.report import NOT_GRADES
    from tutor.model.lexicon import without_controls

    sections = {
        "Pupils": [f"{name}: {_in_words(score)}" for name, score in made.pupils.items()],
        "Hardest signs": [f"{sign}: {_in_words(score)}" for sign, score in made.hardest],
        "Most common hints": [f"{hint.text} Times: {hint.times}, most for {hint.sign}" for hint in made.hints],
    }
    out.print(NOT_GRADES)
    for title, lines in sections.items():
        out.print(f"\n{title}")
        for line in lines or ["None so far."]:
            out.print(f"  {without_controls(line)}")


def _in_words(score: "Score") -> str:
    return f"{score.right} of {score.tries} right ({score.percent}%)" if score.tries else "no tries"
