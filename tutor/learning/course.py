"""One learner's way through one lexicon."""

from collections import defaultdict
from collections.abc import Callable
from datetime import date, datetime

from tutor.learning.assignments import ClassWork
from tutor.learning.belongings import Belongings, OwnList
from tutor.learning.kept_forms import KeptForm, forms_by_sign
from tutor.learning.lessons import Lesson, lessons_of
from tutor.learning.records import Attempt, Bookmark, FromLexicon, Profile, Task, is_of, sign_named
from tutor.learning.schedule import due_day, is_misdated
from tutor.learning.spelling import OWN_NAME, can_be_spelt
from tutor.learning.store import Store
from tutor.model.landmarks import Detail
from tutor.model.letters import SPELT
from tutor.model.lexicon import Example, Lexicon, Sign
from tutor.text import tr

Clock = Callable[[], datetime]


def local_now() -> datetime:
    return datetime.now().astimezone()


class Course:
    def __init__(
        self, store: Store, profile: Profile, lexicon: Lexicon, now: Clock = local_now, work: ClassWork | None = None
    ) -> None:
        self.profile, self.lexicon, self.now = profile, lexicon, now
        self.own = Belongings(store, profile)
        self.work = work or self.own.work
        """A teacher's, for a pupil in the kiosk or with a home copy."""
        self.lessons = lessons_of(lexicon)
        self.by_gloss = lexicon.by_gloss
        self.sees_fingers = True
        """Whether the tracker in use measures them."""
        details = [max((take.detail for take in letter.examples), default=None) for letter in lexicon.letters.values()]
        self._has_jointed_letters = set(details) == {Detail.JOINTS}
        self._store = store
        self._spelt: dict[str, Sign] = {OWN_NAME.id: OWN_NAME} if lexicon.letters else {}
        self._bookmarks = store.bookmarks(profile)
        self._attempts: dict[str, Attempt] = {}
        self._by_sign: defaultdict[str, dict[str, Attempt]] = defaultdict(dict)
        self._due: dict[str, date | None] = {}
        self._due_as_of = today = self.today
        # Attempts from a clock that was ahead must not stay the latest for ever.
        attempts = sorted(store.attempts(profile), key=lambda attempt: not is_misdated(attempt, today))
        self._last_gloss = {attempt.sign_id: attempt.gloss for attempt in attempts}
        for attempt in attempts:
            self._remember(attempt)

    @property
    def today(self) -> date:
        return self.now().date()

    @property
    def attempts(self) -> list[Attempt]:
        """The attempts that count, in any lexicon, oldest first."""
        return list(self._attempts.values())

    @property
    def signs(self) -> list[Sign]:
        """The lexicon's, and the words that the learner has spelt."""
        return [*self.lexicon.signs, *self._spelt.values()]

    @property
    def own_name(self) -> str:
        """The learner's first name. Empty where they gave none, or where the alphabet cannot spell it."""
        name = self.profile.name.partition(",")[2].strip() or self.profile.name  # A class list may say "Ng, Sam".
        first = name.partition(" ")[0]
        return (
            first if name not in ("Learner", tr("Learner"), tr("Guest")) and can_be_spelt(first, self.lexicon) else ""
        )

    @property
    def can_spell(self) -> bool:
        return self._has_jointed_letters and self.sees_fingers and self.profile.fingers

    def can_sign(self, sign: Sign) -> bool:
        """Whether an attempt at it could be judged."""
        asked = self.as_asked(sign)
        spells = any(own.gloss in self.lexicon.letters for own in self.lexicon.signs_in(asked))
        return (not sign.parts or bool(asked.parts)) and (self.can_spell or not spells)

    def as_asked(self, sign: Sign) -> Sign:
        """With the learner's own name in it. A phrase goes without that where spelling cannot be judged."""
        return sign.with_name(self.own_name if self.can_spell or len(sign.parts) == 1 else "")

    def title_of(self, sign: Sign) -> str:
        """What the learner reads in place of its gloss."""
        asked = self.as_asked(sign)
        if asked.spelt:
            return "-".join(letter.gloss for letter in self.lexicon.signs_in(asked))
        return (
            f"{sign.gloss} {self.own_name}"
            if SPELT in sign.parts and len(asked.parts) == len(sign.parts)
            else sign.gloss
        )

    @property
    def lists(self) -> list[OwnList]:
        """The learner's word lists for this lexicon."""
        return [own for own in self.own.lists.values() if is_of(self.lexicon, own) or self.signs_of(own)]

    @property
    def accepted_forms(self) -> dict[str, tuple[Example, ...]]:
        """By the id of their sign. A pupil has the teacher's, and any other learner those that they have kept."""
        return forms_by_sign(self.work.forms if self.work else self.own.forms.values(), self.lexicon)

    @property
    def can_ask(self) -> bool:
        """Whether a teacher will see what they ask about. A guest's tries reach nobody."""
        return self.work is not None and self._store.on_disk

    def keep_query(self, form: KeptForm) -> None:
        self._store.queries.keep(form, self.profile.id)

    def save(self, *attempts: Attempt) -> None:
        for attempt in attempts:
            self._remember(attempt)
        self._store.save_attempt(*attempts)

    def find(self, attempt: FromLexicon, sign_id: str, gloss: str) -> Sign | None:
        """A sign that a record names, as it is now. A spelt word joins the learner's `signs`."""
        if sign_id in self._spelt and is_of(self.lexicon, attempt):
            return self._spelt[sign_id]
        sign = sign_named(self.lexicon, attempt, sign_id, self._last_gloss.get(sign_id, gloss))
        return self._spelt.setdefault(sign_id, sign) if sign and sign.id not in self.lexicon.by_id else sign

    def history(self, sign: Sign) -> list[Attempt]:
        """The attempts at a sign that count, oldest first."""
        return list(self._by_sign[sign.id].values())

    def is_learnt(self, sign: Sign) -> bool:
        """Whether a sign has been made right from memory."""
        return any(attempt.right and attempt.task is Task.RECALL for attempt in self.history(sign))

    def is_met(self, sign: Sign) -> bool:
        """Whether it has been tried by itself, and not only as a letter of a word."""
        return any(attempt.task is not Task.SPELL for attempt in self.history(sign))

    def asked_in(self, lesson: Lesson) -> list[Sign]:
        """Its signs, but for a name that the learner has not got."""
        return [sign for sign in lesson.signs if sign is not OWN_NAME or self.own_name]

    def learnt_in(self, lesson: Lesson) -> int:
        return sum(map(self.is_learnt, lesson.signs))

    def keep_bookmark(self, key: str, bookmark: Bookmark | None) -> None:
        self._bookmarks.pop(key, None)
        if bookmark:
            self._bookmarks[key] = bookmark
        self._store.keep_bookmark(self.profile, key, bookmark)

    def bookmark_in(self, lesson: Lesson) -> tuple[Bookmark | None, dict[str, Sign]]:
        """A lesson's latest bookmark, and those of its signs that are still in the lesson, by the ids that they had."""
        own = {sign.id for sign in lesson.signs}
        for bookmark in reversed(self._bookmarks.values()):
            if signs := {id_: sign for id_, sign in self.signs_of(bookmark).items() if sign.id in own}:
                return bookmark, signs
        return None, {}

    def next_lesson(self) -> Lesson:
        """The lesson that was last left part-way.

        Or else, of those with a sign never tried, the one last worked on or the first; then the least learnt.
        """
        for bookmark in reversed(self._bookmarks.values()):
            ids = {sign.id for sign in self.signs_of(bookmark).values()}
            if lesson := next((own for own in self.lessons if any(sign.id in ids for sign in own.signs)), None):
                return lesson
        unfinished = [lesson for lesson in self.lessons if not all(map(self.is_met, self.asked_in(lesson)))]
        if unfinished:
            return max(unfinished, key=lambda lesson: max(map(self.last_tried, lesson.signs)))
        return min(
            self.lessons, key=lambda lesson: (self.learnt_in(lesson) + 1e-9) / (len(self.asked_in(lesson)) + 1e-9)
        )

    def last_tried(self, sign: Sign) -> float:
        """The timestamp of a sign's last attempt, or zero for never."""
        history = [attempt for attempt in self.history(sign) if attempt.task is not Task.SPELL]
        return history[-1].time.timestamp() if history and not is_misdated(history[-1], self.today) else 0.0

    def due_signs(self) -> list[Sign]:
        """Today's reviews, the longest overdue first."""
        today = self.today
        due = [(day, sign) for sign in self.signs if (day := self.due_day(sign, today)) and day <= today]
        return [sign for _, sign in sorted(due, key=lambda pair: pair[0]) if self.can_sign(sign)]

    def signs_of(self, listing: Bookmark | OwnList) -> dict[str, Sign]:
        """Those of its signs that the lexicon has, by the ids that they had."""
        return {id_: sign for id_, gloss in listing.signs.items() if (sign := self.find(listing, id_, gloss))}

    def due_day(self, sign: Sign, today: date | None = None) -> date | None:
        today = today or self.today
        if today != self._due_as_of:
            self._due, self._due_as_of = {}, today
        if sign.id not in self._due:
            self._due[sign.id] = due_day(self.history(sign), today)
        return self._due[sign.id]

    def _remember(self, attempt: Attempt) -> None:
        if not attempt.counts:
            return
        self._attempts[attempt.id] = attempt
        if sign := self.find(attempt, attempt.sign_id, attempt.gloss):
            self._by_sign[sign.id][attempt.id] = attempt
            self._due.pop(sign.id, None)
