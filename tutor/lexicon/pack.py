"""The `.signs` file: a zip of a JSON manifest and blobs named by their digest. See docs/lexicon-format.md.

Teachers pass these around, so nothing in one is executed, unpickled or extracted to disk.
"""

import hashlib
import zipfile
import zlib
from functools import partial
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field, StringConstraints, ValidationError

from tutor.errors import FileError
from tutor.files import STARTER_LEXICON, replacing
from tutor.lexicon.lexicon import MOST_SIGNS, Blob, Example, Lexicon, Sign, Strictness

FORMAT_VERSION = 1
LARGEST_MANIFEST = 32 << 20
LARGEST_PART = 1 << 30
_MANIFEST = "manifest.json"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError)

_Digest = Annotated[str, StringConstraints(pattern="^[0-9a-f]{64}$")]
_Name = Annotated[str, StringConstraints(min_length=1, max_length=500)]


class _Versioned(BaseModel):
    format: int


class _ExampleEntry(BaseModel):
    name: str
    landmarks: _Digest
    takes: int = Field(default=1, ge=1, le=10_000)


class _SignEntry(BaseModel):
    id: _Name
    gloss: _Name
    lesson: str = ""
    notes: str = ""
    video: _Digest | None = None
    examples: list[_ExampleEntry] = Field(min_length=1)


class _Manifest(_Versioned):
    id: _Name
    name: str
    credit: str = ""
    signs: list[_SignEntry] = Field(min_length=1, max_length=MOST_SIGNS)
    fitted: dict[str, _Digest] = {}
    strictness: dict[str, Strictness] = {}


def read_lexicon(path: Path | None = None) -> Lexicon:
    """Open a `.signs` file, or the starter lexicon. The file stays open for as long as its signs are in use."""
    path = path or STARTER_LEXICON
    try:
        archive = zipfile.ZipFile(path)
    except OSError as error:
        raise FileError(path, f"could not be opened ({error.strerror})") from error
    except _DAMAGE as error:
        raise FileError(path, "is not a lexicon, or was not copied whole") from error
    manifest = _parse_manifest(path, _read(archive, path, _MANIFEST, LARGEST_MANIFEST))

    def blob(folder: str, digest: str, suffix: str) -> Blob:
        name = f"{folder}/{digest}{suffix}"
        _checked(archive, path, name, LARGEST_PART)
        return Blob(digest, partial(_read_blob, archive, path, name, digest))

    signs = tuple(
        Sign(
            gloss=entry.gloss,
            examples=tuple(
                Example(e.name, blob("examples", e.landmarks, ".safetensors"), e.takes) for e in entry.examples
            ),
            video=blob("videos", entry.video, ".mp4") if entry.video else None,
            lesson=entry.lesson,
            notes=entry.notes,
            id=entry.id,
        )
        for entry in manifest.signs
    )
    fitted = {key: blob("fitted", digest, ".safetensors") for key, digest in manifest.fitted.items()}
    return Lexicon(manifest.name, signs, manifest.credit, manifest.id, fitted, manifest.strictness)


def write_lexicon(lexicon: Lexicon, path: Path) -> None:
    """Save atomically: a crash or a full disk leaves an older file whole."""
    parts = {f"fitted/{blob.digest}.safetensors": blob for blob in lexicon.fitted.values()}
    for sign in lexicon.signs:
        parts |= {f"examples/{example.stored.digest}.safetensors": example.stored for example in sign.examples}
        if sign.video:
            parts[f"videos/{sign.video.digest}.mp4"] = sign.video
    try:
        manifest = _manifest_of(lexicon)
    except ValidationError as error:
        raise FileError(path, f"was not saved ({_first_problem(error)})") from error
    with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
        archive.writestr(zipfile.ZipInfo(_MANIFEST), manifest.model_dump_json(indent=1), zipfile.ZIP_DEFLATED)
        for name, blob in parts.items():
            method = zipfile.ZIP_DEFLATED if name.startswith("examples") else zipfile.ZIP_STORED
            archive.writestr(zipfile.ZipInfo(name), blob.read(), method)


def _manifest_of(lexicon: Lexicon) -> _Manifest:
    signs = [
        _SignEntry(
            id=sign.id,
            gloss=sign.gloss,
            lesson=sign.lesson,
            notes=sign.notes,
            video=sign.video.digest if sign.video else None,
            examples=[_ExampleEntry(name=e.name, landmarks=e.stored.digest, takes=e.takes) for e in sign.examples],
        )
        for sign in lexicon.signs
    ]
    fitted = {key: blob.digest for key, blob in lexicon.fitted.items()}
    return _Manifest(
        format=FORMAT_VERSION,
        id=lexicon.id,
        name=lexicon.name,
        credit=lexicon.credit,
        signs=signs,
        fitted=fitted,
        strictness=dict(lexicon.strictness),
    )


def _parse_manifest(path: Path, text: bytes) -> _Manifest:
    try:
        if _Versioned.model_validate_json(text).format > FORMAT_VERSION:
            raise FileError(path, "was made by a newer Sign Tutor. Update Sign Tutor to open it")
        manifest = _Manifest.model_validate_json(text)
    except ValidationError as error:
        raise FileError(path, f"has a damaged list of signs ({_first_problem(error)})") from error
    if min(len({sign.id for sign in manifest.signs}), len({sign.gloss for sign in manifest.signs})) < len(
        manifest.signs
    ):
        raise FileError(path, "has a damaged list of signs (one sign is listed twice)")
    return manifest


def _first_problem(error: ValidationError) -> str:
    problem = error.errors()[0]
    return ": ".join(filter(None, (".".join(map(str, problem["loc"])), problem["msg"])))


def _checked(archive: zipfile.ZipFile, path: Path, name: str, limit: int) -> zipfile.ZipInfo:
    try:
        info = archive.getinfo(name)
    except KeyError:
        raise FileError(path, f"is not a whole lexicon ({name} is missing from it)") from None
    if info.file_size > limit:
        raise FileError(path, f"is too large ({name} is over {limit >> 20} MB)")
    # zipfile bounds what it inflates only for deflate.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise FileError(path, f"is compressed in a way that lexicons are not ({name})")
    return info


def _read(archive: zipfile.ZipFile, path: Path, name: str, limit: int) -> bytes:
    info = _checked(archive, path, name, limit)
    try:
        with archive.open(info) as part:
            return part.read(info.file_size)
    except (*_DAMAGE, OSError) as error:
        raise FileError(path, f"is damaged ({name} cannot be read)") from error


def _read_blob(archive: zipfile.ZipFile, path: Path, name: str, digest: str) -> bytes:
    data = _read(archive, path, name, LARGEST_PART)
    if hashlib.sha256(data).hexdigest() != digest:
        raise FileError(path, f"is damaged ({name} was altered)")
    return data
