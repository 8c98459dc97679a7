"""A mock of OpenCV's camera, since no test machine has a real one."""

import threading
import time
from types import SimpleNamespace

import numpy as np

from tutor.video import camera


class MockCameras:
    """Each camera sends a blue picture for as long as it is in `plugged` and is not `busy`."""

    def __init__(self, monkeypatch, device):
        self.plugged = {}
        self.busy = False
        self.spoil = lambda picture: (True, picture)
        self.open = []
        self.decoded = 0
        self.device = device
        device.touch()
        monkeypatch.setattr(camera, "enumerate_cameras", self._listed)
        monkeypatch.setattr(camera.cv2, "VideoCapture", self._capture)

    def hang_once(self):
        """The next read does not return until the event that is returned is set."""
        driver, working = threading.Event(), self.spoil

        def hang(picture):
            self.spoil = working
            driver.wait()
            return working(picture)

        self.spoil = hang
        return driver

    def _listed(self, backend):
        return [SimpleNamespace(index=n, name=name, path=self.device) for n, name in list(self.plugged.items())]

    def _capture(self, number, backend):
        def grab():
            time.sleep(0.02)
            return number in self.plugged and not self.busy

        def retrieve():
            self.decoded += 1
            picture = np.full((48, 64, 3), (255, 0, 0), np.uint8)
            picture[0, -1, 1] = self.decoded % 256  # A sensor's noise. Without it, the camera has frozen.
            return self.spoil(picture)

        self.open.append(number)
        return SimpleNamespace(
            set=lambda *_: True, grab=grab, retrieve=retrieve, release=lambda: self.open.remove(number)
        )
