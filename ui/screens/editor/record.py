"""Record one take, or many signs in a row, after a countdown."""

from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from tutor.editing.edits import sign_called
from tutor.editing.importing import Request, set_unfinished
from tutor.editing.recorder import Recorder
from tutor.errors import TutorError
from tutor.model.lexicon import Sign, tidy_gloss
from tutor.text import tr
from ui.screens.editor.controls import Field, labelled
from ui.screens.editor.draft_session import DraftSession
from ui.screens.shared.setup import CameraChooser
from ui.widgets.basics import announce, set_kind
from ui.widgets.controls import Button, Radio
from ui.widgets.labels import Text
from ui.widgets.layouts import STRETCH, column, holding, row

COUNTDOWN = 3


class RecordPage(QWidget):
    done = Signal()
    phrase_filmed = Signal(Sign)

    def __init__(self, session: DraftSession) -> None:
        super().__init__()
        self._session, self._live = session, session.state.live
        self.recorder: Recorder | None = None
        self._seconds_left = 0
        self._just_one = False
        self.timer = QTimer(self, interval=1000)
        self.timer.timeout.connect(self._tick)
        self._camera = CameraChooser(session.state)
        self._badge = Text("", "countdown", centred=True)
        self._badge.setParent(self._camera.view.picture)
        self._badge.setGeometry(16, 16, 160, 160)
        self._badge.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

        self.one, self.several = Radio(tr("One sign")), Radio(tr("Several signs in a row"))
        self.phrase, self._filmed_phrase = Radio(tr("A phrase")), ""
        self.one.setChecked(True)
        for kind in (self.one, self.phrase):
            kind.toggled.connect(self._refresh)
        session.imported.connect(self._offer_phrase)
        self.word = Field(tr("Word, letter or phrase"))
        self.word.returnPressed.connect(self._press)
        self._naming = holding(labelled(tr("Word, letter or phrase"), self.word))
        self._choices = holding(column(column(self.one, self.phrase, self.several, gap=0), self._naming))
        self._advice = Text()
        self._button = Button("", self._press, "primary")
        self._discard = Button(tr("Discard this recording"), self.discard, icon="bin")
        done = Button(tr("Done"), self.done.emit)
        controls = holding(
            column(self._choices, self._advice, self._button, self._discard, STRETCH, done, gap=16), width=300
        )
        self.setLayout(row((self._camera, 1), controls, gap=24))
        self._live.changed.connect(self._take_frame)
        self._live.tracked.connect(self._watch)
        self._refresh()

    def prepare(self, word: str) -> None:
        """Get ready to record. Given a word, the page closes after one take of it."""
        self._just_one = bool(word)
        self.one.setChecked(True)
        self.word.setText(word)
        (self._button if word else self.word).setFocus()

    def discard(self) -> None:
        self._button.setFocus()
        self._session.said.emit(tr("The recording was discarded."), False)
        self.stop(keep=False)

    def stop(self, *, keep: bool = True) -> None:
        """End the countdown or the recording."""
        self.timer.stop()
        recorder, self.recorder, self._seconds_left = self.recorder, None, 0
        self._refresh()
        if recorder is None:
            return
        request = self._request_for(recorder)
        try:
            if not (keep and recorder.seconds):
                recorder.discard()
                set_unfinished(self._session.draft, request, False)
                return
            recorder.finish()
            self._filmed_phrase = request.word * self.phrase.isChecked()
            self._session.bring_in(request)
        except TutorError as error:
            self._session.fail(str(error))
        if self._just_one and request.word and self.isVisible():
            self.done.emit()
        elif request.word:
            self.word.selectAll()
            self.word.setFocus()

    def hideEvent(self, event: QHideEvent) -> None:
        self.stop()
        QTimer.singleShot(0, self._live, self._live.release_if_unused)

    def _press(self) -> None:
        if self.recorder or self._seconds_left:
            self.stop()
        elif self._live.source is None or self._live.problem:
            self._session.fail(tr("There is no picture to record. Choose a camera first."))
        elif self.phrase.isChecked() and not tidy_gloss(self.word.text()):
            self._session.fail(tr("Type what the phrase means."))
        else:
            self._seconds_left = COUNTDOWN + 1
            self._button.setFocus()
            self.timer.start()
            self._tick()

    def _offer_phrase(self) -> None:
        sign, self._filmed_phrase = sign_called(self._session.lexicon, self._filmed_phrase), ""
        if sign and not sign.parts:
            self.phrase_filmed.emit(sign)

    def _tick(self) -> None:
        if self._seconds_left:
            self._seconds_left -= 1
            announce(self, str(self._seconds_left or tr("Recording")))
            if not self._seconds_left:
                self._begin()
        self._refresh()

    def _begin(self) -> None:
        if isinstance(self._live.source, Path):
            self._live.use(self._live.source)  # A video that stands in for the camera starts over.
        self.recorder = Recorder(self._session.draft.new_recording())
        try:  # It is noted now, so that a crash loses no take.
            set_unfinished(self._session.draft, self._request_for(self.recorder), True)
        except TutorError as error:
            self.stop()
            self._session.fail(str(error))

    def _request_for(self, recorder: Recorder) -> Request:
        word = "" if self.several.isChecked() else tidy_gloss(self.word.text())
        return Request(paths=(recorder.path,), word=word, split=not word)

    def _take_frame(self) -> None:
        if self.recorder and self._live.frame:
            self.recorder.add(self._live.frame)
        if self.recorder and (self.recorder.must_stop or self._live.problem):
            self.stop()

    def _watch(self) -> None:
        tracked = self._live.tracked_frame
        if self.recorder and tracked and self.one.isChecked() and self.recorder.sign_ended(tracked.observation):
            self.stop()

    def _refresh(self) -> None:
        active = bool(self.recorder or self._seconds_left)
        self._choices.setEnabled(not active)
        self._naming.setVisible(not self.several.isChecked())
        self._discard.setVisible(bool(self.recorder))
        self._badge.setVisible(active)
        set_kind(self._badge, "recording" if self.recorder else "countdown")
        self._badge.resize(*((220, 56) if self.recorder else (160, 160)))
        self._badge.setText(tr("● Sign now") if self.recorder else str(self._seconds_left))
        if self.recorder:
            self._button.set_label(tr("Stop ({seconds} s)", seconds=int(self.recorder.seconds)))
        else:
            self._button.set_label(tr("Cancel") if self._seconds_left else tr("Start recording"))
        self._advice.setText(
            tr("After the countdown, make the sign and lower your hands, or hold a letter still. It stops by itself.")
            if self.one.isChecked()
            else tr("After the countdown, sign straight through. Then lower your hands, and press Stop.")
            if self.phrase.isChecked()
            else tr("Lower your hands for two seconds between signs. Press Stop at the end, then name each sign.")
        )
