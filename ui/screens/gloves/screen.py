"""Calibration: hold up the gloves, confirm or click each colour, and watch the masks."""

from functools import partial
from typing import cast

import cv2
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor, QHideEvent, QIcon, QPixmap, QShowEvent
from PySide6.QtWidgets import QButtonGroup, QWidget

from tutor.errors import TutorError
from tutor.model.landmarks import Observation
from tutor.text import tr
from tutor.tracking.gloves.calibration import Clash, Rival, clashes, colour_at, masks_of, suggested
from tutor.tracking.gloves.colours import Colour
from tutor.tracking.gloves.palette import GLOVES, Palette
from tutor.video.frame import Frame
from ui.screens.gloves.pattern import write_pattern
from ui.screens.gloves.picker import Picker
from ui.services.glove_colours import save_palette, saved_palette
from ui.services.state import State
from ui.widgets.basics import Banner, side_by_side
from ui.widgets.controls import Button, Radio
from ui.widgets.dialogs import Dialog, ask_to_save
from ui.widgets.labels import Line, Text
from ui.widgets.layouts import STRETCH, column, grid, row
from ui.widgets.pictures import Picture

_REFRESH_MS = 100
_COUNTDOWN_MS = 3000
_MOST_WARNINGS = 3
_AGREEING_LOOKS = 3


