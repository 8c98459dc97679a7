"""The gradebook for a spreadsheet: one row for each pupil, and one column for each assignment."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from tutor.classroom.gradebook import Gradebook
from tutor.classroom.report_csv import write_rows
from tutor.files import replacing
from tutor.model.lexicon import without_controls
from tutor.text import tr, without_isolates

_WIDEST_COLUMN = 44
Row = Sequence[object]


def write_gradebook_csv(book: Gradebook, path: Path) -> None:
    write_rows(_table(book), path)


def write_gradebook_xlsx(book: Gradebook, path: Path) -> None:
    """The first sheet is the CSV's table. The second has a row for each pupil and assignment."""
    from openpyxl import Workbook
    from openpyxl.styles import Font

    workbook = Workbook()
    workbook.remove(workbook.active)
    for title, rows in ((tr("Gradebook"), _table(book)), (tr("Details"), _details(book))):
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append([without_controls(without_isolates(cell)) if isinstance(cell, str) else cell for cell in row])
        for column in sheet.columns:
            column[0].font = Font(bold=True)
            longest = max(len(str(cell.value or "")) for cell in column)
            sheet.column_dimensions[column[0].column_letter].width = min(longest + 3, _WIDEST_COLUMN)
            for cell in column:
                if isinstance(cell.value, str):
                    cell.data_type = "s"  # Or a name that starts with "=" would be a formula.
        sheet.freeze_panes = "B2"
    with replacing(path) as file:
        workbook.save(file)


def _table(book: Gradebook) -> Iterator[Row]:
    """Each cell is the percentage of the assignment's signs that were right. It is empty where it was not set."""
    titles = Counter(own.title for own in book.assignments)
    headers = (own.title + f" ({own.due})" * (titles[own.title] > 1) for own in book.assignments)
    yield [tr("Pupil"), tr("Class"), *headers]
    for pupil in book.pupils:
        standings = (book.standings.get((pupil.name, own.id)) for own in book.assignments)
        yield [pupil.name, pupil.class_name, *(standing.percent if standing else None for standing in standings)]


def _details(book: Gradebook) -> Iterator[Row]:
    yield [tr("Pupil"), tr("Assignment"), tr("Due"), tr("Right"), tr("All signs"), tr("Status"), tr("Done on")]
    for pupil in book.pupils:
        for own, standing in book.of(pupil.name):
            state = book.state_of(own, standing)
            yield [pupil.name, own.title, own.due, standing.right, standing.total, state, standing.done_on]
