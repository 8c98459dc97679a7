"""What the first launch and the settings both ask for."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from tutor.learning.profile_file import import_profile
from tutor.learning.records import Profile
from tutor.text import tr
from tutor.video.camera import CameraInfo, Source, list_cameras
from ui.screens.shared.camera_view import CameraView
from ui.screens.shared.tracker_chooser import TrackerChooser
from ui.services.notices import Topic
from ui.services.state import State
from ui.widgets.controls import Button, IconButton, Menu, Radio
from ui.widgets.dialogs import ask_to_open
from ui.widgets.labels import Tag, Text
from ui.widgets.layouts import STRETCH, column, row
from ui.widgets.limits import LimitTicks


class ProfileForm(QWidget):
    edited = Signal()

    def __init__(self, profile: Profile) -> None:
        super().__init__()
        self._profile = profile
        self.name = QLineEdit(profile.name, placeholderText=tr("Learner"), maxLength=60)
        self.name.setAccessibleName(tr("Your name"))
        self.name.editingFinished.connect(self.edited)
        self.left, right = Radio(tr("Left hand")), Radio(tr("Right hand"))
        self.left.setAccessibleName(tr("Left-handed"))
        right.setAccessibleName(tr("Right-handed"))
        (self.left if profile.left_handed else right).setChecked(True)
        self.left.toggled.connect(self.edited)
        self.limits = LimitTicks(profile)
        self.limits.edited.connect(self.edited)
        self.setLayout(
            column(
                column(Text(tr("Your name"), "strong"), self.name, gap=6),
                column(Text(tr("Your dominant hand"), "strong"), row(self.left, right, STRETCH), gap=4),
                column(Text(tr("Judge only what I can do"), "strong"), self.limits, gap=2),
                gap=14,
            )
        )

    def profile(self) -> Profile:
        return replace(
            self.limits.applied_to(self._profile),
            name=" ".join(self.name.text().split()) or self._profile.name or tr("Learner"),
            left_handed=self.left.isChecked(),
        )


class ImportButton(Button):
    """Brings in a profile that was exported elsewhere, and makes it the learner."""

    def __init__(self, state: State, then: Callable[[], None], kind: str = "") -> None:
        super().__init__(tr("Import a profile"), self._ask, kind)
        self._state, self._then = state, then

    def _ask(self) -> None:
        self._state.notices.clear(Topic.OTHER)
        for path in ask_to_open(self, tr("Import a profile"), "JSON (*.json)"):
            self._import(path)

    def _import(self, path: Path) -> None:
        state, then = self._state, self._then
        # Loaded anew even if they are the learner already, since the file may have brought attempts.
        state.jobs.run(
            lambda _: import_profile(state.store, path),
            lambda profile: state.load_learner(state.store, profile, partial(state.sign_in, profile, then)),
        )


class CameraChooser(QWidget):
    """Cameras by name, with a preview and the framing guide."""

    def __init__(self, state: State, with_trackers: bool = True) -> None:
        super().__init__()
        self._state = state
        self._choices: list[CameraInfo | Source | None] = []
        self.menu = Menu(tr("Camera"))
        self.menu.activated.connect(self._choose)
        self.view = CameraView(state.live)
        self.view.retry.clicked.connect(self._list)
        search = IconButton(tr("Look for cameras"), self._list, "again")
        self.trackers = TrackerChooser(state)
        cameras = row(Tag(tr("Camera"), "caption"), (self.menu, 1), search)
        self.setLayout(column(cameras, self.trackers, (self.view, 1), gap=8))
        self.trackers.setVisible(with_trackers)

    def showEvent(self, event: QShowEvent) -> None:
        self._list()

    def _list(self) -> None:
        current = self._state.live.source
        cameras = list_cameras()
        entries: dict[Source | None, tuple[str, CameraInfo | Source | None]] = {
            camera.number: (camera.name, camera) for camera in cameras
        }
        for source in (self._state.given_camera, current):
            if isinstance(source, Path):
                entries[source] = (tr("Video: {name}", name=source.name), source)
            elif source is not None:
                entries.setdefault(source, (tr("Camera {number} (not connected)", number=source), source))
        entries[None] = (tr("No camera"), None)
        self._choices = [choice for _, choice in entries.values()]
        self.menu.clear()
        self.menu.addItems([name for name, _ in entries.values()])
        self.menu.setCurrentIndex(list(entries).index(current))

    def _choose(self, index: int) -> None:
        choice = self._choices[index]
        if choice is None or isinstance(choice, CameraInfo):
            self._state.choose_camera(choice)
        else:
            self._state.live.use(choice)
