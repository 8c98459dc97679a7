"""The maintainers' commands: `python -m research --help`."""

import os

# Set before numpy loads, as the product does, so that figures are measured under the same arithmetic.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


from functools import partial

import typer

from research.commands import evaluate, starter, train
from research.evaluation import gloves, keypoints
from tutor.console import run_commands

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (evaluate.evaluate, evaluate.letters, train.calibrate, train.train, keypoints.keypoints):
    app.command()(command)
app.add_typer(gloves.app, name="gloves")
app.add_typer(starter.app, name="starter")


main = partial(run_commands, app, "python -m research")

if __name__ == "__main__":
    main()
