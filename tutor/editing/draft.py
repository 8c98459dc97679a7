"""A lexicon being edited. It is on disk after every change, in a folder that holds all that it needs."""

import json
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Self

from tutor.cache import remove_old_entries
from tutor.editing.erasing import delete_copy, erase_from_copy, forget
from tutor.editing.part_folder import PartFolder
from tutor.editing.repairs import Repairs
from tutor.editing.salvage import salvage
from tutor.errors import NOT_DELETED, FileError, unreadable, writing
from tutor.files import rename, replacing_by_name, scratch_in, sweep, system_name, write_file
from tutor.lexicon.damage import FROM_THE_EDITOR, called, is_editors_copy
from tutor.lexicon.manifest import NewerFormatError, from_manifest, parts_of, to_manifest
from tutor.lexicon.pack import SUFFIX
from tutor.model.lexicon import Blob, Example, Lexicon, Sign, new_id
from tutor.progress import Progress, counted, no_progress
from tutor.text import tr

UNDO_STEPS = 200
UNFINISHED = "imports"
"""The note that lists imports which were cut short."""
UNTIDY = "untidy"
"""A file in a draft that was changed and has not been closed, and so may hold deleted takes."""
_MANIFEST, _SPARE = "draft.json", "spare.json"


class Draft:
    def __init__(self, folder: Path | str, lexicon: Lexicon) -> None:
        self.folder, self.lexicon = Path(folder), lexicon
        self.recovery = ""
        """How its list of signs was restored, where that was damaged when it was opened."""
        self._parts = PartFolder(self.folder / "parts", self.published, lambda: self.lexicon)
        self._repairs = Repairs()
        self._past: deque[Lexicon] = deque(maxlen=UNDO_STEPS)
        self._future: list[Lexicon] = []

    @classmethod
    def begin(cls, drafts: Path | str, lexicon: Lexicon, progress: Progress = no_progress) -> Self:
        """A draft with its own copy of a lexicon, whose file is never touched."""
        folder = Path(drafts) / new_id()
        with called(lexicon.name), replacing_by_name(folder) as unfinished:
            draft = cls(unfinished, lexicon)
            draft._save(replace(draft.keep_lexicon(lexicon, progress), edited=True))
            (unfinished / UNTIDY).unlink(missing_ok=True)
        return cls.open(folder)

    @classmethod
    def open(cls, folder: Path | str) -> Self:
        """The draft in a folder. A damaged list of signs is restored from its spare or else from the parts."""
        draft = cls(folder, Lexicon(tr(FROM_THE_EDITOR), ()))
        usual, held = draft._listed_in(_MANIFEST), draft._parts.digests()
        if usual is None or not _digests(usual) <= held:
            spare = draft._listed_in(_SPARE)
            # Damage to a digest leaves a list that can be read, but that misses a part.
            if spare and (usual is None or len(_digests(spare) - held) < len(_digests(usual) - held)):
                draft._recover(spare, tr("had a damaged list of signs. It was restored from its spare copy"))
            elif usual is None and not draft.folder.is_dir():
                raise FileError(folder, tr("does not exist"))
            elif usual is None:
                draft._rebuild()
        if usual and not draft.recovery:
            draft.lexicon = usual
        return draft

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    @property
    def published(self) -> Path:
        """Where the copy for this computer's learners goes."""
        return self.folder.with_suffix(SUFFIX)

    @property
    def recordings(self) -> Path:
        """Holds the camera's recordings until they have been imported."""
        return self.folder / "recordings"

    def change(self, lexicon: Lexicon) -> None:
        """Make one step that can be undone. New takes come from `keep`, and so do repairs to damaged ones."""
        lexicon = self._repairs.apply(lexicon)
        if lexicon != (before := self.lexicon):
            self._save(lexicon)
            self._past.append(before)
            self._future.clear()

    def undo(self) -> None:
        self._step(self._past, self._future)

    def redo(self) -> None:
        self._step(self._future, self._past)

    def new_recording(self) -> Path:
        """A free path, named by the time, which becomes the placeholder for the recording's signs."""
        name = f"{datetime.now():%Y-%m-%d %H.%M.%S}"
        paths = (self.recordings / f"{name}{'+' * repeat}.mkv" for repeat in count())
        return next(path for path in paths if not path.exists())

    def keep_lexicon(self, lexicon: Lexicon, progress: Progress = no_progress) -> Lexicon:
        models = {engine: self._parts.keep(model) for engine, model in lexicon.models.items()}
        return replace(lexicon, signs=self.keep(lexicon.signs, progress), models=models, fitted={}, path=None)

    def keep(self, signs: Sequence[Sign], progress: Progress = no_progress) -> tuple[Sign, ...]:
        """The signs with their large parts copied into the draft. Any thread may call it."""
        return tuple(
            replace(
                s,
                examples=tuple(map(self.keep_take, s.examples)),
                picture=self.keep_picture(s.picture) if s.picture else None,
            )
            for s in counted(signs, progress)
        )

    def keep_picture(self, picture: Blob) -> Blob:
        return self._parts.keep(picture)

    def keep_take(self, take: Example) -> Example:
        """The take, copied into the draft. At the next `change` it replaces a damaged one from the same clip."""
        keep = self._parts.keep
        kept = replace(take, stored=keep(take.stored), video=keep(take.video) if take.video else None)
        self._repairs.offer(kept, self.lexicon)
        return kept

    def note(self, name: str, value: object) -> None:
        with called(self.lexicon.name):
            write_file(self.folder / f"{name}.note", json.dumps(value).encode())

    def noted(self, name: str) -> object:
        with suppress(OSError, ValueError):
            return json.loads((self.folder / f"{name}.note").read_bytes())
        return None

    def close(self) -> None:
        """End its history, and erase the takes that only an undo needed. An empty draft goes altogether."""
        self._past.clear()
        self._future.clear()
        with suppress(OSError, FileError):  # It stays marked, and `list_drafts` tries again and tells.
            if self.lexicon.signs or self.noted(UNFINISHED):
                self._tidy()
            else:
                self.delete()

    def delete(self) -> None:
        """Delete the draft, its published copy, and what the cache holds of it."""
        with writing(self.lexicon.name, NOT_DELETED):
            delete_copy(self.published)
            forget(map(self._parts.blob, self._parts.digests()))
            # In one step, so that a kill leaves no draft with only some of its takes.
            with scratch_in(self.folder.parent) as doomed:
                rename(self.folder, doomed)

    def _tidy(self) -> None:
        """Erase whatever the lexicon no longer lists, everywhere. Only while no undo or import needs it."""
        sweep(self.folder)
        sweep(self._parts.folder)
        # The note is searched as text, so that damage to it costs no recording that it still names.
        note = self.folder / f"{UNFINISHED}.note"
        pending = note.read_bytes() if note.exists() else b""
        for path in self.recordings.glob("*"):
            if path.name.encode() not in pending:
                path.unlink()
        deleted = self._parts.digests() - _digests(self.lexicon)
        forget(map(self._parts.blob, deleted))
        try:
            erase_from_copy(self.published, self.lexicon, bool(deleted))
        finally:
            for digest in deleted:
                (self._parts.folder / digest).unlink()
        if self._listed_in(_SPARE) != self.lexicon:
            self._write_spare(to_manifest(self.lexicon, self.folder))
        (self.folder / UNTIDY).unlink(missing_ok=True)

    def _listed_in(self, name: str) -> Lexicon | None:
        """The lexicon that this file lists, or None where the file is damaged or missing."""
        path = self.folder / name
        try:
            return from_manifest(path.read_bytes(), path, lambda _, digest: self._parts.blob(digest))
        except NewerFormatError as error:
            raise NewerFormatError(tr(FROM_THE_EDITOR), error.cause) from error
        except (FileError, FileNotFoundError):
            return None
        except OSError as error:
            raise unreadable(tr(FROM_THE_EDITOR), error) from error

    def _recover(self, lexicon: Lexicon, how: str) -> None:
        self.lexicon, self.recovery = lexicon, how
        self._save(lexicon)

    def _rebuild(self) -> None:
        lexicon, videos = salvage(self._parts, self.published)
        names = (system_name(tr("Recovered video {number}", number=place + 1)) for place in range(len(videos)))
        paths = [self.recordings / f"{name}.mp4" for name in names]
        for path, video in zip(paths, videos, strict=True):
            write_file(path, video.read())
        if paths:
            pending = noted if isinstance(noted := self.noted(UNFINISHED), list) else []
            self.note(UNFINISHED, [*pending, {"paths": list(map(str, paths)), "split": True}])
        how = tr("had a damaged list of signs. It was rebuilt from its takes. Check the words and lessons")
        self._recover(self.keep_lexicon(lexicon), how)

    def _step(self, source: "deque[Lexicon] | list[Lexicon]", other: "deque[Lexicon] | list[Lexicon]") -> None:
        if source:
            before = self.lexicon
            self._save(source[-1])
            source.pop()
            other.append(before)

    def _save(self, lexicon: Lexicon) -> None:
        """Write the lexicon and only then adopt it, so that a change that could not be saved did not happen."""
        with suppress(OSError):
            (self.folder / UNTIDY).touch()
        with called(lexicon.name):
            write_file(self.folder / _MANIFEST, manifest := to_manifest(lexicon, self.folder))
        self.lexicon = lexicon
        self._write_spare(manifest)

    def _write_spare(self, manifest: bytes) -> None:
        """Write the spare list, or else delete it: one that is out of date is worse than none."""
        try:
            write_file(self.folder / _SPARE, manifest)
        except FileError:
            with suppress(OSError):
                (self.folder / _SPARE).unlink()


