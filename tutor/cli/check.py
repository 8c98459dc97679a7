"""`sign-tutor check`."""

import json
import os
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from tutor.cli.common import EngineOption, JsonOption, LexiconOption, TrackerOption
from tutor.console import err, out, progress_bars
from tutor.engines.engine import ALL
from tutor.errors import FileError, TutorError
from tutor.files import system_name
from tutor.lexicon.table import Columns, read_table
from tutor.text import tr
from tutor.tracking.trackers import DEFAULT_TRACKER

if TYPE_CHECKING:
    from tutor.model.feedback import Feedback

_COLUMNS = Columns({"file": "filename", "expected": ""}, required=[["file"], ["expected"]])


class _Attempt(NamedTuple):
    name: str
    """As the user wrote it."""
    path: Path
    expected: str | None
    where: str = ""


def check(
    clips: Annotated[list[str] | None, typer.Argument(help="Videos or .pose files.")] = None,
    expect: Annotated[
        str | None, typer.Option(metavar="WORD", help="The sign or phrase that was meant, or fs-WORD for a spelt word.")
    ] = None,
    table: Annotated[Path | None, typer.Option("--list", help="A table with the columns file and expected.")] = None,
    lexicon: LexiconOption = None,
    tracker: TrackerOption = DEFAULT_TRACKER,
    engine: EngineOption = ALL,
    as_json: JsonOption = False,
) -> None:
    """Judge recorded attempts."""
    from tutor.assessment.judge import Judge
    from tutor.lexicon.folder import readable
    from tutor.lexicon.pack import read_lexicon
    from tutor.tracking.clips import load_clips

    expect = expect and readable(expect)
    attempts = [_Attempt(clip, Path(clip), expect) for clip in clips or []]
    attempts += _listed(table, expect) if table else []
    if not attempts:
        raise TutorError(tr("Name the clips to check, or a table of them with --list."))
    signs = read_lexicon(lexicon)
    if expect is not None:
        signs.meant(expect)
    judge = Judge(signs, engine)
    failed = False
    loading = load_clips([attempt.path for attempt in attempts], tracker, face=judge.needs_face)
    with progress_bars() as stages, closing(loading) as loaded:
        progress = stages(tr("Checking"))
        for done, (attempt, clip) in enumerate(zip(attempts, loaded, strict=True), 1):
            try:
                if isinstance(clip, FileError):
                    raise clip
                feedback = judge.judge(clip, attempt.expected)
            except TutorError as error:
                err.print(f"{attempt.where}{error}")
                failed = True
            else:
                record = {"clip": attempt.name, **feedback.as_json()}
                out.print(json.dumps(record) if as_json else _described(attempt.name, feedback))
            progress(done, len(attempts))
    if failed:
        raise typer.Exit(1)


def _listed(table: Path, default: str | None) -> list[_Attempt]:
    attempts = []
    listed = read_table(table, _COLUMNS)
    for row in listed.rows():
        name = row.cells["file"]
        if not name:
            raise FileError(table, tr("row {row} names no file", row=row.place))
        written = Path(system_name(name.replace("\\", "/")))  # The list may have been made on Windows.
        beside = table.parent / written
        path = beside if os.path.exists(beside) else written  # noqa: PTH110  # Path.exists raises for too long a name.
        where = tr("{table}, row {row}: ", table=table, row=row.place)
        attempts.append(_Attempt(name, path, row.cells["expected"] or default, where))
    if not attempts:
        raise FileError(table, tr("lists no attempts under its header"))
    for unread in listed.unread_sheets():
        err.print(str(unread))
    return attempts


def _described(name: str, feedback: "Feedback") -> str:
    from tutor.model.feedback import NOT_MEASURED

    about = feedback.expected or next((top.gloss for top in feedback.top[:1] if top.plausible), None)
    verdict = tr('{verdict} for "{word}"', verdict=feedback.verdict, word=about) if about else feedback.verdict
    lines = [f"{name}: {verdict}"]
    for place, candidate in enumerate(feedback.top, 1):
        doubt = "" if candidate.plausible else "  " + tr("(unlikely)")
        lines.append(f"  {place}. {candidate.gloss}  {candidate.score:.2f}{doubt}")
    if feedback.rank and feedback.rank > len(feedback.top):
        lines.append("  " + tr('"{word}" came in place {rank}.', word=feedback.expected, rank=feedback.rank))
    lines += [f"  {part.expected}: {part.verdict}" for part in feedback.parts]
    lines += [f"  {hint.text}" for hint in feedback.hints]
    if feedback.detail in NOT_MEASURED:
        lines.append("  " + tr(NOT_MEASURED[feedback.detail]))
    return "\n".join(lines)
