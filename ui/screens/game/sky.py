"""The game's picture: balloons in a sky that changes with the level, and the rescued friends on the grass."""

import math
from dataclasses import dataclass
from random import Random

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QLinearGradient, QPainter, QPainterPath, QPaintEvent, QPen

from tutor.learning.game import LANES, Balloon, Game
from tutor.text import tr
from ui.screens.game.friends import paint_friend
from ui.widgets.labels import LONGEST_LINE
from ui.widgets.pictures import Canvas, fitted
from ui.widgets.prompt import prompt_of
from ui.widgets.wrapping import paint_lines, shrunk_to_fit

_SKIES = (("#69bdf5", "#dff3ff"), ("#f59a6b", "#ffe9b8"), ("#1d2a5c", "#5b5fa8"), ("#b58ce0", "#ffd9e6"))
_BALLOONS, _GOLD, _INK = ("#ffc9c4", "#c9f2c7", "#d6d2ff"), "#ffd84a", QColor("#1c2530")
_GRASS, _FRIEND, _STRING = 64, 22, 26
"""Pixels."""
_BURST_SECONDS, _FALL_SECONDS, _SHAKE_SECONDS, _MOST_ON_THE_GRASS = 0.9, 1.8, 0.6, 36


@dataclass(frozen=True)
class _Rescue:
    balloon: Balloon
    time: float
    spot: float
    """Where it lands, from 0 to 1 across the grass."""


