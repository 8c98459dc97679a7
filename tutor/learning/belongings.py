"""What a learner has made or chosen, beside their attempts: word lists, forms of their own, a goal and best scores."""

from contextlib import suppress
from datetime import date
from functools import cached_property
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from tutor.errors import TutorError
from tutor.learning.records import Profile
from tutor.learning.store import Store
from tutor.model.landmarks import Detail, Landmarks
from tutor.model.letters import FASTEST, SLOWEST, USUAL_SPEED
from tutor.model.lexicon import Blob, Example, Lexicon, Sign, new_id
from tutor.signing.extract import signing_of

GOALS = (5, 10, 20, 40)
"""Signs a day."""
LONGEST_LIST_NAME = 60


class Preferences(BaseModel, frozen=True):
    goal: int = Field(default=GOALS[0], ge=1)
    hands_free: bool = True
    spelling_speed: float = Field(default=USUAL_SPEED, ge=SLOWEST, le=FASTEST)
    """The figure's, in letters a second."""
    best_score: int = 0
    best_untimed_score: int = 0
    rescued: int = Field(default=0, ge=0)
    """In all games."""


class OwnList(BaseModel, frozen=True):
    name: str
    lexicon_id: str
    lexicon_name: str
    signs: dict[str, str] = {}
    """Glosses by id."""
    id: str = Field(default_factory=new_id)


class KeptForm(BaseModel):
    """An attempt's landmarks, with no picture and no face mesh."""

    model_config = ConfigDict(frozen=True, ser_json_bytes="base64", val_json_bytes="base64")
    lexicon_id: str
    lexicon_name: str
    sign_id: str
    gloss: str
    day: date
    landmarks: bytes = Field(repr=False)
    detail: Detail
    id: str = Field(default_factory=new_id)

    @classmethod
    def of(cls, clip: Landmarks, sign: Sign, lexicon: Lexicon, day: date, **more: Any) -> "KeptForm":
        names = {"lexicon_id": lexicon.id, "lexicon_name": lexicon.name, "sign_id": sign.id, "gloss": sign.gloss}
        return cls(day=day, landmarks=Example.of("", clip).stored.read(), detail=clip.detail, **names, **more)

    @cached_property
    def example(self) -> Example | None:
        """None where it is damaged."""
        with suppress(TutorError):
            signing_of(example := Example(self.id, Blob.of(self.landmarks), detail=self.detail))
            return example
        return None


Kept = TypeVar("Kept", Preferences, OwnList, KeptForm)
_KINDS = {Preferences: "preferences", OwnList: "list", KeptForm: "form"}


class Belongings:
    """A change that cannot be saved raises FileError, and does not happen."""

    def __init__(self, store: Store, profile: Profile) -> None:
        self._store, self._profile = store, profile
        self.preferences = self._read(Preferences).get("", Preferences())
        self.lists, self.forms = self._read(OwnList), self._read(KeptForm)

    def prefer(self, **changes: object) -> None:
        """These hold for now even where they cannot be saved."""
        self.preferences = self.preferences.model_copy(update=changes)
        self._store.keep_belonging(self._profile, _KINDS[Preferences], "", self.preferences.model_dump_json())

    def keep_list(self, own: OwnList) -> None:
        self._store.keep_belonging(self._profile, _KINDS[OwnList], own.id, own.model_dump_json())
        self.lists = self.lists | {own.id: own}

    def keep_form(self, form: KeptForm) -> None:
        self._store.keep_belonging(self._profile, _KINDS[KeptForm], form.id, form.model_dump_json())
        self.forms = self.forms | {form.id: form}

    def delete(self, item: OwnList | KeptForm) -> None:
        """From the backup too."""
        self._store.erase_belonging(self._profile, _KINDS[type(item)], item.id)
        self.lists = {id_: own for id_, own in self.lists.items() if id_ != item.id}
        self.forms = {id_: form for id_, form in self.forms.items() if id_ != item.id}

    def _read(self, kind: type[Kept]) -> dict[str, Kept]:
        kept = {}
        for own_kind, key, value in self._store.belongings(self._profile):
            with suppress(ValidationError):
                if own_kind == _KINDS[kind]:
                    kept[key] = kind.model_validate_json(value)
        return kept
