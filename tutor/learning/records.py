"""A learner, their attempts and where they stopped. An attempt holds no picture or landmark."""

from dataclasses import dataclass, field
from datetime import date, datetime
from enum import StrEnum
from typing import Protocol

from tutor.model.feedback import Verdict
from tutor.model.lexicon import new_id
from tutor.model.message import Message
from tutor.signing.ability import Ability


@dataclass(frozen=True)
class Profile:
    name: str
    left_handed: bool = False
    two_hands: bool = True
    fingers: bool = True
    """False for limited finger movement."""
    id: str = field(default_factory=new_id)
    head: bool = True
    """False for limited head or face movement."""

    @property
    def ability(self) -> Ability:
        return Ability(self.two_hands, self.fingers, head=self.head)


class Task(StrEnum):
    WATCH = "watch"
    COPY = "copy"
    """Sign along with the instruction."""
    RECALL = "recall"
    """See the word, and sign it from memory."""
    RECOGNISE = "recognise"
    """See the sign, and pick its word. Or see it spelt, and type it."""
    SPELL = "spell"
    """One letter of a word that was spelt or read."""


class FromLexicon(Protocol):
    """A record that names the lexicon which it was made with."""

    @property
    def lexicon_id(self) -> str: ...
    @property
    def lexicon_name(self) -> str: ...


@dataclass(frozen=True)
class Attempt:
    profile_id: str
    time: datetime
    """With the offset of the learner's own time zone."""
    lexicon_id: str
    lexicon_name: str
    sign_id: str
    gloss: str
    task: Task
    verdict: Verdict
    """The judge's, which an override leaves alone."""
    overridden: bool = False
    """Whether the learner said "I signed it right"."""
    instead_id: str = ""
    """The other sign that was made or picked."""
    instead_gloss: str = ""
    hint_parameter: str = ""
    hint: Message | None = None
    """The first hint that was given."""
    id: str = field(default_factory=new_id)
    """Unique among all computers."""

    @property
    def day(self) -> date:
        return self.time.date()

    @property
    def outcome(self) -> Verdict:
        return Verdict.CORRECT if self.overridden else self.verdict

    @property
    def counts(self) -> bool:
        return self.outcome is not Verdict.NOT_SEEN

    @property
    def right(self) -> bool:
        return self.outcome is Verdict.CORRECT

    @property
    def missed(self) -> bool:
        return self.counts and not self.right


@dataclass(frozen=True)
class Bookmark:
    """Where a sitting at a lesson stopped. Lessons have no ids, so it belongs to the one that holds its signs."""

    key: str
    lexicon_id: str
    lexicon_name: str
    signs: dict[str, str]
    """Glosses by id, in the sitting's order."""
    done: list[tuple[str, Task]]
    """The steps that were passed or skipped, by their signs' ids."""
    attempts: list[str]
    """The ids of the sitting's attempts, for the summary."""
