"""What the teacher has chosen for the kiosk."""

import json
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cache

from pydantic import BaseModel, Field, ValidationError

from tutor.classroom.sign_names import note_names
from tutor.classroom.store import ClassStore
from tutor.errors import FileError
from tutor.files import FIRST_STARTER_LESSONS
from tutor.learning.lessons import Lesson, lessons_of
from tutor.model.lexicon import STARTER_ID, Lexicon

IDLE_CHOICES = (30, 60, 120, 300)
"""Seconds."""
_OTHER_LEXICONS = 30
"""How many lexicons keep their ticks while out of use. Each rebuilding makes a new one."""


class LessonTick(BaseModel):
    ticked: bool
    signs: list[str] = []
    """The ids of its signs. A lesson has no id, so under a new name it is known by these."""


class Ticks(BaseModel):
    lexicon_name: str
    lessons: dict[str, LessonTick]
    """By name."""

    def ticked(self, lessons: Sequence[Lesson]) -> list[Lesson]:
        """The ticked lessons. Each has its namesake's tick, unless its signs all came from other lessons."""
        earlier = {id_: name for name, lesson in self.lessons.items() for id_ in lesson.signs}

        def is_ticked(lesson: Lesson) -> bool:
            shared = Counter(earlier[sign.id] for sign in lesson.signs if sign.id in earlier)
            name = lesson.name
            if shared and name not in shared:
                name = max(shared, key=lambda name: (shared[name], not self.lessons[name].ticked))
            return name in self.lessons and self.lessons[name].ticked

        return list(filter(is_ticked, lessons))


class KioskSettings(BaseModel):
    ticks: dict[str, Ticks] = {}
    """By the lexicon's id, the latest last."""
    lessons: dict[str, list[str]] = {}
    """Schema 2's ticks: lessons' names by their lexicon's. Each becomes `ticks` when its lexicon is next in use."""
    idle_seconds: int = Field(default=60, ge=1, le=3600)
    keeps_queries: bool = False
    """Whether the landmarks of an attempt that a pupil asks about are kept for the teacher."""

    def offered(self, lexicon: Lexicon) -> list[Lesson]:
        """All of a lexicon's lessons, until the teacher chooses among them."""
        ticks = self._ticks_of(lexicon)
        return ticks.ticked(lessons_of(lexicon)) if ticks else lessons_of(lexicon)

    def tick(self, lexicon: Lexicon, names: Collection[str]) -> None:
        """Tick just these lessons. Those that have gone keep their ticks, since they may be only hidden."""
        ids, before = {sign.id for sign in lexicon.signs}, self._ticks_of(lexicon)
        lessons = {name: old for name, old in before.lessons.items() if ids.isdisjoint(old.signs)} if before else {}
        for lesson in lessons_of(lexicon):
            lessons[lesson.name] = LessonTick(ticked=lesson.name in names, signs=[sign.id for sign in lesson.signs])
        self.lessons.pop(lexicon.name, None)
        others = [(id_, ticks) for id_, ticks in self.ticks.items() if id_ != lexicon.id][-_OTHER_LEXICONS:]
        self.ticks = dict(others) | {lexicon.id: Ticks(lexicon_name=lexicon.name, lessons=lessons)}

    def follow(self, lexicon: Lexicon) -> None:
        """Tie the ticks to the lexicon as it is now, so that they outlast its next change too."""
        if self._ticks_of(lexicon):
            self.tick(lexicon, {lesson.name for lesson in self.offered(lexicon)})

    def _ticks_of(self, lexicon: Lexicon) -> Ticks | None:
        """A lexicon's ticks. One that was built again has new ids, and is known by its name."""
        by_name = {
            name: Ticks(lexicon_name=name, lessons={own: _named_tick(own, lexicon) for own in lessons})
            for name, lessons in self.lessons.items()
        }
        by_name |= {ticks.lexicon_name: ticks for ticks in self.ticks.values()}
        return self.ticks.get(lexicon.id) or by_name.get(lexicon.name)


def _named_tick(lesson: str, lexicon: Lexicon) -> LessonTick:
    """Schema 2's starter had other lessons, so a tick there passes to each that now has one of its signs."""
    is_starter = lexicon.id == STARTER_ID and not lexicon.edited
    return LessonTick(ticked=True, signs=_first_starter_lessons().get(lesson, []) if is_starter else [])


@cache
def _first_starter_lessons() -> dict[str, list[str]]:
    return json.loads(FIRST_STARTER_LESSONS.read_bytes())


def read_settings(store: ClassStore) -> KioskSettings:
    try:
        return KioskSettings.model_validate_json(store.setting("kiosk", "{}"))
    except ValidationError:  # Damage within a value, which SQLite cannot see, must not lock the teacher out.
        return KioskSettings()


def save_settings(store: ClassStore, settings: KioskSettings) -> None:
    store.save_setting("kiosk", settings.model_dump_json())


def follow_lexicon(store: ClassStore, lexicon: Lexicon) -> None:
    """Bring the ticks and the reports' names for signs up to date with the lexicon in use."""
    with suppress(FileError):  # On a full disk it is done the next time.
        settings = read_settings(store)
        settings.follow(lexicon)
        if settings.ticks:
            save_settings(store, settings)
        note_names(store, lexicon)
