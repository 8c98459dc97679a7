"""The commands that need no window. Each imports its heavy parts when it runs, so that all start quickly."""

from functools import partial

import typer

from tutor.cli import lexicon
from tutor.cli.bundle import bundle
from tutor.cli.check import check
from tutor.cli.doctor import doctor
from tutor.cli.evaluate import evaluate
from tutor.cli.report import report
from tutor.cli.spot import spot
from tutor.cli.track import track
from tutor.cli.train import train
from tutor.console import run_commands

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.add_typer(lexicon.app, name="lexicon")
for command in (check, spot, track, evaluate, train, report, bundle, doctor):
    app.command()(command)


run = partial(run_commands, app, "sign-tutor")
