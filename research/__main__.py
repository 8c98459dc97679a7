"""The maintainers' commands: `python -m research --help`."""

import os

# Set before numpy loads, as the product does, so that figures are measured under the same arithmetic.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import sys

import typer

from research.commands import evaluate, starter, train
from research.evaluation import gloves, keypoints
from tutor.console import err
from tutor.errors import TutorError, file_errors

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(evaluate.evaluate)
app.command()(train.calibrate)
app.command()(keypoints.keypoints)
app.add_typer(train.app, name="train")
app.add_typer(gloves.app, name="gloves")
app.add_typer(starter.app, name="starter")


def main() -> None:
    try:
        with file_errors():
            app(prog_name="python -m research")
    except TutorError as error:
        err.print(str(error))
        sys.exit(1)


if __name__ == "__main__":
    main()
