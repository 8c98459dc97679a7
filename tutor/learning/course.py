"""One learner's way through one lexicon."""

from collections import defaultdict
from collections.abc import Callable
from datetime import date, datetime

from tutor.learning.lessons import Lesson, lessons_of, signs_by_id
from tutor.learning.records import Attempt, Bookmark, Profile, Task
from tutor.learning.schedule import due_day, is_misdated
from tutor.learning.store import Store
from tutor.model.lexicon import Lexicon, Sign

Clock = Callable[[], datetime]


def local_now() -> datetime:
    return datetime.now().astimezone()


class Course:
    def __init__(self, store: Store, profile: Profile, lexicon: Lexicon, now: Clock = local_now) -> None:
        self.profile, self.lexicon, self.now = profile, lexicon, now
        self.lessons = lessons_of(lexicon)
        self.by_gloss = {sign.gloss: sign for sign in lexicon.signs}
        self._store = store
        self._by_id = signs_by_id(lexicon)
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

    def save(self, attempt: Attempt) -> None:
        self._remember(attempt)
        self._store.save_attempt(attempt)

    def find(self, attempt: Attempt | Bookmark, sign_id: str, gloss: str) -> Sign | None:
        """A sign that an attempt names, as it is now.

        Its id outlives a renaming or a joining. A lexicon that is built again has new ids, so there the word is used,
        but never across lexicons: the same word is another sign in another language.
        """
        if sign_id in self._by_id:
            return self._by_id[sign_id]
        if attempt.lexicon_id == self.lexicon.id or attempt.lexicon_name == self.lexicon.name:
            return self.by_gloss.get(self._last_gloss.get(sign_id, gloss))
        return None

    def history(self, sign: Sign) -> list[Attempt]:
        """The attempts at a sign that count, oldest first."""
        return list(self._by_sign[sign.id].values())

    def is_learnt(self, sign: Sign) -> bool:
        """Whether a sign has been made right from memory."""
        return any(attempt.right and attempt.task is Task.RECALL for attempt in self.history(sign))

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
            if signs := {id_: sign for id_, sign in self._signs_of(bookmark).items() if sign.id in own}:
                return bookmark, signs
        return None, {}

    def next_lesson(self) -> Lesson:
        """The lesson that was last left part-way.

        Or else, of those with a sign never tried, the one last worked on or the first; then the least learnt.
        """
        for bookmark in reversed(self._bookmarks.values()):
            for sign in self._signs_of(bookmark).values():
                return next(lesson for lesson in self.lessons if any(own is sign for own in lesson.signs))
        unfinished = [lesson for lesson in self.lessons if not all(map(self.history, lesson.signs))]
        if unfinished:
            return max(unfinished, key=lambda lesson: max(map(self.last_tried, lesson.signs)))
        return min(self.lessons, key=lambda lesson: self.learnt_in(lesson) / len(lesson.signs))

    def last_tried(self, sign: Sign) -> float:
        """The timestamp of a sign's last attempt, or zero for never."""
        history = self.history(sign)
        return history[-1].time.timestamp() if history and not is_misdated(history[-1], self.today) else 0.0

    def due_signs(self) -> list[Sign]:
        """Today's reviews, the longest overdue first."""
        today = self.today
        due = [(day, sign) for sign in self.lexicon.signs if (day := self.due_day(sign, today)) and day <= today]
        return [sign for _, sign in sorted(due, key=lambda pair: pair[0])]

    def _signs_of(self, bookmark: Bookmark) -> dict[str, Sign]:
        return {id_: sign for id_, gloss in bookmark.signs.items() if (sign := self.find(bookmark, id_, gloss))}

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
