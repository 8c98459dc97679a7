"""The learner's motion picture beside the reference's."""

from PySide6.QtWidgets import QWidget

from tutor.guide.motion_picture import motion_pictures
from tutor.model.feedback import Replay
from tutor.text import tr
from ui.widgets.basics import side_by_side
from ui.widgets.labels import Line
from ui.widgets.layouts import column
from ui.widgets.pictures import Picture


class MotionView(QWidget):
    def __init__(self, replay: Replay) -> None:
        super().__init__()
        titles = tr("Your path"), tr("The sign's path")
        self.attempt, self.reference = pictures = [Picture(t, (60, 40), mirror=not replay.left_handed) for t in titles]
        paths = motion_pictures((replay.attempt, replay.reference), replay.face)
        for picture, rgb in zip(pictures, paths, strict=True):
            picture.show_picture(rgb)
        legend = Line(tr("From dark to bright, ending in white"), "muted")
        self.setLayout(column((side_by_side(*pictures, gap=10), 1), legend, gap=2))
