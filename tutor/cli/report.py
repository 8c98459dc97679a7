"""`sign-tutor report`."""

import sys
from contextlib import closing, suppress
from dataclasses import replace
from datetime import date, datetime
from getpass import getpass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tutor.console import err, out, progress_bars
from tutor.errors import FileError, TutorError
from tutor.model.lexicon import without_controls
from tutor.text import mark, tr, trn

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
    from tutor.data_folder import data_folder

    _unlock(Pin(data_folder()))
    refused = False
    with closing(ClassStore(data_folder())) as store, progress_bars() as stages:
        for path in merge or []:
            try:
                _print_merged(path, merge_results(store, path, stages(tr("Merging"))))
            except FileError as error:
                err.print(str(error))
                refused = True
        for code in separate or []:
            _separate(store, code)
        _follow_lexicon(store)
        if export:
            write_results(store, export, stages(tr("Saving")))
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
        out.print(tr("Wrote {path}.", path=path))
    if refused:
        raise typer.Exit(1)


def _print_merged(path: Path, merged: "Merged") -> None:
    new = trn(
        "{count} new attempt of {total}.",
        "{count} new attempts of {total}.",
        merged.new_attempts,
        total=merged.attempts,
    )
    out.print(tr("Merged {path}.", path=path), new)
    for join in merged.joined:
        joined = mark('Joined "{name}" with "{pupil}". If they are two: --separate {code}')
        _show(tr(joined, name=join.name, pupil=join.pupil, code=_code(join.record)))
    for name in merged.added:
        _show(tr('New pupil: "{name}".', name=name))
    if merged.deleted:
        _show(trn("{count} deleted pupil was left out.", "{count} deleted pupils were left out.", merged.deleted))


def _show(line: str, indent: str = "  ") -> None:
    """Print a line with users' text in it, which must not steer the terminal."""

    out.print(indent + without_controls(line))


def _code(record: "Record") -> str:
    from tutor.classroom.roster import digest_of_id

    return digest_of_id(record.id)[:8]


def _separate(store: "ClassStore", code: str) -> None:
    record = next((record for record in store.roster().records.values() if _code(record) == code), None)
    if record is None:
        raise TutorError(
            tr('No pupil has the code "{code}". A merge prints one for each pupil that it joins.', code=code)
        )
    store.separate(record)
    _show(tr('Separated "{name}".', name=record.name), indent="")


def _follow_lexicon(store: "ClassStore") -> None:
    """Have signs reported under their names in the lexicon that the window teaches."""
    from tutor.classroom.settings import follow_lexicon
    from tutor.learning.chosen_lexicon import remembered_lexicon
    from tutor.learning.store import Store

    if store.path.with_name(Store.FILE_NAME).exists():
        with suppress(FileError), closing(Store(store.path.parent)) as learners:
            lexicon, lost = remembered_lexicon(learners)
            if not lost:
                follow_lexicon(store, lexicon)


def _unlock(pin: "Pin") -> None:
    """Ask for the PIN. It is never an option, which other users could read in the list of processes."""
    if not pin.is_set:
        return
    if wait := pin.seconds_to_wait():
        raise TutorError(tr("Too many wrong PINs. Try again in {seconds} s.", seconds=wait))
    typed = getpass(tr("Teacher's PIN: ")) if sys.stdin.isatty() else sys.stdin.readline().rstrip("\r\n")
    if not typed:
        raise TutorError(tr("The report needs the teacher's PIN. Type it when asked, or give it on standard input."))
    if not pin.accepts(typed):
        raise TutorError(tr("That is not the teacher's PIN."))


def _print(made: "Report") -> None:
    from tutor.classroom.report import NOT_GRADES

    hints = [
        f"{hint.text} " + trn("{count} time, for {sign}", "{count} times, most for {sign}", hint.times, sign=hint.sign)
        for hint in made.hints
    ]
    sections = [
        (tr("Pupils"), [_in_words(*scored) for scored in made.pupils.items()]),
        (tr("Hardest signs"), [_in_words(*scored) for scored in made.hardest]),
        (tr("Most common hints"), hints),
    ]
    out.print(tr(NOT_GRADES))
    for title, lines in sections:
        out.print(f"\n{title}")
        for line in lines or [tr("None so far.")]:
            _show(line)


def _in_words(name: str, score: "Score") -> str:
    from tutor.classroom.stories import in_words

    figures = {"right": score.right, "tries": score.tries, "percent": score.percent}
    others = in_words(replace(score, right=0, tries=0))
    if not score.tries:
        return f"{name}: {others}" if others else tr("{name}: no tries", name=name)
    return tr("{name}: {right} of {tries} right ({percent}%)", name=name, **figures) + f" · {others}" * bool(others)
