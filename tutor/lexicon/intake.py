"""Turns clips into examples: tracked, cut to their signs, and with small videos."""

import os
import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path

from tutor.engines.engine import Progress, unwatched
from tutor.errors import FileError
from tutor.lexicon import clip_cache
from tutor.lexicon.cutting import cut, sign_spans
from tutor.lexicon.folder import Take
from tutor.lexicon.lexicon import Blob, Example
from tutor.signing.extract import NotSeenError, why_unseen
from tutor.tracking.clips import POSE_SUFFIX, load_clip
from tutor.tracking.landmarks import Landmarks
from tutor.tracking.trackers import Tracker, check_tracker_name, create_tracker
from tutor.video.encode import Span, encode_instruction_video, encode_spans
from tutor.video.reader import open_video, read_frames

_WORKERS = min(4, os.cpu_count() or 1)
_POLL_SECONDS = 0.2


@dataclass(frozen=True)
class Recipe:
    tracker: str
    splits: Callable[[Take, Landmarks], bool] = lambda take, clip: False
    """Whether every sign in a clip is wanted, or only the fullest."""
    videos: bool = True
    cached: bool = True


def take_in(
    takes: Sequence[Take], recipe: Recipe, progress: Progress = unwatched
) -> Generator[tuple[Take, list[Example] | FileError], None, None]:
    """Each take's examples, or why it has none, in order. An error raised by `progress` stops the work at once.

    Progress counts clips, or the seconds of a lone one.
    """
    with closing(_Intake(recipe)) as intake, ThreadPoolExecutor(_WORKERS, "intake") as pool:
        try:
            futures = [pool.submit(intake.outcome_of, take) for take in takes][::-1]
            for done, take in enumerate(takes):
                future = futures.pop()
                while wait([future], _POLL_SECONDS).not_done:
                    progress(*(intake.seconds if len(takes) == 1 else (done, len(takes))))
                yield take, future.result()
                progress(done + 1, len(takes))
        finally:
            intake.stopping.set()
            pool.shutdown(cancel_futures=True)


class _Intake:
    def __init__(self, recipe: Recipe) -> None:
        check_tracker_name(recipe.tracker)
        self._recipe = recipe
        self._version = version("sign-tutor")
        self._trackers: dict[int, Tracker] = {}
        self.stopping = threading.Event()
        self.seconds = (0, 1)
        """How much of the latest video has been tracked, and its length."""

    def outcome_of(self, take: Take) -> list[Example] | FileError:
        try:
            return self._examples_of(take)
        except FileError as error:
            return error

    def close(self) -> None:
        for tracker in self._trackers.values():
            tracker.close()
        clip_cache.prune()

    def _examples_of(self, take: Take) -> list[Example]:
        digest = clip_cache.digest_of(take.path)
        is_video = take.path.suffix.lower() != POSE_SUFFIX
        clip = self._landmarks(take.path, digest) if is_video else load_clip(take.path)
        examples: dict[Span, Example] = {}
        with suppress(NotSeenError):
            for span in sign_spans(clip, self._recipe.splits(take, clip)):
                with suppress(NotSeenError):
                    example = Example.of(take.name, cut(clip, span))
                    _ = example.signing
                    examples[span] = example
        if not examples:
            raise FileError(take.path, f"shows no sign ({why_unseen(clip).reason})")
        whole = (clip.times[0], clip.times[-1])
        videos = self._videos(take.path, digest, list(examples), whole) if is_video and self._recipe.videos else {}
        return [
            # Two words may share one video, so the word is part of what identifies a take.
            replace(example, video=videos.get(span), source=Blob.of(f"{digest} {take.gloss} {span}".encode()).digest)
            for span, example in examples.items()
        ]

    def _landmarks(self, path: Path, digest: str) -> Landmarks:
        key = f"{digest}-{self._recipe.tracker}-{self._version}"
        stored = clip_cache.recall(key)
        if stored is None:
            stored = Example.of(path.name, self._track(path)).stored.read()
            self._remember(key, stored)
        return Example(path.name, Blob.of(stored)).landmarks

    def _track(self, path: Path) -> Landmarks:
        with open_video(path) as video:
            length = max(1, (video.container.duration or 0) // 1_000_000)
        thread = threading.get_ident()
        if thread not in self._trackers:
            self._trackers[thread] = create_tracker(self._recipe.tracker)
        tracker = self._trackers[thread]
        tracker.reset()
        observations = []
        with closing(read_frames(path)) as frames:
            for frame in frames:
                self._carry_on(frame.time)
                self.seconds = min(int(frame.time), length), length
                observations.append(tracker.track(frame))
        return Landmarks.from_observations(observations)

    def _videos(self, path: Path, digest: str, spans: list[Span], whole: Span) -> dict[Span, Blob]:
        keys = {span: f"{digest}-{span[0]:.3f}-{span[1]:.3f}-{self._version}" for span in spans}
        videos = {span: data for span, key in keys.items() if (data := clip_cache.recall(key))}
        if missing := [span for span in spans if span not in videos]:
            made = (
                [encode_instruction_video(path)] if missing == [whole] else encode_spans(path, missing, self._carry_on)
            )
            for span, data in zip(missing, made, strict=True):
                videos[span] = data
                self._remember(keys[span], data)
        return {span: Blob.of(data) for span, data in videos.items()}

    def _remember(self, key: str, data: bytes) -> None:
        if self._recipe.cached:
            clip_cache.remember(key, data)

    def _carry_on(self, time: float) -> None:
        if self.stopping.is_set():
            raise CancelledError
