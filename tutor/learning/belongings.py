"""What a learner has made or chosen, beside their attempts: word lists, forms of their own, a goal and best scores."""

from contextlib import suppress
from typing import TypeVar

from pydantic import BaseModel, Field, ValidationError

from tutor.learning.assignments import ClassWork
from tutor.learning.kept_forms import KeptForm
from tutor.learning.records import Profile
from tutor.learning.store import Store
from tutor.model.letters import FASTEST, SLOWEST, USUAL_SPEED
from tutor.model.lexicon import new_id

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


Kept = TypeVar("Kept", Preferences, OwnList, KeptForm, ClassWork)
_KINDS = {Preferences: "preferences", OwnList: "list", KeptForm: "form", ClassWork: "class"}


class Belongings:
    """A change that cannot be saved raises FileError, and does not happen."""

    def __init__(self, store: Store, profile: Profile) -> None:
        self._store, self._profile = store, profile
        self.preferences = self._read(Preferences).get("", Preferences())
        self.lists, self.forms = self._read(OwnList), self._read(KeptForm)
        self.work = self._read(ClassWork).get("")
        """What a home copy brought."""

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

    def keep_work(self, work: ClassWork) -> None:
        """The earlier one is erased, since the teacher may have taken a classmate's form out of it."""
        if self.work:
            self._store.erase_belonging(self._profile, _KINDS[ClassWork], "")
        self._store.keep_belonging(self._profile, _KINDS[ClassWork], "", work.model_dump_json())
        self.work = work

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
