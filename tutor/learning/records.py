"""A learner, their attempts and where they stopped. An attempt holds no picture or landmark."""

from dataclasses import dataclass, field
from datetime import date, datetime
from enum import StrEnum
from typing import Protocol

from tutor.learning.spelling import can_be_spelt
from tutor.model.feedback import Verdict
from tutor.model.letters import SPELT
from tutor.model.lexicon import Lexicon, Sign, new_id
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


class Ruling(StrEnum):
    """The teacher's word on an attempt."""

    NONE = ""
    ASKED = "asked"
    """The pupil has asked for it."""
    RIGHT = "right"
    WRONG = "wrong"


class FromLexicon(Protocol):
    """A record that names the lexicon which it was made with."""

    @property
    def lexicon_id(self) -> str: ...
    @property
    def lexicon_name(self) -> str: ...


def is_of(lexicon: Lexicon, record: FromLexicon) -> bool:
    """A lexicon that was built again has a new id, and is known by its name."""
    return record.lexicon_id == lexicon.id or record.lexicon_name == lexicon.name


def sign_named(lexicon: Lexicon, record: FromLexicon, sign_id: str, gloss: str) -> Sign | None:
    """A sign that a record names, as it is now.

    Its id outlives a renaming or a joining. A lexicon that is built again has new ids, so there the word is used,
    but never across lexicons: the same word is another sign in another language.
    """
    if sign_id in lexicon.by_id or not is_of(lexicon, record):
        return lexicon.by_id.get(sign_id)
    if sign_id.startswith(SPELT) and can_be_spelt(word := sign_id.removeprefix(SPELT), lexicon):
        return Sign.spelling(word)
    return lexicon.by_gloss.get(gloss)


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
    ruling: Ruling = Ruling.NONE
    rulings: int = 0
    """How often a teacher has changed the ruling, so that a merge keeps the latest."""
    assignment: str = ""
    """The id of the one whose sitting it was made in."""
    at_home: bool = False
    """Whether it was made on a home copy."""

    @property
    def day(self) -> date:
        return self.time.date()

    @property
    def outcome(self) -> Verdict:
        """As the learner's own screens and reviews take it. A teacher's figures ask `earned`."""
        if self.ruling is Ruling.WRONG:
            return Verdict.CLOSE if self.verdict is Verdict.CLOSE else Verdict.WRONG
        is_granted = self.ruling is Ruling.RIGHT or (self.overridden and not self.ruling)
        return Verdict.CORRECT if is_granted else self.verdict

    @property
    def is_settled(self) -> bool:
        return self.ruling in (Ruling.RIGHT, Ruling.WRONG)

    @property
    def is_claim(self) -> bool:
        """Whether the pupil says that it was right, and the teacher has yet to."""
        return self.ruling is Ruling.ASKED or (self.overridden and not self.ruling)

    @property
    def is_judged(self) -> bool:
        return self.is_settled or self.verdict is not Verdict.NOT_SEEN

    @property
    def earned(self) -> bool:
        """Whether the teacher has passed it, or else the judge."""
        return self.ruling is Ruling.RIGHT if self.is_settled else self.verdict is Verdict.CORRECT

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
