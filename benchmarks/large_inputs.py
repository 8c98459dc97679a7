"""Synthetic inputs of any size: a lexicon, a school's attempts, one learner's, and a long recording."""

from collections.abc import Iterator
from contextlib import closing
from datetime import datetime, timedelta
from fractions import Fraction
from itertools import islice
from pathlib import Path
from random import Random

import av
import cv2

from research.datasets import Clip, read_clips
from research.validation import by_sign
from tutor.classroom.store import ClassStore, Results
from tutor.engines.fitting import with_fitted
from tutor.learning.records import Profile
from tutor.learning.store import Store
from tutor.lexicon.pack import write_lexicon
from tutor.model.lexicon import Example, Lexicon, Sign
from tutor.model.message import Message
from tutor.model.wording import SENTENCES
from tutor.tracking.pose_file import write_pose
from tutor.video.reader import read_frames

_SITTING, _SIGNS_IN_A_SITTING, _YEAR = 20, 5, timedelta(days=280)
_RATE, _LOOP_FRAMES = 30, 150
_HINTS = [Message(code).stored for code, sentence in SENTENCES.items() if "{" not in sentence]


def lexicon(path: Path, data: Path, signs: int, fitted: bool = True) -> Lexicon:
    """One real take for each sign, under a made-up gloss, in lessons of 20."""
    made = Lexicon(
        "Large",
        tuple(
            Sign(gloss, (Example.of(clip.name, clip.landmarks),), f"Lesson {place // 20 + 1}", id=f"{place:032}")
            for place, (gloss, clip) in enumerate(_takes(data, signs))
        ),
        id="0" * 32,
    )
    write_lexicon(made := with_fitted(made) if fitted else made, path)
    return made


def pose_folder(folder: Path, data: Path, signs: int) -> None:
    for gloss, clip in _takes(data, signs):
        write_pose(clip.landmarks, folder / f"{gloss}.pose")


def paired_poses(folder: Path, data: Path, clips: int) -> None:
    """Two real takes of each word."""
    words = by_sign(clip for clip in read_clips(data / "wlasl-hands").values() if clip.signing).values()
    for number, takes in enumerate(islice((takes for takes in words if len(takes) > 1), clips // 2)):
        for clip in takes[:2]:
            write_pose(clip.landmarks, folder / f"word {number}" / f"{clip.name}.pose")


def school(folder: Path, lexicon: Lexicon, pupils: int, attempts: int) -> None:
    """A kiosk's database, after a school year that ends today."""
    with closing(ClassStore(folder)) as store:
        store.enrol([f"Pupil {number}" for number in range(1, pupils + 1)])
        ids = [pupil.local.id for pupil in store.roster().pupils()]
        listed, rows = store.results().pupils, _attempts(ids, lexicon, attempts)
        store.merge(lambda: (Results(listed, batch) for batch in iter(lambda: list(islice(rows, 10_000)), [])))


def learner(folder: Path, lexicon: Lexicon, attempts: int) -> Profile:
    with closing(Store(folder)) as store:
        profile = Profile("Sam")
        return store.merge_profile(profile, list(_attempts([profile.id], lexicon, attempts)))


def recording(path: Path, video: Path, seconds: int, lines: int = 1080) -> None:
    """One clip and a rest, scaled up, over and over. It is encoded once, so any length is quick to make."""
    pictures = [frame.rgb for frame in read_frames(video)]
    path.parent.mkdir(parents=True, exist_ok=True)
    with av.open(str(path), "w") as output:
        options = {"preset": "veryfast", "crf": "20", "bf": "0", "threads": "1"}
        stream = output.add_stream("libx264", rate=_RATE, options=options, width=lines * 16 // 9, height=lines)
        loop = []
        for index in range(_LOOP_FRAMES):
            rgb = pictures[index if index < len(pictures) else 0]
            rgb = cv2.resize(rgb, (min(stream.width, round(lines * rgb.shape[1] / rgb.shape[0])), lines))
            spare = stream.width - rgb.shape[1]
            rgb = cv2.copyMakeBorder(rgb, 0, 0, spare // 2, spare - spare // 2, cv2.BORDER_REPLICATE)
            loop += stream.encode(av.VideoFrame.from_ndarray(rgb, "rgb24"))
        loop += stream.encode()
        for index in range(seconds * _RATE):
            packet = av.Packet(bytes(original := loop[index % len(loop)]))
            packet.stream, packet.time_base, packet.is_keyframe = stream, Fraction(1, _RATE), original.is_keyframe
            packet.pts, packet.dts, packet.duration = index, index, 1
            output.mux(packet)


def _takes(data: Path, count: int) -> Iterator[tuple[str, Clip]]:
    clips = list(read_clips(data / "wlasl-hands").values())
    usable = (clip for clip in Random(0).sample(clips, len(clips)) if clip.signing)
    return ((f"{clip.gloss.replace('/', ' ')} {clip.name}x", clip) for clip in islice(usable, count))


def _attempts(learners: list[str], lexicon: Lexicon, count: int) -> Iterator[tuple[object, ...]]:
    """Sittings of a few signs each, which move through the lexicon as the year goes by."""
    random, signs, start = Random(0), lexicon.signs, datetime.now().astimezone() - _YEAR
    for number in range(count):
        if number % _SITTING == 0:
            who, first = random.choice(learners), int(len(signs) * (number / count + random.gauss(0, 0.1)))
        sign, right = signs[(first + number % _SIGNS_IN_A_SITTING) % len(signs)], random.random() < 0.7
        hint = ("", "") if right else ("handshape", _HINTS[random.getrandbits(5)])
        yield (
            *(who, (start + _YEAR * (number / count)).isoformat(), lexicon.id, lexicon.name, sign.id, sign.gloss),
            *("copy" if number % _SITTING < _SITTING / 2 else "recall", "correct" if right else "wrong", 0, "", ""),
            *(*hint, f"{random.getrandbits(128):032x}", "asked" * (not right and random.random() < 0.02), 0, "", 0),
        )
