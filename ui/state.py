"""What every screen shares: the lexicon, the learner and the camera."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication

from tutor.learning.course import Clock, Course, local_now
from tutor.learning.records import Profile
from tutor.learning.store import Store
from tutor.lexicon.lexicon import Lexicon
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
        self._now = now
        self._course: Course | None = None
        live.use(self._remembered_camera() if camera is None else camera)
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
        self._course = Course(self.store, profile, self.lexicon, self._now)
        self.live.judge_with(self.lexicon, profile.ability)
        self.learner_changed.emit()

    def sign_in_last(self) -> None:
        self._course = None
        if profiles := self.store.profiles():
            last = self.store.setting("profile")
            self.sign_in(next((profile for profile in profiles if profile.id == last), profiles[0]))

    def choose_camera(self, camera: CameraInfo | None) -> None:
        self.store.save_setting("camera", f"{camera.number} {camera.name}" if camera else _NO_CAMERA)
        self.live.use(camera.number if camera else None)

    def choose_theme(self, name: str) -> None:
        self.store.save_setting("theme", name)
        apply_theme(name)

    def _follow_system(self) -> None:
        apply_theme(self.store.setting("theme"))

    def _remembered_camera(self) -> int | None:
        remembered = self.store.setting("camera")
        if remembered == _NO_CAMERA:
            return None
        # Numbers shift as cameras are plugged in, so the name decides, and the number only between twins.
        number, _, name = remembered.partition(" ")
        cameras = sorted(list_cameras(), key=lambda c: (c.name != name, str(c.number) != number))
        return cameras[0].number if cameras else 0
