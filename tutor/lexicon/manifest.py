"""A lexicon as JSON, with its large parts named by digest. See docs/lexicon-format.md."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BaseModel, Field, StringConstraints, ValidationError, model_validator

from tutor.errors import FileError
from tutor.model.description import Part
from tutor.model.landmarks import Detail
from tutor.model.lexicon import (
    LONGEST_NAME,
    LONGEST_PHRASE,
    MOST_OTHER_WORDS,
    MOST_SIGNS,
    Blob,
    Example,
    Lexicon,
    Mark,
    Question,
    Sign,
    Strictness,
)
from tutor.model.notation import LONGEST_NOTATION
from tutor.text import tr

FORMAT_VERSION = 2
"""Format 1 has no phrases. A lexicon without one is still written so, and opens wherever it did."""
MOST_EXAMPLES = 5_000
_EXAMPLE, _VIDEO, _FITTED = "examples/{}.safetensors", "videos/{}.mp4", "fitted/{}.safetensors"
_MODEL, _PICTURE = "models/{}.safetensors", "pictures/{}.jpg"

_Digest = Annotated[str, StringConstraints(pattern="^[0-9a-f]{64}$")]
_Name = Annotated[str, StringConstraints(min_length=1, max_length=LONGEST_NAME)]


class NewerFormatError(FileError):
    pass


class _Versioned(BaseModel):
    format: int


class _ExampleEntry(BaseModel):
    name: str
    landmarks: _Digest
    takes: int = Field(default=1, ge=1, le=10_000)
    video: _Digest | None = None
    variant: str = ""
    credit: str = ""
    source: str = ""
    detail: Detail = Detail.JOINTS
    described: dict[str, _Name] = {}
    notation: str = Field(default="", max_length=LONGEST_NOTATION)


class _SignEntry(BaseModel):
    id: _Name
    gloss: _Name
    lesson: str = ""
    notes: str = ""
    approved: bool = False
    hidden: bool = False
    unnamed: bool = False
    marks: list[Mark] = []
    former_ids: tuple[_Name, ...] = Field(default=(), max_length=MOST_SIGNS, fail_fast=True)
    also: tuple[_Name, ...] = Field(default=(), max_length=MOST_OTHER_WORDS, fail_fast=True)
    examples: list[_ExampleEntry] = Field(max_length=MOST_EXAMPLES, fail_fast=True)
    parts: tuple[_Name, ...] = Field(default=(), max_length=LONGEST_PHRASE, fail_fast=True)
    question: Question = Question.NONE
    picture: _Digest | None = None

    @model_validator(mode="after")
    def _shows_something(self) -> Self:
        if not (self.examples or self.parts):
            raise ValueError(tr("a sign has no examples"))
        return self


class _Manifest(_Versioned):
    id: _Name
    name: str
    credit: str = ""
    edited: bool = False
    signs: list[_SignEntry] = Field(max_length=MOST_SIGNS, fail_fast=True)
    fitted: dict[str, _Digest] = {}
    strictness: dict[str, Strictness] = {}
    accepted: list[str] = []
    models: dict[str, _Digest] = {}
    imported: dict[str, str] = {}
    alphabets: dict[str, bool] = {}


def parts_of(lexicon: Lexicon) -> dict[str, Blob]:
    """Every large part, by the name under which it is stored."""
    parts = {_FITTED.format(blob.digest): blob for blob in lexicon.fitted.values()}
    parts |= {_MODEL.format(blob.digest): blob for blob in lexicon.models.values()}
    parts |= {_PICTURE.format(sign.picture.digest): sign.picture for sign in lexicon.signs if sign.picture}
    for example in (example for sign in lexicon.signs for example in sign.examples):
        parts[_EXAMPLE.format(example.stored.digest)] = example.stored
        if example.video:
            parts[_VIDEO.format(example.video.digest)] = example.video
    return parts


def to_manifest(lexicon: Lexicon, path: Path) -> bytes:
    """The lexicon's JSON. `path` only names the file in a message."""

    def entry(example: Example) -> dict[str, Any]:
        parts = {"landmarks": example.stored.digest, "video": example.video and example.video.digest}
        return vars(example) | parts | {"described": dict(example.described)}

    fields = vars(lexicon) | {
        "format": FORMAT_VERSION if any(sign.parts for sign in lexicon.signs) else 1,
        "signs": [
            vars(sign)
            | {"examples": list(map(entry, sign.examples)), "marks": sorted(sign.marks)}
            | {"picture": sign.picture and sign.picture.digest}
            for sign in lexicon.signs
        ],
        "fitted": {key: blob.digest for key, blob in lexicon.fitted.items()},
        "accepted": sorted(lexicon.accepted),
        "models": {engine: blob.digest for engine, blob in lexicon.models.items()},
    }
    try:
        return _Manifest.model_validate(fields).model_dump_json(indent=1, exclude_defaults=True).encode()
    except ValidationError as error:
        raise FileError(path, tr("was not saved ({problem})", problem=_first_problem(error))) from error


def from_manifest(text: bytes, path: Path, part: Callable[[str, str], Blob]) -> Lexicon:
    """The lexicon in this JSON. `part(name, digest)` finds a large part."""
    manifest = _parsed(text, path)

    def blob(pattern: str, digest: str) -> Blob:
        return part(pattern.format(digest), digest)

    def example(e: _ExampleEntry) -> Example:
        video = blob(_VIDEO, e.video) if e.video else None
        described = tuple((part, e.described[part]) for part in Part if part in e.described)
        stored = blob(_EXAMPLE, e.landmarks)
        return Example(e.name, stored, e.takes, video, e.variant, e.credit, e.source, e.detail, described, e.notation)

    def sign(entry: _SignEntry) -> Sign:
        fields: dict[str, Any] = {"examples": tuple(map(example, entry.examples)), "marks": frozenset(entry.marks)}
        fields["picture"] = blob(_PICTURE, entry.picture) if entry.picture else None
        return Sign(**vars(entry) | fields)

    fields: dict[str, Any] = {
        "signs": tuple(map(sign, manifest.signs)),
        "fitted": {key: blob(_FITTED, digest) for key, digest in manifest.fitted.items()},
        "accepted": frozenset(manifest.accepted),
        "models": {engine: blob(_MODEL, digest) for engine, digest in manifest.models.items()},
    }
    return Lexicon(path=path, **manifest.model_dump(exclude={"format", *fields}), **fields)


def _parsed(text: bytes, path: Path) -> _Manifest:
    try:
        if _Versioned.model_validate_json(text).format > FORMAT_VERSION:
            raise NewerFormatError(path, tr("was made by a newer Sign Tutor. Update Sign Tutor to open it"))
        manifest = _Manifest.model_validate_json(text)
    except ValidationError as error:
        raise FileError(path, tr("has a damaged list of signs ({problem})", problem=_first_problem(error))) from error
    signs = manifest.signs
    if min(len({sign.id for sign in signs}), len({sign.gloss for sign in signs})) < len(signs):
        raise FileError(path, tr("has a damaged list of signs (one sign is listed twice)"))
    return manifest


def _first_problem(error: ValidationError) -> str:
    problem = error.errors()[0]
    return ": ".join(filter(None, (".".join(map(str, problem["loc"])), problem["msg"])))
