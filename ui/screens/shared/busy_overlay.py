"""What the window does with input while the user waits for background work."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QDropEvent, QKeyEvent, QMouseEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QWidget

from tutor.text import tr
from ui.services.jobs import Jobs
from ui.widgets.basics import Card, ProgressBar, announce
from ui.widgets.controls import Button
from ui.widgets.labels import Text
from ui.widgets.layouts import STRETCH, column, row

_UNNOTICED_MILLISECONDS = 500


class BusyOverlay(QWidget):
    """The cover over a window whose jobs take long. It drops input, and offers Cancel once there is progress.

    During a shorter wait nothing is shown, and input is held back for the screen that comes next.
    """

    def __init__(self, window: QWidget, jobs: Jobs) -> None:
        super().__init__(window)
        self._jobs, self._held = jobs, list[QEvent]()
        self._label, self._bar = Text(kind="heading", centred=True), ProgressBar(tr("Progress"))
        self._cancel = Button(tr("Cancel"), jobs.cancel)
        self._cancel.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        card = Card(column(self._label, self._bar, self._cancel, gap=16, margin=28))
        card.setFixedWidth(400)
        self.setLayout(column(STRETCH, row(STRETCH, card, STRETCH), STRETCH))
        self.setProperty("kind", "busy")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.hide()
        self._delay = QTimer(self, singleShot=True, interval=_UNNOTICED_MILLISECONDS)
        self._delay.timeout.connect(self._cover)
        jobs.changed.connect(self._follow_jobs)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The native window's filter. The control in focus keeps the focus, but gets no keys."""
        if isinstance(event, QResizeEvent):
            self.resize(event.size())
        elif isinstance(event, QDropEvent):
            event.ignore()
            return True
        elif event.type() == QEvent.Type.ShortcutOverride:
            event.accept()  # So that it comes as a plain key, and fires no shortcut.
            return True
        elif self.isHidden() and isinstance(event, QKeyEvent | QMouseEvent | QWheelEvent):
            self._held.append(event.clone())
            return True
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() == Qt.Key.Key_Escape:
                self._jobs.cancel()
            return True
        return False

    def _follow_jobs(self) -> None:
        if not self._jobs.busy:
            self._delay.stop()
            self.hide()
            self.window().windowHandle().removeEventFilter(self)
            self._pass_on_held()
            return
        _, done, total = self._jobs.progress
        self._label.setText(self._jobs.label or tr("Getting ready…"))
        self._bar.setRange(0, total)
        self._bar.setValue(done)
        self._cancel.set_label(tr("Cancel"))
        self._cancel.setVisible(bool(total))
        if self.isHidden() and not self._delay.isActive():
            self.window().windowHandle().installEventFilter(self)
            self._delay.start()

    def _cover(self) -> None:
        self.resize(self.window().size())
        self.show()
        announce(self, self._label.text())
        self._pass_on_held()

    def _pass_on_held(self) -> None:
        while self._held:
            QApplication.postEvent(self.window().windowHandle(), self._held.pop(0))
