"""Turns clips into examples: tracked, cut to their signs, and with small videos."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from tutor.engines.engine import Progress, unwatched
from tutor.errors import FileError
from tutor.files import digest_of
from tutor.lexicon import clip_cache
from tutor.lexicon.cutting import cut, sign_spans
from tutor.lexicon.folder import Take
from tutor.lexicon.lexicon import Blob, Example
from tutor.signing.extract import NotSeenError, why_unseen
from tutor.tracking.clips import POSE_SUFFIX, ClipLoader
from tutor.tracking.landmarks import Landmarks
from tutor.video.encode import Reel, Span, encode_instruction_video, encode_spans
from tutor.video.reader import open_video


@dataclass(frozen=True)
class Recipe:
    tracker: str
    splits: Callable[[Take, Landmarks], bool] = lambda take, clip: False
    """Whether every sign in a clip is wanted, or only the fullest."""
    videos: bool = True
    cached: bool = True
    face: bool = False
    """Whether examples keep the face."""


def take_in(
    takes: Sequence[Take], recipe: Recipe, progress: Progress = unwatched
) -> Generator[tuple[Take, list[Example] | FileError], None, None]:
    """Each take's examples, or why it has none, in order. An error raised by `progress` stops the work at once.

    Progress counts clips, or the seconds of a lone one.
    """
    intake, done = _Intake(recipe), 0

    def report() -> None:
        seconds = min(int(intake.loader.reached), intake.length), intake.length
        progress(*(seconds if len(takes) == 1 else (done, len(takes))))

    try:
        with closing(intake.loader.each(takes, intake.examples_of, report)) as outcomes:
            for done, outcome in enumerate(outcomes, 1):
                yield takes[done - 1], outcome
                progress(done, len(takes))
    finally:
        clip_cache.prune()


class _Intake:
    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        self.loader = ClipLoader(recipe.tracker, recipe.face)
        self.length = 1
        """Of the latest video, in seconds."""

    def examples_of(self, take: Take) -> list[Example]:
        digest = digest_of(take.path)
        is_video = take.path.suffix.lower() != POSE_SUFFIX
        reel = Reel()
        clip = self._landmarks(take.path, digest, reel) if is_video else self.loader.load(take.path)
        examples: dict[Span, Example] = {}
        with suppress(NotSeenError):
            for span in sign_spans(clip, self._recipe.splits(take, clip)):
                with suppress(NotSeenError):
                    example = Example.of(take.name, cut(clip, span), face=self._recipe.face)
                    _ = example.signing
                    examples[span] = example
        if not examples:
            raise FileError(take.path, f"shows no sign ({why_unseen(clip).reason})")
        whole = (clip.times[0], clip.times[-1])
        videos = self._videos(take.path, list(examples), whole, reel) if is_video and self._recipe.videos else {}
        return [
            # Two words may share one video, so the word is part of what identifies a take.
            replace(example, video=videos.get(span), source=Blob.of(f"{digest} {take.gloss} {span}".encode()).digest)
            for span, example in examples.items()
        ]

    def _landmarks(self, path: Path, digest: str, reel: Reel) -> Landmarks:
        recipe = self._recipe
        key = clip_cache.key_of(digest, recipe.tracker, recipe.face)
        stored = clip_cache.recall(key)
        if stored is None:
            with open_video(path) as video:
                self.length = max(1, (video.container.duration or 0) // 1_000_000)
            clip = self.loader.load(path, reel.add) if recipe.videos else self.loader.load(path)
            stored = Example.of(path.name, clip, face=recipe.face).stored.read()
            if recipe.cached:
                clip_cache.remember(key, stored)
        return Example(path.name, Blob.of(stored)).landmarks

    def _videos(self, path: Path, spans: list[Span], whole: Span, reel: Reel) -> dict[Span, Blob]:
        """Never cached: a video of a person must be gone once its lexicon is deleted."""
        if reel.pictures:
            made = reel.encode(spans, self.loader.carry_on)
        elif spans == [whole]:
            made = [encode_instruction_video(path, self.loader.carry_on)]
        else:
            made = encode_spans(path, spans, self.loader.carry_on)
        return dict(zip(spans, map(Blob.of, made), strict=True))
