"""An attempt's landmarks, where someone has asked for them to be kept. They hold no picture and no face mesh."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from functools import cached_property
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from tutor.errors import NOT_DELETED, TutorError, writing
from tutor.files import sweep, write_file
from tutor.learning.records import sign_named
from tutor.model.landmarks import Detail, Landmarks
from tutor.model.lexicon import Blob, Example, Lexicon, Sign, new_id
from tutor.signing.extract import signing_of

DAYS_KEPT = 30
"""For a query that nobody has settled."""
_LARGEST = 2 << 20


class KeptForm(BaseModel):
    model_config = ConfigDict(frozen=True, ser_json_bytes="base64", val_json_bytes="base64")
    lexicon_id: str
    lexicon_name: str
    sign_id: str
    gloss: str
    day: date
    landmarks: bytes = Field(repr=False, max_length=_LARGEST)
    detail: Detail
    id: str = Field(default_factory=new_id)
    """That of its attempt, where a pupil made it."""

    @classmethod
    def of(cls, clip: Landmarks, sign: Sign, lexicon: Lexicon, day: date, id_: str = "") -> "KeptForm":
        return cls(
            lexicon_id=lexicon.id,
            lexicon_name=lexicon.name,
            sign_id=sign.id,
            gloss=sign.gloss,
            day=day,
            landmarks=Example.of("", clip).stored.read(),
            detail=clip.detail,
            id=id_ or new_id(),
        )

    @cached_property
    def example(self) -> Example | None:
        """None where it shows no sign, or is damaged."""
        with suppress(TutorError):
            signing_of(example := Example(self.id, Blob.of(self.landmarks), detail=self.detail))
            return example
        return None


def forms_by_sign(forms: Iterable[KeptForm], lexicon: Lexicon) -> dict[str, tuple[Example, ...]]:
    """By the id that each one's sign has now."""
    found: dict[str, tuple[Example, ...]] = {}
    for form in forms:
        if (sign := sign_named(lexicon, form, form.sign_id, form.gloss)) and form.example:
            found[sign.id] = (*found.get(sign.id, ()), form.example)
    return found


def code_of(id_: str) -> str:
    """What stands for an id in a file's name. Ids come from other computers, and could be anything."""
    return hashlib.sha256(id_.encode(errors="replace")).hexdigest()[:20]


def has_expired(day: date, today: date) -> bool:
    """Also for a day far ahead, which a wrong clock gave."""
    return abs((today - day).days) >= DAYS_KEPT


class FormFolder:
    """Pupils' forms, one to a file. They are in no database, so no backup holds them and deleting one is quick."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def forms(self) -> list[KeptForm]:
        """The oldest first."""
        return list(filter(None, map(_read, sorted(self._paths()))))

    def keep(self, form: KeptForm, profile_id: str) -> None:
        path = self._folder / f"{form.day} {code_of(profile_id)} {code_of(form.id)}.json"
        write_file(path, form.model_dump_json().encode())

    def forget(self, codes: Iterable[str]) -> None:
        unwanted = set(codes)
        self._delete(path for path in self._paths() if path.stem.rpartition(" ")[2] in unwanted)

    def forget_pupil(self, profile_id: str) -> None:
        self._delete(self._paths(pupil=code_of(profile_id)))

    def forget_expired(self, today: date) -> None:
        self._delete(path for path in self._paths() if has_expired(date.fromisoformat(path.name[:10]), today))

    def _paths(self, pupil: str = "*") -> list[Path]:
        return list(self._folder.glob(f"[0-9]???-??-?? {pupil} *.json"))

    def _delete(self, paths: Iterable[Path]) -> None:
        sweep(self._folder)
        for path in paths:
            with writing(path, NOT_DELETED):
                path.unlink(missing_ok=True)


def queries_beside(database: Path) -> FormFolder:
    """The attempts that the pupils of this database have asked their teacher about."""
    return FormFolder(database.with_name(f"{database.stem}-queries"))


def _read(path: Path) -> KeptForm | None:
    with suppress(OSError, ValidationError):
        return KeptForm.model_validate_json(path.read_bytes())
    return None