class Sky(Canvas):
    def __init__(self) -> None:
        super().__init__(tr("Balloons"), (420, 300))
        self.game: Game | None = None
        self._seconds = 0.0
        self._rescues: list[_Rescue] = []
        self._shaken: dict[str, float] = {}
        self._pictures: dict[str, QImage | None] = {}

    def show_game(self, game: Game) -> None:
        self.game, self._rescues = game, []

    def play_on(self, seconds: float) -> None:
        self._seconds += seconds
        self.update()

    def pop(self, balloon: Balloon) -> None:
        spot = (0.5 + 0.382 * len(self.game.rescued if self.game else ())) % 1  # So that they spread evenly.
        self._rescues = [*self._rescues[-_MOST_ON_THE_GRASS:], _Rescue(balloon, self._seconds, spot)]

    def shake(self, gloss: str) -> None:
        self._shaken[gloss] = self._seconds

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            frame = QPainterPath()
            frame.addRoundedRect(QRectF(self.rect()), 16, 16)
            painter.setClipPath(frame)
            painter.setPen(Qt.PenStyle.NoPen)
            self._paint_land(painter, self.game.level - 1 if self.game else 0)
            for rescue in self._rescues:
                self._paint_rescue(painter, rescue)
            for balloon in self.game.balloons if self.game and not self.game.is_over else ():
                self._paint_balloon(painter, balloon)

    def _paint_land(self, painter: QPainter, level: int) -> None:
        width, height = self.width(), self.height()
        gradient = QLinearGradient(0, 0, 0, height)
        for place, colour in enumerate(_SKIES[level % len(_SKIES)]):
            gradient.setColorAt(place, QColor(colour))
        painter.fillRect(self.rect(), gradient)
        random, is_night = Random(level), level % len(_SKIES) == 2
        painter.setBrush(QColor(255, 255, 255, 220 if is_night else 255))
        for _ in range(40 if is_night else 4):
            x = (random.random() + self._seconds * random.uniform(0.002, 0.008)) % 1.2 - 0.1
            at = QPointF(x * width, random.uniform(0.05, 0.6) * height)
            for dx, dy, size in ((0, 0, 1.6),) if is_night else ((0, 0, 24), (-28, 8, 16), (28, 7, 17)):
                painter.drawEllipse(at + QPointF(dx, dy), size * 1.3, size)
        for x, rise, colour in ((0.2, 1.7, "#7cc57a"), (0.85, 1.4, "#6dbb6f"), (0.5, 1.0, "#57ab5e")):
            painter.setBrush(QColor(colour).darker(150 if is_night else 100))
            painter.drawEllipse(QPointF(x * width, height), width * (0.9 if rise == 1 else 0.45), _GRASS * rise)

    def _box_of(self, balloon: Balloon) -> QRectF:
        width = min(self.width() / LANES - 8, 230)
        height = min(0.9 * width, 0.36 * self.height())
        lowest = self.height() - _GRASS - height - _STRING
        sway = 5 * math.sin(1.3 * self._seconds + 2 * balloon.lane)
        if (since := self._seconds - self._shaken.get(balloon.sign.gloss, -1)) < _SHAKE_SECONDS:
            sway += 12 * math.sin(30 * since)
        middle = self.width() * (balloon.lane + 0.5) / LANES + sway
        return QRectF(middle - width / 2, lowest - balloon.height * (lowest + 0.25 * height), width, height)

    def _paint_balloon(self, painter: QPainter, balloon: Balloon) -> None:
        box, colour = self._box_of(balloon), QColor(_GOLD if balloon.golden else _BALLOONS[balloon.lane])
        hanging = QPointF(box.center().x(), box.bottom() + _STRING + _FRIEND)
        painter.setPen(QPen(_INK, 1.5))
        painter.drawLine(box.center(), hanging)
        painter.setPen(QPen(_INK, 5) if self.game and balloon is self.game.shown else QPen(colour.darker(140), 2))
        painter.setBrush(colour)
        painter.drawEllipse(box)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(255, 255, 255, 150))
        painter.drawEllipse(box.topLeft() + QPointF(0.27 * box.width(), 0.2 * box.height()), 14, 8)
        paint_friend(painter, balloon.friend, hanging, _FRIEND, 0.3 if balloon.height < 0.65 else -1)
        words = box.adjusted(0.09 * box.width(), 0.22 * box.height(), -0.09 * box.width(), -0.22 * box.height())
        if picture := self._picture_of(balloon):
            size = (
                picture.size()
                .toSizeF()
                .scaled(0.6 * box.width(), 0.56 * box.height(), Qt.AspectRatioMode.KeepAspectRatio)
            )
            top = box.top() + 0.13 * box.height()
            painter.drawImage(QRectF(QPointF(box.center().x() - size.width() / 2, top), size), picture)
            words = QRectF(
                box.x() + 0.2 * box.width(), box.y() + 0.7 * box.height(), 0.6 * box.width(), 0.2 * box.height()
            )
        self._write(painter, words, balloon.sign.gloss[:LONGEST_LINE], _INK)

    def _paint_rescue(self, painter: QPainter, rescue: _Rescue) -> None:
        box, since = self._box_of(rescue.balloon), self._seconds - rescue.time
        start = QPointF(box.center().x(), box.bottom() + _STRING + _FRIEND)
        end = QPointF(
            _FRIEND + rescue.spot * (self.width() - 2 * _FRIEND), self.height() - 26 - (rescue.spot * 97) % 16
        )
        fallen = min(since / _FALL_SECONDS, 1)
        at = start + (end - start) * fallen
        painter.setPen(Qt.PenStyle.NoPen)
        if fallen < 1:
            painter.setBrush(QColor("#ff6b6b"))
            painter.drawChord(QRectF(at.x() - 38, at.y() - 82, 76, 64), 0, 180 * 16)
            painter.setPen(QPen(_INK, 1))
            for side in (-36, 36):
                painter.drawLine(at + QPointF(side, -50), at)
        else:
            is_cheering = self._seconds - self._rescues[-1].time < 2 * _FALL_SECONDS or (
                self.game and self.game.is_over
            )
            at.setY(at.y() - abs(math.sin(5 * since + 9 * rescue.spot)) * (16 if is_cheering else 2))
        paint_friend(painter, rescue.balloon.friend, at, _FRIEND)
        if since < _BURST_SECONDS:
            random = Random(rescue.spot)
            painter.setPen(Qt.PenStyle.NoPen)
            for _ in range(36):
                turn, reach = random.uniform(0, math.tau), random.uniform(60, 190) * math.sqrt(since / _BURST_SECONDS)
                painter.setBrush(QColor.fromHsv(random.randrange(360), 190, 255))
                size = 8 * (1 - since / _BURST_SECONDS) + 1
                painter.drawEllipse(box.center() + QPointF(math.cos(turn), math.sin(turn)) * reach, size, size)
            self._write(painter, box.translated(0, -40 * since), f"+{rescue.balloon.points}", QColor("white"))

    def _picture_of(self, balloon: Balloon) -> QImage | None:
        if balloon.sign.id not in self._pictures:
            rgb = prompt_of(balloon.sign)
            self._pictures[balloon.sign.id] = None if rgb is None else fitted(rgb, (200, 160), mirror=False)
        return self._pictures[balloon.sign.id]

    def _write(self, painter: QPainter, box: QRectF, text: str, colour: QColor) -> None:
        font = QFont(self.font())
        font.setBold(True)
        font.setPixelSize(36)
        longest = max(text.split() or [""], key=len)
        whole_words = shrunk_to_fit(longest, font, int(box.width()), round(1.3 * font.pixelSize()))
        painter.setFont(shrunk_to_fit(text, whole_words, int(box.width()), int(box.height())))
        painter.setPen(colour)
        paint_lines(painter, box, text, Qt.AlignmentFlag.AlignCenter)
