"""What the teacher has chosen for the kiosk."""

from pydantic import BaseModel, ValidationError

from tutor.classroom.store import ClassStore
from tutor.learning.lessons import Lesson, lessons_of
from tutor.lexicon.lexicon import Lexicon

IDLE_CHOICES = (30, 60, 120, 300)
"""Seconds."""


class KioskSettings(BaseModel):
    lessons: dict[str, list[str]] = {}
    """The names of the chosen lessons, by the name of their lexicon."""
    idle_seconds: int = 60

    def offered(self, lexicon: Lexicon) -> list[Lesson]:
        """All of a lexicon's lessons, until the teacher chooses among them."""
        chosen = self.lessons.get(lexicon.name)
        return [lesson for lesson in lessons_of(lexicon) if chosen is None or lesson.name in chosen]


def read_settings(store: ClassStore) -> KioskSettings:
    try:
        return KioskSettings.model_validate_json(store.setting("kiosk", "{}"))
    except ValidationError:  # Damage within a value, which SQLite cannot see, must not lock the teacher out.
        return KioskSettings()


def save_settings(store: ClassStore, settings: KioskSettings) -> None:
    store.save_setting("kiosk", settings.model_dump_json())