class GloveScreen(Dialog):
    def __init__(self, state: State, parent: QWidget) -> None:
        super().__init__(parent, tr("Calibrate gloves"))
        self._state, self._live = state, state.live
        self._tracker_before = state.live.tracker
        saved = saved_palette(state.store, state.camera_name)
        self._chosen: dict[bool, dict[int, Colour]] = {False: {}, True: {}}
        self._chosen[saved.is_eight] = dict(enumerate(map(Colour.of, saved.colours)))
        self._recent_colours: dict[int, list[Colour]] = {}
        self._frame: Frame | None = None
        self._seen: Observation | None = None
        self._held = False

        plain, self.eight = Radio(tr("Plain gloves")), Radio(tr("Eight-colour gloves"))
        (self.eight if saved.is_eight else plain).setChecked(True)
        self.eight.toggled.connect(self._change_kind)
        self.picker, self.masks = Picker(tr("Your picture")), Picture(tr("What the colours pick out"))
        self.picker.picked.connect(self._pick)
        self._parts = QButtonGroup(self)
        for part in range(len(_part_names(eight=True))):
            self._parts.addButton(button := Radio(), part)
            button.clicked.connect(self._describe)
        self._banner = Banner()
        self._banner.setMinimumHeight(4 * self.fontMetrics().lineSpacing() + 12)
        self._option = Text(kind="muted")
        self._option.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._hold = Button(tr("Hold the picture in 3 s"), self._toggle_hold)
        self.save = Button(tr("Save"), self._save, "primary")
        pattern = Button(tr("Save a page to print"), self._save_pattern, "quiet")
        guide = tr("Hold up both gloves, palms to the camera. To correct a colour, choose it and click it on a glove.")
        heading = column(Line(self.windowTitle(), "title"), row(plain, self.eight, STRETCH, pattern), gap=0)
        pictures = side_by_side(self.picker, self.masks)
        again, cancel = Button(tr("Start again"), self._forget), Button(tr("Cancel"), self.reject)
        colours = column(grid(self._parts.buttons(), 4, gap=4), self._banner, self._option, gap=8)
        actions = row(self._hold, again, STRETCH, cancel, self.save)
        self.setLayout(column(heading, Text(guide), (pictures, 1), colours, actions, gap=8, margin=20))
        self.resize(parent.window().size() * 0.9)
        self._refresher = QTimer(self, interval=_REFRESH_MS)
        self._refresher.timeout.connect(self._refresh)
        self._countdown = QTimer(self, interval=_COUNTDOWN_MS, singleShot=True)
        self._countdown.timeout.connect(partial(self._set_held, True))
        self._change_kind()

    @property
    def chosen(self) -> dict[int, Colour]:
        return self._chosen[self.eight.isChecked()]

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._live.use_tracker(GLOVES)  # Unaided, so that old colours cannot hide new gloves.
        self._live.attach(self)
        self._refresher.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._refresher.stop()
        self._live.detach(self)
        self._live.use_tracker(self._tracker_before)

    @property
    def _names(self) -> list[str]:
        return _part_names(self.eight.isChecked())

    @property
    def _palette(self) -> Palette:
        colours = tuple(colour.rgb for _, colour in sorted(self.chosen.items()))
        return Palette(2 * colours if len(colours) == 1 else colours)

    def _change_kind(self) -> None:
        self._recent_colours = {}
        for part, button in enumerate(self._parts.buttons()):
            button.setVisible(part < len(self._names))
        self._choose_next(0)

    def _forget(self) -> None:
        self.chosen.clear()
        self._change_kind()

    def _pick(self, x: float, y: float) -> None:
        if self._frame:
            self.chosen[self._parts.checkedId()] = colour_at(self._frame, x, y)
            self._choose_next(self._parts.checkedId())

    def _choose_next(self, otherwise: int) -> None:
        missing = (part for part in range(len(self._names)) if part not in self.chosen)
        self._parts.button(next(missing, otherwise)).setChecked(True)
        self._describe()

    def _toggle_hold(self) -> None:
        if self._held or self._countdown.isActive():
            self._countdown.stop()
            self._set_held(False)
        else:
            self._countdown.start()
            self._hold.set_label(tr("Hands up…"))

    def _set_held(self, held: bool) -> None:
        self._held = held
        self._hold.set_label(tr("Back to the live picture") if held else tr("Hold the picture in 3 s"))

    def _refresh(self) -> None:
        if self._held or (self._frame and self._frame is self._live.frame):
            return
        tracked = self._live.tracked_frame
        self._frame, self._seen = self._live.frame, tracked.observation if tracked else None
        if self._frame and self._seen and len(self.chosen) < len(self._names):
            self._suggest(suggested(self._frame, self._seen, self.eight.isChecked()))
        self._describe()

    def _suggest(self, colours: dict[int, Colour]) -> None:
        """One look can catch a blurred hand, so a colour is filled in only when a few in a row agree."""
        for part, colour in colours.items():
            alike = [seen for seen in self._recent_colours.get(part, []) if seen.resembles(colour)]
            looks = self._recent_colours[part] = [*alike, colour]
            if len(looks) >= _AGREEING_LOOKS:
                self.chosen.setdefault(part, colour)

    def _describe(self) -> None:
        eight, frame = self.eight.isChecked(), self._frame
        masks = masks_of(frame, self.chosen, eight) if frame else {}
        self.picker.show_picture(frame.rgb if frame else None)
        shown = None
        if frame and masks:
            grey = cv2.resize(frame.rgb, next(iter(masks.values())).shape[::-1], interpolation=cv2.INTER_NEAREST)
            shown = cv2.cvtColor(cv2.cvtColor(grey, cv2.COLOR_RGB2GRAY) // 4, cv2.COLOR_GRAY2RGB)
            for part, mask in masks.items():
                shown[mask] = Colour(self.chosen[part].hue, self.chosen[part].saturation, 1).rgb
        self.masks.show_picture(shown)
        for part, name in enumerate(self._names):
            colour, swatch = self.chosen.get(part), QPixmap(32, 32)
            swatch.fill(QColor(*colour.rgb) if colour else Qt.GlobalColor.transparent)
            self._parts.button(part).setIcon(QIcon(swatch))
            cast(Radio, self._parts.button(part)).set_label(name if colour else tr("{part}: not set", part=name))
        complete = len(self.chosen) == len(self._names) if eight else bool(self.chosen)
        self.save.setEnabled(complete or not (eight or self.chosen))
        option = self._palette.tracker_name
        self._option.setText(tr("For this camera's videos: --tracker {name}", name=option) if complete else " ")
        warnings = [_warning(clash, self._names) for clash in clashes(self.chosen, masks, self._seen, eight)]
        if frame is None:
            self._say(self._live.problem or tr("There is no picture. Is a camera chosen?"), "wait", "muted")
        elif warnings:
            self._say("\n".join(warnings[:_MOST_WARNINGS]), "warning", "close")
        elif complete:
            self._say(tr("These colours stand out. If only the gloves light up, save them."), "correct", "correct")
        else:
            self._say(tr("Looking for the gloves' colours…"), "hand", "accent")

    def _say(self, text: str, icon: str, colour: str) -> None:
        if text != self._banner.message.text():
            self._banner.say(text, icon, colour)

    def _save(self) -> None:
        try:
            save_palette(self._state.store, self._state.camera_name, self._palette)
        except TutorError as error:
            self._fail(error)
        else:
            self.accept()

    def _save_pattern(self) -> None:
        try:
            if path := ask_to_save(self, tr("Save a page to print"), "eight-colour-gloves.pdf"):
                write_pattern(path)
        except TutorError as error:
            self._fail(error)

    def _fail(self, error: TutorError) -> None:
        self._set_held(True)  # Or the next picture would wipe the message.
        self._say(str(error), "warning", "close")


def _part_names(eight: bool) -> list[str]:
    if not eight:
        return [tr("Left glove"), tr("Right glove")]
    fingers = [tr("Thumb"), tr("Index finger"), tr("Middle finger"), tr("Ring finger"), tr("Little finger")]
    return [tr("Left wrist"), tr("Right wrist"), *fingers, tr("Palm")]


def _warning(clash: Clash, names: list[str]) -> str:
    part = names[clash.part]
    if clash.other_part is not None:
        return tr("{part} and {other} are too close in colour. Change one.", part=part, other=names[clash.other_part])
    return {
        Rival.GREY: tr("{part}: too pale or dark. Click it again, add light, or use a brighter colour.", part=part),
        Rival.SKIN: tr("{part}: too close to the colour of your skin or hair.", part=part),
        Rival.CLOTHES: tr("{part}: too close to the colour of your clothes. Cover them, or change gloves.", part=part),
        Rival.ROOM: tr("{part}: too close to a colour in the room. Move that, or turn the camera.", part=part),
    }[clash.rival]
