"""Checks the lexicon in use after the launch, and clears away what a crash left of deleted takes."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from tutor.data_folder import data_folder
from tutor.files import sweep
from tutor.lexicon.damage import Part, PartKind, find_damage, listed
from tutor.lexicon.pack import is_starter
from tutor.model.lexicon import Lexicon
from tutor.progress import Progress, no_progress
from tutor.text import tr

if TYPE_CHECKING:
    from filelock import BaseFileLock


def drafts_folder() -> Path:
    return data_folder() / "lexicons"


def editor_lock() -> "BaseFileLock":
    """The lock that is held by whoever changes drafts. The system releases it when its process dies."""
    from filelock import FileLock  # Too slow to load before the window.

    return FileLock(data_folder() / "editor.lock", timeout=0)


def finish_deleting() -> None:
    """Erase what a crash left of deleted takes, unless an open editor will. For any thread."""
    from tutor.editing.draft import UNTIDY, list_drafts

    drafts = drafts_folder()
    sweep(drafts)
    if any(any(drafts.glob(pattern)) for pattern in (f"*/{UNTIDY}", "*/.*", "*/parts/.*")):
        with suppress(OSError), editor_lock():
            list_drafts(drafts)


def damage_in(lexicon: Lexicon, progress: Progress = no_progress) -> list[Part]:
    """The damaged parts. The starter is passed over as part of the installation, which `doctor` checks."""
    return find_damage(lexicon, progress) if lexicon.path and not is_starter(lexicon.path) else []


def damage_notice(lexicon: Lexicon, damaged: Sequence[Part]) -> str:
    if not damaged:
        return ""
    words = {kind: listed([f"“{part.owner}”" for part in damaged if part.kind == kind]) for kind in PartKind}
    sentences = {
        PartKind.VIDEO: tr("A damaged video is not shown: {words}.", words=words[PartKind.VIDEO]),
        PartKind.LANDMARKS: tr("A damaged take is left out: {words}.", words=words[PartKind.LANDMARKS]),
        PartKind.PICTURE: tr("A damaged picture is not shown: {words}.", words=words[PartKind.PICTURE]),
        PartKind.MODEL: tr("A damaged model is not used: {words}.", words=words[PartKind.MODEL]),
    }
    advice = tr("A teacher can copy “{name}” here again, or repair it in the editor.", name=lexicon.name)
    return " ".join([*(sentence for kind, sentence in sentences.items() if words[kind]), advice])
