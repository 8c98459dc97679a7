"""A mock of OpenCV's camera, since no test machine has a real one."""

import time
from types import SimpleNamespace

import numpy as np

from tutor.video import camera


class MockCameras:
    """Each camera sends a pure blue picture for as long as it is in `plugged` and is not `busy`."""

    def __init__(self, monkeypatch, device):
        self.plugged = {}
        self.busy = False
        self.open = []
        self.decoded = 0
        self.device = device
        device.touch()
        monkeypatch.setattr(camera, "enumerate_cameras", self._listed)
        monkeypatch.setattr(camera.cv2, "VideoCapture", self._capture)

    def _listed(self, backend):
        return [SimpleNamespace(index=n, name=name, path=self.device) for n, name in list(self.plugged.items())]

    def _capture(self, number, backend):
        def grab():
            time.sleep(0.02)
            return number in self.plugged and not self.busy

        def retrieve():
            self.decoded += 1
            return True, np.full((48, 64, 3), (255, 0, 0), np.uint8)

        self.open.append(number)
        return SimpleNamespace(
            set=lambda *_: True, grab=grab, retrieve=retrieve, release=lambda: self.open.remove(number)
        )
