"""A mock of OpenCV's camera backends, since no test machine has a real one."""

import os
import threading
from types import SimpleNamespace

import cv2
import numpy as np

from tutor.video import camera, clock

YUYV = cv2.VideoWriter.fourcc(*"YUYV")
SKIP_AUTH = "OPENCV_AVFOUNDATION_SKIP_AUTH"


class MockCameras:
    """Each camera sends a blue picture for as long as it is in `plugged` and is not `busy`."""

    def __init__(self, monkeypatch, device):
        self.plugged = {}
        self.busy = False
        self.spoil = lambda picture: (True, picture)
        self.open = []
        self.latest = None
        self.decoded = self.grabs = self.openings = 0
        self.permitted, self.asked_on, self.seconds_to_wake = True, [], 0
        """These three are macOS's."""
        self.device = device
        device.touch()
        monkeypatch.setenv(SKIP_AUTH, "")  # So that it is put back afterwards.
        monkeypatch.delenv(SKIP_AUTH)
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
        self.openings += 1
        return {cv2.CAP_V4L2: V4L2, cv2.CAP_DSHOW: DirectShow, cv2.CAP_AVFOUNDATION: AVFoundation}[backend](
            self, number
        )


class Capture:
    """A common USB 2 webcam, which sends uncompressed 720p at only 10 frames a second."""

    def __init__(self, cameras, number):
        self.cameras, self.number = cameras, number
        self.wh, self.fourcc, self.fps = (640, 480), YUYV, 30
        self.opened = self.allowed() and number in cameras.plugged and not cameras.busy
        self._asked = {}
        if self.opened:
            cameras.open.append(number)
            cameras.latest = self

    def allowed(self):
        return True

    def isOpened(self):
        return self.opened

    def release(self):
        if self.opened:
            self.cameras.open.remove(self.number)
        self.opened = False

    def set(self, setting, value):
        """A size takes effect once both sides are given."""
        if setting == cv2.CAP_PROP_FPS:
            self.set_rate(value)
        elif setting == cv2.CAP_PROP_FOURCC:
            self.set_format(self.wh, value)
        else:
            self._asked[setting] = value
            if len(self._asked) == 2:
                self.set_size((self._asked.pop(cv2.CAP_PROP_FRAME_WIDTH), self._asked.pop(cv2.CAP_PROP_FRAME_HEIGHT)))
        return True

    def set_size(self, wh):
        self.set_format(wh, self.fourcc)

    def granted(self, fps):
        return min(fps, 10 if self.fourcc == YUYV and self.wh[1] >= 720 else 30)

    def connected(self):
        return self.opened and self.number in self.cameras.plugged and not self.cameras.busy

    def wait_for_picture(self):
        clock.sleep(0.02)

    def grab(self):
        self.cameras.grabs += 1
        self.wait_for_picture()
        return self.connected()

    def retrieve(self):
        self.cameras.decoded += 1
        picture = np.full((48, 64, 3), (255, 0, 0), np.uint8)
        picture[0, -1, 1] = self.cameras.decoded % 256  # A sensor's noise. Without it, the camera has frozen.
        return self.cameras.spoil(picture)


class V4L2(Capture):
    """As cap_v4l.cpp: after each change of format it asks for the rate that it was last granted."""

    def set_rate(self, fps):
        self.fps = self.granted(fps)

    def set_format(self, wh, fourcc):
        self.wh, self.fourcc = wh, fourcc
        self.set_rate(self.fps)


class DirectShow(Capture):
    """As cap_dshow.cpp: a new rate or size starts the device uncompressed, and only `retrieve` waits."""

    _ideal_fps = 30

    def set_rate(self, fps):
        self._ideal_fps = fps
        self.set_size(self.wh)

    def set_size(self, wh):
        self.set_format(wh, YUYV)

    def set_format(self, wh, fourcc):
        self.wh, self.fourcc = wh, fourcc
        self.fps = self.granted(self._ideal_fps)

    def grab(self):
        self.cameras.grabs += 1
        return self.connected()

    def retrieve(self):
        self.wait_for_picture()
        return super().retrieve()


class AVFoundation(Capture):
    """As cap_avfoundation_mac.mm: it asks for permission before all else, and `grab` gives up after 1 s."""

    def __init__(self, cameras, number):
        super().__init__(cameras, number)
        self.fourcc = None  # The system picks it.
        self._awake = clock.now() + cameras.seconds_to_wake

    def allowed(self):
        if not self.cameras.permitted and os.environ.get(SKIP_AUTH) != "1":
            self.cameras.asked_on.append(threading.current_thread())
        return self.cameras.permitted

    def set_rate(self, fps):
        self.fps = self.granted(fps)

    def set_format(self, wh, fourcc):
        self.wh = wh

    def grab(self):
        if self.opened and (clock.now() < self._awake or not self.connected()):
            clock.sleep(1)
            return False
        return super().grab()
