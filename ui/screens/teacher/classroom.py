"""Leads between the kiosk's screens, the PIN and the teacher's area. Only the PIN leads to the teacher's area."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QDialog, QWidget

from tutor.classroom.class_file import take_up_class
from tutor.classroom.coursework import work_for
from tutor.classroom.pin import Pin
from tutor.classroom.results_file import RESULTS_SUFFIX, write_attempts
from tutor.classroom.settings import follow_lexicon, read_settings
from tutor.classroom.shared_folder import Exchange, note_taken
from tutor.classroom.store import ClassStore
from tutor.data_folder import data_folder
from tutor.learning.assignment_session import open_duties, session_for
from tutor.learning.assignments import Assignment
from tutor.learning.course import Course
from tutor.learning.lesson_session import LessonSession
from tutor.learning.lessons import Lesson
from tutor.learning.records import Profile
from tutor.learning.session import ReviewSession
from tutor.learning.store import Store
from tutor.progress import Stages
from tutor.text import tr
from tutor.tracking.trackers import BARE_HANDED
from ui.screens.kiosk.idle import IdleTimer
from ui.screens.kiosk.lessons import LessonsScreen, Waiting
from ui.screens.kiosk.names import NamesScreen
from ui.screens.kiosk.pin_screen import PinScreen
from ui.screens.practice.check_screen import CheckScreen
from ui.screens.practice.hands_free import HandsFreeScreen
from ui.screens.practice.screen import Plan
from ui.screens.shared.unsaved import Unsaved
from ui.screens.teacher.area import TeacherArea
from ui.screens.teacher.computers_page import ComputersPage
from ui.services.notices import Topic
from ui.services.sharing import Sharing
from ui.services.state import State
from ui.widgets.basics import focus_first
from ui.widgets.layouts import Slot, column

_TEACHER_IDLE_SECONDS = 300


class Classroom(QWidget):
    moved = Signal(QWidget)
    lock_changed = Signal(bool)
    left = Signal()

    def __init__(self, state: State, store: ClassStore) -> None:
        super().__init__()
        self.store, self.pin = store, Pin(data_folder())
        self._state = state
        self._screen: QWidget | None = None
        self._guests: Store | None = None
        self._in_kiosk = False
        self._slot = Slot()
        self.sharing = Sharing(
            self, state, store, lambda: not isinstance(self._screen, LessonsScreen | HandsFreeScreen)
        )
        self.sharing.exchanged.connect(self._take_up)
        self._layout = column(self._slot, gap=0)
        self.setLayout(self._layout)
        self._area = self._new_area()
        self.idle = IdleTimer(self)
        self.idle.timeout.connect(self._time_out)
        state.live.tracked.connect(self._notice_pupil)

    def enter(self, page: str = "lexicon") -> None:
        """Open the teacher's area, after the PIN where one is set."""
        if self.pin.is_set:
            self.ask_pin(page)
        else:
            self._teach(page)

    def ask_pin(self, page: str = "reports") -> None:
        screen = PinScreen(self.pin, self._state.jobs)
        screen.unlocked.connect(partial(self._teach, page))
        screen.cancelled.connect(self._step_back)
        self._show(screen)

    def start_kiosk(self, lexicon_lost: bool = False) -> None:
        """Start the kiosk, or its set-up where something is missing. Pupils get no lexicon but the teacher's."""
        follow_lexicon(self.store, self._state.lexicon)
        lessons = read_settings(self.store).offered(self._state.lexicon)
        if self.pin.is_set and lessons and self._state.has_camera and not lexicon_lost:
            self._in_kiosk = True
            self.lock_changed.emit(True)
            self._welcome()
        elif self._area.isVisible():
            self._area.go("kiosk")
        else:
            self.enter("kiosk")

    def follow_language(self) -> None:
        """An import that is under way is left unfinished, to be resumed."""
        self._area.shut_down()
        self._area.deleteLater()
        self._area = self._new_area()

    def unsaved(self) -> list[Unsaved]:
        attempts, name = self.store.unsaved(), f"unsaved-tries{RESULTS_SUFFIX}"
        tries, write = sum(map(len, attempts.values())), partial(write_attempts, attempts)
        return [Unsaved(self.store, tries, tr("Save results for merging"), name, write)] if tries else []

    def closeEvent(self, event: QCloseEvent) -> None:
        self.idle.stop()
        self._clear()
        self.sharing.close()
        self._area.shut_down()
        self.store.close()

    def _new_area(self) -> TeacherArea:
        area = TeacherArea(self._state, self.store, self.pin, self.sharing)
        area.left.connect(self._leave)
        area.kiosk_wanted.connect(self.start_kiosk)
        area.hide()
        self._layout.addWidget(area)
        return area

    def _teach(self, page: str) -> None:
        self._clear()
        self.lock_changed.emit(False)
        self._slot.hide()
        self._area.show()
        self.moved.emit(self._area)
        self._state.notices.tell_restores(self._state.store, self.store)
        self._area.go(page)
        self.sharing.visit()
        self.idle.watch(_TEACHER_IDLE_SECONDS)

    def _leave(self) -> None:
        self.idle.stop()
        self._clear()
        self._in_kiosk = False
        self.left.emit()

    def _step_back(self) -> None:
        if self._in_kiosk:
            self.start_kiosk()
        else:
            self._leave()

    def _time_out(self) -> None:
        # An import, a recording or a dialog goes on without input to this window.
        busy = self._area.editing or any(dialog.isVisible() for dialog in self.findChildren(QDialog))
        if self._state.jobs.busy or (self._area.isVisible() and (busy or not self.pin.is_set)):
            self.idle.start()
        else:
            self._step_back()

    def _welcome(self) -> None:
        screen = NamesScreen(self.store.class_list())
        screen.picked.connect(self._greet)
        screen.guest_wanted.connect(partial(self._greet, None))
        screen.teacher_wanted.connect(self.ask_pin)
        self._show(screen)
        self._state.sign_out()
        self._state.live.release_if_unused()
        self._state.checks.run(lambda _: self.store.queries.forget_expired(self._state.now().date()), lambda _: None)
        self.sharing.visit()

    def _take_up(self, exchanged: Exchange) -> None:
        """A new class file waits until nobody is at work: at the welcome screen, or on the page about computers."""
        state, arrival, at_welcome = self._state, exchanged.class_file, isinstance(self._screen, NamesScreen)
        if not arrival or state.jobs.busy or not (at_welcome or isinstance(self._area.page, ComputersPage)):
            return

        def taken() -> None:
            with state.notices.catching(Topic.CLASS):
                note_taken(self.store, arrival)
            self.start_kiosk() if at_welcome else self._area.go("computers")

        failed = partial(state.notices.post, topic=Topic.CLASS)
        use = partial(state.use_brought_lexicon, arrival.lexicon, taken, failed)
        state.jobs.run(lambda _: take_up_class(self.store, arrival.document, arrival.path), lambda _: use(), failed)

    def _greet(self, pupil: Profile | None, guest: Profile | None = None) -> None:
        state = self._state

        def show(waiting: Waiting) -> None:
            lessons = read_settings(self.store).offered(state.lexicon)
            screen = LessonsScreen(state.live, pupil or guest or Profile(tr("Guest")), lessons, not pupil, waiting)
            screen.picked.connect(partial(self._practise, not pupil))
            screen.left.connect(self._welcome)
            self._show(screen, same_pupil=True)

        def waiting_for(pupil: Profile, _: Stages) -> Waiting:
            course = Course(self.store, pupil, state.lexicon, state.now, work_for(self.store, pupil))
            course.sees_fingers = state.tracker in BARE_HANDED
            return Waiting(course.today, open_duties(course), len(course.due_signs()))

        def without_records(cause: str) -> None:
            state.notices.post(cause, Topic.CLASS)
            show(Waiting(state.now().date()))

        if pupil:
            state.jobs.run(partial(waiting_for, pupil), show, without_records)
        else:
            show(Waiting(state.now().date()))

    def _practise(self, guest: bool, choice: Lesson | Assignment | None, profile: Profile) -> None:
        store: Store = self.store
        if guest:
            store = self._guests = self._guests or Store(None)
            store.save_profile(profile)
        begin = partial(self._begin, guest, choice, profile)
        self._state.load_learner(store, profile, begin, partial(work_for, self.store, profile))

    def _begin(self, guest: bool, choice: Lesson | Assignment | None, profile: Profile) -> None:
        course, kind = self._state.course, HandsFreeScreen
        plan: Plan = partial(ReviewSession, course)
        title = tr("Review")
        if isinstance(choice, Lesson):
            title, plan = choice.name, partial(LessonSession, course, choice)
        elif choice:
            title, plan = choice.title, partial(session_for, course, choice)
            kind = CheckScreen if choice.is_check else kind
        screen = kind(self._state, in_kiosk=True)
        screen.left.connect(partial(self._greet, None, profile) if guest else partial(self._greet, profile))
        screen.finished.connect(self._welcome)
        screen.judged.connect(self.idle.postpone)
        self._show(screen, same_pupil=True)
        screen.begin(f"{profile.name} · {title}", plan)

    def _notice_pupil(self) -> None:
        """Someone in view puts idling off, but only in a lesson. Elsewhere passers-by would keep a name on view."""
        tracked_frame = self._state.live.tracked_frame
        if isinstance(self._screen, HandsFreeScreen) and tracked_frame and tracked_frame.body:
            self.idle.postpone()

    def _show(self, screen: QWidget, same_pupil: bool = False) -> None:
        self._clear(same_pupil)
        self._screen = screen
        self._state.notices.tell_restores()  # Not to pupils.
        self._slot.fill(screen)
        self._slot.show()
        self.moved.emit(screen)
        focus_first(screen)
        self.idle.watch(read_settings(self.store).idle_seconds)

    def _clear(self, same_pupil: bool = False) -> None:
        if isinstance(self._screen, HandsFreeScreen):
            self._screen.timer.stop()
            self._state.live.stop_watching()
        self._screen = None
        self._slot.fill(QWidget())
        self._area.put_away()
        if self._guests and not same_pupil:
            self._guests.close()
            self._guests = None