def list_drafts(drafts: Path | str) -> tuple[list[Draft], list[FileError]]:
    """The drafts, latest changed first, and their problems. It erases what a crash left, so none may be open."""
    opened, problems = [], []
    sweep(drafts := Path(drafts))
    with suppress(OSError):
        remove_old_entries()
    for folder in drafts.glob("[!.]*/"):
        if not any((folder / name).exists() for name in (_MANIFEST, _SPARE, "parts")):
            continue
        try:
            opened.append(draft := Draft.open(folder))
        except FileError as error:
            problems.append(error)
            continue
        if draft.recovery:
            problems.append(FileError(draft.lexicon.name, draft.recovery))
        try:
            draft._tidy()
        except (OSError, FileError) as error:
            cause = error.cause if isinstance(error, FileError) else error.strerror
            problems.append(FileError(draft.lexicon.name, tr("may still hold deleted takes ({cause})", cause=cause)))
    return sorted(opened, key=lambda draft: -(draft.folder / _MANIFEST).stat().st_mtime), problems


def copies_without_draft(drafts: Path | str) -> list[Path]:
    """Published copies whose draft is gone. An earlier release left one where it was in use."""
    copies = sorted(Path(drafts).glob(f"*{SUFFIX}"))
    return [path for path in copies if is_editors_copy(path) and not path.with_suffix("").exists()]


def _digests(lexicon: Lexicon) -> set[str]:
    return {blob.digest for blob in parts_of(lexicon).values()}
