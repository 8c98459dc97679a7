"""A lexicon being edited. It is on disk after every change, in a folder that holds all that it needs."""

import json
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from itertools import count
from pathlib import Path
from typing import Self

from tutor.engines.engine import Progress, unwatched
from tutor.errors import FileError, unreadable
from tutor.files import replacing, replacing_by_name, scratch_in, sweep
from tutor.lexicon.lexicon import Blob, Example, Lexicon, Sign, new_id
from tutor.lexicon.manifest import from_manifest, parts_of, to_manifest

UNDO_STEPS = 200
UNFINISHED = "imports"
"""The note that lists imports which were cut short."""
_MANIFEST = "draft.json"


class Draft:
    def __init__(self, folder: Path, lexicon: Lexicon) -> None:
        self.folder, self.lexicon = folder, lexicon
        self._past: deque[Lexicon] = deque(maxlen=UNDO_STEPS)
        self._future: list[Lexicon] = []

    @classmethod
    def begin(cls, drafts: Path, lexicon: Lexicon, progress: Progress = unwatched) -> Self:
        """A draft with its own copy of a lexicon, whose file is never touched."""
        folder = drafts / new_id()
        with replacing_by_name(folder) as unfinished:
            draft = cls(unfinished, lexicon)
            draft._settle(replace(draft.keep_lexicon(lexicon, progress), edited=True))
        return cls.open(folder)

    @classmethod
    def open(cls, folder: Path) -> Self:
        path = folder / _MANIFEST
        return cls(folder, from_manifest(_read(path), path, lambda name, digest: _part(folder, digest)))

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    @property
    def published(self) -> Path:
        """Where the copy for this computer's learners goes."""
        return self.folder.with_suffix(".signs")

    @property
    def recordings(self) -> Path:
        """Holds the camera's recordings until they have been imported."""
        return self.folder / "recordings"

    def change(self, lexicon: Lexicon) -> None:
        """One step that can be undone. Its new takes come from `keep`."""
        if lexicon != (before := self.lexicon):
            self._settle(lexicon)
            self._past.append(before)
            self._future.clear()

    def undo(self) -> None:
        self._step(self._past, self._future)

    def redo(self) -> None:
        self._step(self._future, self._past)

    def new_recording(self) -> Path:
        """Named by the time, which becomes the placeholder for its signs. A clock that goes back overwrites none."""
        name = f"{datetime.now():%Y-%m-%d %H.%M.%S}"
        paths = (self.recordings / f"{name}{'+' * repeat}.mkv" for repeat in count())
        return next(path for path in paths if not path.exists())

    def keep_lexicon(self, lexicon: Lexicon, progress: Progress = unwatched) -> Lexicon:
        models = {engine: self._keep(model) for engine, model in lexicon.models.items()}
        return replace(lexicon, signs=self.keep(lexicon.signs, progress), models=models, fitted={}, path=None)

    def keep(self, signs: Sequence[Sign], progress: Progress = unwatched) -> tuple[Sign, ...]:
        """The signs with their large parts copied into the draft. For any thread."""
        kept = []
        for sign in signs:
            kept.append(replace(sign, examples=tuple(map(self.keep_take, sign.examples))))
            progress(len(kept), len(signs))
        return tuple(kept)

    def keep_take(self, take: Example) -> Example:
        return replace(take, stored=self._keep(take.stored), video=self._keep(take.video) if take.video else None)

    def note(self, name: str, value: object) -> None:
        with replacing(self.folder / f"{name}.note") as file:
            file.write(json.dumps(value).encode())

    def noted(self, name: str) -> object:
        with suppress(OSError, ValueError):
            return json.loads((self.folder / f"{name}.note").read_bytes())
        return None

    def close(self) -> None:
        """End its history, and delete the takes that only an undo needed. An empty draft goes altogether."""
        self._past.clear()
        self._future.clear()
        needed = {blob.digest for blob in parts_of(self.lexicon).values()}
        with suppress(OSError):
            if not (self.lexicon.signs or self.noted(UNFINISHED)):
                self._remove()
            for path in self.folder.glob("parts/*"):
                if path.name not in needed:
                    path.unlink()

    def delete(self, in_use: Path | None = None) -> None:
        try:
            if self.published != in_use:
                self.published.unlink(missing_ok=True)
            self._remove()
        except OSError as error:
            raise FileError(self.folder, f"could not be deleted ({error.strerror})") from error

    def _remove(self) -> None:
        """In one step, so that a kill leaves no draft with only some of its takes."""
        with scratch_in(self.folder.parent) as doomed:
            self.folder.rename(doomed)

    def _keep(self, blob: Blob) -> Blob:
        path = self.folder / "parts" / blob.digest
        if not path.exists():
            with replacing(path) as file:
                file.write(blob.read())
        return _part(self.folder, blob.digest)

    def _step(self, source: "deque[Lexicon] | list[Lexicon]", other: "deque[Lexicon] | list[Lexicon]") -> None:
        if source:
            before = self.lexicon
            self._settle(source[-1])
            source.pop()
            other.append(before)

    def _settle(self, lexicon: Lexicon) -> None:
        """On disk first, so that a change that could not be saved did not happen."""
        path = self.folder / _MANIFEST
        with replacing(path) as file:
            file.write(to_manifest(lexicon, path))
        self.lexicon = lexicon


def list_drafts(drafts: Path) -> tuple[list[Draft], list[FileError]]:
    """The latest changed first, and those that cannot be opened."""
    opened, problems = [], []
    sweep(drafts)
    for path in sorted(drafts.glob(f"[!.]*/{_MANIFEST}"), key=lambda path: -path.stat().st_mtime):
        sweep(path.parent)
        sweep(path.parent / "parts")
        try:
            opened.append(Draft.open(path.parent))
        except FileError as error:
            problems.append(error)
    return opened, problems


def _part(folder: Path, digest: str) -> Blob:
    return Blob(digest, partial(_read_part, folder, digest))


def _read_part(folder: Path, digest: str) -> bytes:
    data = _read(path := folder / "parts" / digest)
    if Blob.of(data).digest != digest:
        raise FileError(path, "is damaged. Delete its take and add the video again")
    return data


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise unreadable(path, error) from error
