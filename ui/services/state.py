"""What every screen shares: the lexicon, the learner, the camera and the tracker."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLocale, QObject, QTimer, Signal
from PySide6.QtGui import QGuiApplication

from tutor.data_folder import data_folder
from tutor.errors import FileError
from tutor.languages import remember_language
from tutor.learning.assignments import ClassWork
from tutor.learning.belongings import Belongings
from tutor.learning.chosen_lexicon import brought_lexicon, forget_unused_lexicons, remember_lexicon
from tutor.learning.course import Clock, Course
from tutor.learning.kept_forms import queries_beside
from tutor.learning.records import Profile
from tutor.learning.store import Store
from tutor.lexicon.damage import Part, is_editors_copy, without_damage
from tutor.lexicon.pack import read_lexicon
from tutor.model.lexicon import Lexicon
from tutor.progress import Stages
from tutor.signing.ability import FULL_ABILITY
from tutor.text import tr, use_languages
from tutor.tracking.trackers import BARE_HANDED, DEFAULT_TRACKER, TRACKER_NAMES
from tutor.video.camera import CameraInfo, Source, list_cameras
from ui.services.glove_colours import tracker_for
from ui.services.jobs import Action, Jobs, OnFailure
from ui.services.lexicon_check import damage_in, damage_notice, drafts_folder, finish_deleting
from ui.services.live import Live
from ui.services.notices import Notices, Topic
from ui.widgets.application import follow_language
from ui.widgets.theme import apply_skin, apply_theme

_NO_CAMERA = "none"
_CHECK_AFTER_MS = 500


class State(QObject):
    profile_edited = Signal()
    tracker_changed = Signal()
    language_changed = Signal()

    def __init__(
        self, store: Store, lexicon: Lexicon, camera: Source | None, tracker: str | None, engine: str, now: Clock
    ) -> None:
        """`camera` and `tracker` are from the command line, and are used without being remembered."""
        super().__init__()
        self.store, self.given_camera, self.now = store, camera, now
        self._chosen = lexicon
        """The computer's lexicon."""
        self._home_copy: Lexicon | None = None
        self._in_classroom = False
        remembered = store.setting("tracker")
        self.tracker = tracker or (remembered if remembered in TRACKER_NAMES else DEFAULT_TRACKER)
        self._device = self.camera_name = ""
        """The camera's name, or the file name of a video that stands in for it."""
        self._course: Course | None = None
        self.notices = Notices(self)
        self.jobs = Jobs(self)
        """Work that the user waits for. While it is busy the window takes no input, and timers change no screen."""
        self.jobs.failed.connect(self.notices.post)
        self.live = live = Live(lexicon, self.tracker, engine, self.notices)
        live.setParent(self)
        live.source_changed.connect(self._name_camera)
        live.camera_failed.connect(self._follow_camera)
        live.use(self._remembered_camera() if camera is None else camera)
        self._learners_store = store
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system)
        self._stamp = _stamp_of(lexicon.path)
        self.checks = Jobs(self)
        """Looking for damage in the lexicon, which nobody waits for."""
        self.checks.failed.connect(partial(self.notices.post, topic=Topic.DAMAGE))
        QTimer.singleShot(_CHECK_AFTER_MS, self, self._check_after_launch)

    @property
    def lexicon(self) -> Lexicon:
        """The computer's, but for a pupil with a home copy, who has their teacher's."""
        return self._home_copy or self._chosen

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

    def sign_in(self, profile: Profile, then: Action = lambda: None) -> None:
        """Make a new, changed or other profile the learner, and remember them."""
        with self._saving():
            self.store.save_profile(profile)
            self.store.save_setting("profile", profile.id)
        if self._course and self._course.profile.id == profile.id:
            self._course.profile = profile
            self._load_judge()
            self.profile_edited.emit()
            then()
        else:
            self.load_learner(self.store, profile, then)

    def load_learner(
        self, store: Store, profile: Profile, then: Action, work: Callable[[], ClassWork] | None = None
    ) -> None:
        """Make someone from any store the learner, without remembering them. `work` gives a pupil's, in a job."""

        def load(stages: Stages) -> tuple[Course, str]:
            lexicon, problem = self._chosen, ""
            if not self._in_classroom and (brought := Belongings(store, profile).work):
                try:
                    lexicon = read_lexicon(brought_lexicon(brought.lexicon))
                except FileError as error:
                    problem = f"{error}. " + tr("Open your teacher's file again.")
            course = Course(store, profile, lexicon, self.now, work() if work else None)
            course.due_signs()  # Worked out once, and slow after years of practice.
            _ = course.accepted_forms
            return course, problem

        def loaded(result: tuple[Course, str]) -> None:
            (self._course, problem), self._learners_store = result, store
            self._home_copy = self._course.lexicon if self._course.own.work and not self._in_classroom else None
            self.notices.post(problem, Topic.HOME_COPY)
            self._load_judge()
            then()

        self.jobs.run(load, loaded)

    def sign_out(self) -> None:
        self._course = self._home_copy = None

    def set_in_classroom(self, inside: bool) -> None:
        """The teacher and the kiosk have the computer's lexicon, whoever was signed in."""
        self._in_classroom = inside
        if inside and self._home_copy:
            self.sign_out()
            self._load_judge()

    def sign_in_last(self, then: Action = lambda: None) -> None:
        last = self.store.setting("profile")
        if profiles := self.store.profiles():
            self.load_learner(self.store, next((p for p in profiles if p.id == last), profiles[0]), then)
        else:
            self.sign_out()
            self._load_judge()
            then()

    def use_lexicon(self, path: Path | None, then: Action, failed: OnFailure) -> None:
        """Teach this lexicon to learners and in the kiosk, now and at later launches. None is the starter."""

        def load(stages: Stages) -> tuple[Lexicon, str]:
            lexicon = read_lexicon(path)
            damaged = damage_in(lexicon)
            if not (sound := without_damage(lexicon, damaged)).signs:
                raise FileError(lexicon.name, tr("is damaged (none of its signs can be read)"))
            remember_lexicon(self.store, path)
            return sound, damage_notice(lexicon, damaged)

        def use(loaded: tuple[Lexicon, str]) -> None:
            self._chosen, notice = loaded
            self._stamp = _stamp_of(self._chosen.path)
            self.notices.clear(Topic.LEXICON)
            self.notices.post(notice, Topic.DAMAGE)
            self.sign_in_last(then)

        self.jobs.run(load, use, failed, tr("Opening the lexicon…"))

    def use_brought_lexicon(self, path: Path | None, then: Action, failed: OnFailure) -> None:
        """That of a class file, in place of any that an earlier one brought."""

        def used() -> None:
            self.jobs.run(lambda _: forget_unused_lexicons(self.store), lambda _: then(), failed)

        self.use_lexicon(path, used, failed)

    def follow_lexicon(self) -> bool:
        """Take up what deleting has done to the editor's copy in use, and tell whether it changed."""
        path = self._chosen.path
        if not (path and is_editors_copy(path) and path.parent == drafts_folder()) or _stamp_of(path) == self._stamp:
            return False
        with self.notices.catching(Topic.DAMAGE):
            gone = not path.exists()
            self._teach(read_lexicon(None if gone else path))
            self._stamp = _stamp_of(path)
            if gone and self.store.setting("lexicon") == str(path.absolute()):
                remember_lexicon(self.store, None)
            if gone:
                self.notices.post(tr("The lexicon in use was deleted. Lessons now use the starter."), Topic.LEXICON)
        self._check_lexicon()
        return True

    def choose_camera(self, camera: CameraInfo | None) -> None:
        self.live.use(camera.number if camera else None)
        self._remember("camera", f"{camera.number} {camera.name}" if camera else _NO_CAMERA)

    def choose_tracker(self, name: str) -> None:
        self.tracker = name
        self._track()
        self._remember("tracker", name)

    def choose_theme(self, name: str) -> None:
        apply_theme(name)
        self._remember("theme", name)

    def choose_skin(self, tone: str) -> None:
        apply_skin(tone)
        self._remember("skin", tone)

    def choose_language(self, code: str) -> None:
        """An empty code stands for the system's."""
        with self._saving():
            remember_language(code)
        use_languages([code, *QLocale.system().uiLanguages()])
        follow_language()
        self.language_changed.emit()

    def prefer(self, **changes: object) -> None:
        """Change the learner's preferences."""
        own = self.course.own
        self.jobs.run(lambda _: own.prefer(**changes), lambda _: None, label=tr("Saving…"))

    def accept_forms(self) -> None:
        """Have the judge pass the learner's accepted forms, as they are now."""
        self.live.accepted = self._course.accepted_forms if self._course else {}

    def _check_after_launch(self) -> None:
        def check(_: None) -> None:
            if not self.follow_lexicon():
                self._check_lexicon()

        def tidy(stages: Stages) -> None:
            finish_deleting()
            for database in ("progress", "classroom"):
                queries_beside(data_folder() / database).forget_expired(self.now().date())

        self.checks.run(tidy, check)

    def _check_lexicon(self) -> None:
        lexicon = self._chosen

        def tell(damaged: list[Part]) -> None:
            if damaged and self._chosen is lexicon:
                if (sound := without_damage(lexicon, damaged)).signs:
                    self._teach(sound)
                    self.notices.clear(Topic.JUDGE)
                self.notices.post(damage_notice(lexicon, damaged), Topic.DAMAGE)

        self.checks.run(lambda stages: damage_in(lexicon, stages("")), tell)

    def _teach(self, lexicon: Lexicon) -> None:
        """Put this lexicon in place of the current one, for whoever is signed in."""
        self._chosen = lexicon
        if self._course:
            self._course = Course(self._learners_store, self._course.profile, self.lexicon, self.now, self._course.work)
        self._load_judge()

    def _load_judge(self) -> None:
        self._tell_course()
        self.accept_forms()
        self.live.judge_with(self.lexicon, self._course.profile.ability if self._course else FULL_ABILITY)

    def _remember(self, key: str, value: str) -> None:
        with self._saving():
            self.store.save_setting(key, value)

    def _saving(self) -> AbstractContextManager[None]:
        return self.notices.catching(Topic.SETTINGS, tr("Your choice could not be saved."))

    def _track(self) -> None:
        self.live.use_tracker(tracker_for(self.store, self.tracker, self.camera_name))
        self._tell_course()
        self.tracker_changed.emit()

    def _tell_course(self) -> None:
        if self._course:
            self._course.sees_fingers = self.tracker in BARE_HANDED

    def _follow_system(self) -> None:
        apply_theme(self.store.setting("theme"))

    def _name_camera(self) -> None:
        """A camera that is unplugged keeps its name, by which it is found again."""
        source = self.live.source
        if isinstance(source, int):
            self._device = next((camera.name for camera in list_cameras() if camera.number == source), self._device)
        self.camera_name = source.name if isinstance(source, Path) else self._device
        self._track()

    def _follow_camera(self) -> None:
        """A camera that is plugged in again can come back under another number."""
        if isinstance(self.live.source, int):
            name = self._device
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


def _stamp_of(path: Path | None) -> tuple[int, int] | None:
    with suppress(OSError):
        return (path.stat().st_size, path.stat().st_mtime_ns) if path else None
    return None
