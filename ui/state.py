"""What every screen shares: the lexicon, the learner and the camera."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication

from tutor.assessment.ability import FULL_ABILITY
from tutor.learning.chosen_lexicon import remember_lexicon
from tutor.learning.course import Clock, Course, local_now
from tutor.learning.records import Profile
from tutor.learning.store import Store
from tutor.lexicon.lexicon import Lexicon
from tutor.lexicon.pack import read_lexicon
from tutor.video.camera import CameraInfo, Source, list_cameras
from ui.live import Live
from ui.theme import apply_theme

_NO_CAMERA = "none"


class State(QObject):
    learner_changed = Signal()

    def __init__(
        self, store: Store, lexicon: Lexicon, live: Live, camera: Source | None = None, now: Clock = local_now
    ) -> None:
        super().__init__()
        self.store, self.lexicon, self.live = store, lexicon, live
        live.setParent(self)
        self.given_camera = camera
        """From the command line. It is used without being remembered."""
        self.now = now
        self._course: Course | None = None
        live.use(self._remembered_camera() if camera is None else camera)
        self._camera_name = _name_of(live.source)
        live.camera_failed.connect(self._follow_camera)
        self.sign_in_last()
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system)

    @property
    def signed_in(self) -> bool:
        return self._course is not None

    @property
    def course(self) -> Course:
        assert self._course is not None, "nobody is signed in"
        return self._course

    @property
    def has_camera(self) -> bool:
        return self.live.source is not None

    def sign_in(self, profile: Profile) -> None:
        """Make a new, changed or other profile the learner."""
        self.store.save_profile(profile)
        self.store.save_setting("profile", profile.id)
        self.seat(self.store, profile)
        self.learner_changed.emit()

    def seat(self, store: Store, profile: Profile) -> None:
        """Make someone from any store the learner, without remembering them."""
        self._course = Course(store, profile, self.lexicon, self.now)
        self.live.judge_with(self.lexicon, profile.ability)

    def sign_out(self) -> None:
        self._course = None

    def use_lexicon(self, path: Path | None) -> None:
        """For learners and the kiosk, now and at later launches. None is the starter. Raises FileError."""
        lexicon = read_lexicon(path)
        remember_lexicon(self.store, path)
        self.lexicon = lexicon
        self.live.judge_with(lexicon, FULL_ABILITY)
        self.sign_in_last()

    def sign_in_last(self) -> None:
        self.sign_out()
        if profiles := self.store.profiles():
            last = self.store.setting("profile")
            self.sign_in(next((profile for profile in profiles if profile.id == last), profiles[0]))

    def choose_camera(self, camera: CameraInfo | None) -> None:
        self.store.save_setting("camera", f"{camera.number} {camera.name}" if camera else _NO_CAMERA)
        self._camera_name = camera.name if camera else ""
        self.live.use(camera.number if camera else None)

    def choose_theme(self, name: str) -> None:
        self.store.save_setting("theme", name)
        apply_theme(name)

    def _follow_system(self) -> None:
        apply_theme(self.store.setting("theme"))

    def _follow_camera(self) -> None:
        """A camera that is plugged in again can come back under another number."""
        if isinstance(self.live.source, int):
            name = self._camera_name
            numbers = [camera.number for camera in list_cameras() if not name or camera.name == name]
            if numbers and self.live.source not in numbers:
                self.live.use(numbers[0])

    def _remembered_camera(self) -> int | None:
        remembered = self.store.setting("camera")
        if remembered == _NO_CAMERA:
            return None
        # Numbers shift as cameras are plugged in, so the name decides, and the number only between twins.
        number, _, name = remembered.partition(" ")
        cameras = sorted(list_cameras(), key=lambda c: (c.name != name, str(c.number) != number))
        return cameras[0].number if cameras else 0


def _name_of(source: Source | None) -> str:
    cameras = list_cameras() if isinstance(source, int) else []
    return next((camera.name for camera in cameras if camera.number == source), "")
