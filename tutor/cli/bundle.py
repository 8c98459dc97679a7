"""`sign-tutor bundle`."""

from pathlib import Path
from typing import Annotated

import typer

from tutor.cli.common import LexiconOption
from tutor.console import out, progress_bars
from tutor.text import mark, tr


def bundle(
    folder: Annotated[Path, typer.Argument(help="The folder to make, such as one on a USB stick.")],
    lexicon: LexiconOption = None,
) -> None:
    """Make an installer for computers with no network. It is packed from this installation; nothing is fetched."""
    from tutor.classroom.bundle import make_bundle
    from tutor.classroom.installer import this_computer

    with progress_bars() as stages:
        make_bundle(folder, lexicon, stages(tr("Packing")))
    size = sum(path.stat().st_size for path in folder.rglob("*"))
    wrote = mark("Wrote {folder} ({size:.0f} MB), for {computer}. Its README.txt says how to install it.")
    out.print(tr(wrote, folder=folder, size=size / 1e6, computer=this_computer()))
