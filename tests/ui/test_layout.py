"""No text is cut or covered on any screen. The folder that a failure names has the screenshots."""

import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtWidgets import QWidget

from tests.ui.clipping import faults_in
from ui.widgets.controls import Button
from ui.widgets.labels import Tag, Text


@pytest.mark.parametrize("scale", [1, 1.5])
@pytest.mark.parametrize("width", [1024, 1366])
def test_german_and_long_words_fit(width, scale, tmp_path):
    command = [sys.executable, "-m", "tests.ui.layout_tour", str(width), "768", str(scale), str(tmp_path)]
    tour = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[2], timeout=380)
    assert tour.returncode == 0, tour.stderr[-2000:]
    assert tour.stdout == "", tmp_path
    assert len(list(tmp_path.glob("*.png"))) > 40


def test_the_check_finds_each_kind_of_fault(qtbot):
    qtbot.addWidget(window := QWidget())
    window.resize(300, 200)
    for widget, box in (
        (Tag("Far too long"), (0, 0, 20, 20)),
        (Text("one two three four five six"), (0, 30, 60, 20)),
        (Button("Under"), (0, 60, 100, 50)),
        (Tag("Over"), (50, 70, 100, 30)),
        (Tag("Off"), (280, 150, 100, 30)),
    ):
        widget.setParent(window)
        widget.setGeometry(*box)
    window.show()
    assert [fault.split()[0].strip(":") for fault in faults_in(window)] == ["cut", "cut", "past", "overlap"]
