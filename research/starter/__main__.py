"""Tools for changing the starter's words: `python -m research.starter --help`."""

import sys
from pathlib import Path

import typer

from research.starter.heads import measure_heads
from research.starter.measure import measure_starter
from research.starter.propose import propose_forms
from research.starter.sheets import write_contact_sheets
from research.starter.tables import WORDS, held_out_signers, read_wlasl
from tutor.cli.common import DEFAULT_DATA, DataOption, EngineOption, LexiconOption
from tutor.console import err, out, progress_bars
from tutor.engines.engine import ALL
from tutor.errors import TutorError
from tutor.evaluation.tables import report
from tutor.lexicon.pack import read_lexicon

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


@app.command()
def forms(output: Path, words: Path = WORDS, data: DataOption = DEFAULT_DATA) -> None:
    """Propose which clips make each form of the words, as rows for forms.csv."""
    with progress_bars() as stages:
        left_out = propose_forms(data, output, stages("Comparing signers"), words)
    if left_out:
        out.print(f"Too few signers agree on: {', '.join(left_out)}.")


@app.command()
def heads(output: Path, data: DataOption = DEFAULT_DATA) -> None:
    """Measure where each signer holds their head, as heads.csv."""
    with progress_bars() as stages:
        measure_heads(data, output, stages("Tracking signers"))


@app.command()
def sheets(folder: Path, lexicon: LexiconOption = None) -> None:
    """Draw contact sheets of every form."""
    out.print(f"Wrote {len(write_contact_sheets(read_lexicon(lexicon), folder))} sheets to {folder}.")


@app.command()
def measure(lexicon: LexiconOption = None, engine: EngineOption = ALL, data: DataOption = DEFAULT_DATA) -> None:
    """Judge the held-out signers' clips."""
    clips = read_wlasl(data)
    with progress_bars() as stages:
        figures = measure_starter(read_lexicon(lexicon), clips, held_out_signers(clips), engine, stages("Judging"))
    out.print(report("starter", figures, {}, engine))


if __name__ == "__main__":
    try:
        app(prog_name="python -m research.starter")
    except TutorError as error:
        err.print(str(error))
        sys.exit(1)
