"""`sign-tutor doctor`."""

import platform
import time
from collections.abc import Callable
from contextlib import closing
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from tutor.cli.common import LexiconOption, TrackerOption
from tutor.console import out
from tutor.errors import TutorError
from tutor.model.landmarks import found
from tutor.text import tr, trn
from tutor.tracking.trackers import DEFAULT_TRACKER, create_tracker
from tutor.video.frame import Frame

_FRAMES = 60
_SMOOTH_FPS = 15


def doctor(
    camera: Annotated[str | None, typer.Option(metavar="NUMBER_OR_VIDEO", help="The camera to try.")] = None,
    lexicon: LexiconOption = None,
    tracker: TrackerOption = DEFAULT_TRACKER,
) -> None:
    """Check the camera, the models, the lexicon and this computer's speed."""
    out.print(f"Sign Tutor {version('sign-tutor')}, Python {platform.python_version()}, {platform.platform()}")
    checks: dict[str, Callable[[], str]] = {
        tr("Tracking models"): lambda: _tracking_models(tracker),
        tr("Lexicon"): lambda: _lexicon(lexicon),
        tr("Recognition"): lambda: _recognition(lexicon),
        tr("Camera"): lambda: _camera(camera, tracker),
    }
    healthy = True
    for name, check in checks.items():
        try:
            out.print(tr("ok       {check}: {result}", check=name, result=check()))
        except TutorError as error:
            out.print(tr("PROBLEM  {check}: {error}", check=name, error=error))
            healthy = False
    if not healthy:
        raise typer.Exit(1)


def _tracking_models(name: str) -> str:
    with closing(create_tracker(name, face=True)) as tracker:
        tracker.track(Frame(0, np.full((480, 640, 3), 128, dtype=np.uint8)))
    return tr("the {name} tracker loads and runs", name=name)


def _lexicon(pack: Path | None) -> str:
    from tutor.lexicon.damage import find_damage
    from tutor.lexicon.pack import read_whole_lexicon

    lexicon = read_whole_lexicon(pack)
    if damaged := dict.fromkeys(map(str, find_damage(lexicon))):
        problem = tr('"{name}" is damaged: {parts}.', name=lexicon.name, parts=", ".join(damaged))
        raise TutorError(problem + " " + tr("Copy the file again, or repair it in the editor."))
    return tr('every video, take and model of "{name}" is whole', name=lexicon.name)


def _recognition(pack: Path | None) -> str:
    from tutor.assessment.judge import Judge
    from tutor.lexicon.pack import read_lexicon

    judge = Judge(read_lexicon(pack))
    sign = judge.words.lexicon.signs[0]
    started = time.perf_counter()
    feedback = judge.judge(sign.examples[0].landmarks, sign.gloss)
    ms, verdict, signs = round((time.perf_counter() - started) * 1000), feedback.verdict, len(judge.lexicon.signs)
    if verdict != "correct":
        message = tr('the lexicon\'s own example of "{word}" was judged {verdict}.', word=sign.gloss, verdict=verdict)
        raise TutorError(message)
    return trn("{count} sign; a verdict takes {ms} ms", "{count} signs; a verdict takes {ms} ms", signs, ms=ms)


def _camera(camera: str | None, tracker_name: str) -> str:
    from tutor.video.camera import list_cameras, parse_source, read_camera

    if camera is None:
        cameras = list_cameras()
        if not cameras:
            message = tr("none was found. Plug one in, and let Sign Tutor use it in the system's privacy settings.")
            raise TutorError(message)
        names = ", ".join(f"{c.number} ({c.name})" for c in cameras)
        out.print(" " * 9 + tr("Cameras: {names}", names=names))
        camera = str(cameras[0].number)
    with closing(read_camera(parse_source(camera))) as stream:
        frames = list(islice(stream, _FRAMES))
    with closing(create_tracker(tracker_name)) as tracker:
        started = time.perf_counter()
        hands = sum(bool(found(tracker.track(frame).hands).any()) for frame in frames)
        tracked_fps = len(frames) / (time.perf_counter() - started)
    camera_fps = (len(frames) - 1) / max(frames[-1].time - frames[0].time, 1e-3)
    width, height = frames[0].wh
    picture = tr("{width}x{height} at {fps:.0f} fps", width=width, height=height, fps=camera_fps)
    seen = trn("a hand in {hands} of {count} frame", "a hand in {hands} of {count} frames", len(frames), hands=hands)
    summary = tr("{camera}; tracking manages {fps:.0f} fps, and saw {seen}", camera=picture, fps=tracked_fps, seen=seen)
    if min(camera_fps, tracked_fps) < _SMOOTH_FPS:
        message = tr("{summary}. Quick signs may be missed: add light, and close other programs.", summary=summary)
        raise TutorError(message)
    return summary
