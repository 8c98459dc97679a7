"""Turns clips into examples: tracked, cut to their signs, and with small videos."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path

from tutor.cache import recall, remember
from tutor.errors import FileError
from tutor.files import digest_of
from tutor.lexicon.clip_key import clip_key
from tutor.lexicon.cutting import cut, different_signs, sign_spans
from tutor.lexicon.folder import Take
from tutor.model.landmarks import Landmarks
from tutor.model.lexicon import Blob, Example
from tutor.progress import Progress, no_progress
from tutor.signing.extract import extract_signing, find_signings, signing_of
from tutor.signing.unseen import NotSeenError, why_unseen
from tutor.text import tr, trn
from tutor.tracking.clips import POSE_SUFFIX, ClipLoader
from tutor.video.encode import Span, StoredFrames, encode_instruction_video, encode_spans
from tutor.video.reader import open_video


class Keep(Enum):
    """Which signs of a clip are wanted."""

    FULLEST = auto()
    DIFFERENT = auto()
    EVERY = auto()


@dataclass(frozen=True)
class TrackedClip:
    digest: str
    """That of the clip's file."""
    examples: dict[Span, Example]
    left_out: int
    """How many other signs it shows."""

    @property
    def first(self) -> Example:
        return next(iter(self.examples.values()))

    def examples_as(self, word: str) -> list[Example]:
        """The examples for a word. Two words may share one video, so the word is part of a take's `source`."""
        return [
            replace(example, source=Blob.of(f"{self.digest} {word} {span}".encode()).digest)
            for span, example in self.examples.items()
        ]

    def remarks(self, name: Path | str) -> list[FileError]:
        start, stop = next(iter(self.examples))
        cause = trn(
            "shows {count} sign, and only the one from {start:.1f} to {stop:.1f} s is used",
            "shows {count} different signs, and only the one from {start:.1f} to {stop:.1f} s is used",
            self.left_out + 1,
            start=start,
            stop=stop,
        )
        advice = tr("To keep them all, add it in the editor as “One video of several signs”")
        return [FileError(name, f"{cause}. {advice}")] if self.left_out else []


@dataclass(frozen=True)
class Recipe:
    tracker: str
    keeps: Callable[[Take, Landmarks], Keep] = lambda take, clip: Keep.FULLEST
    videos: bool = True
    cached: bool = True
    face: bool = False
    """Whether examples keep the face."""


def take_in(
    takes: Sequence[Take], recipe: Recipe, progress: Progress = no_progress
) -> Generator[tuple[Take, TrackedClip | FileError], None, None]:
    """Each take's examples, or why it has none, in order. An error raised by `progress` stops the work at once.

    Progress counts clips, or the seconds of a lone one.
    """
    intake, done = _Intake(recipe), 0

    def report() -> None:
        seconds = min(int(intake.loader.reached), intake.length), intake.length
        progress(*(seconds if len(takes) == 1 else (done, len(takes))))

    with closing(intake.loader.each(takes, intake.examples_of, report)) as outcomes:
        for done, outcome in enumerate(outcomes, 1):
            yield takes[done - 1], outcome
            progress(done, len(takes))


class _Intake:
    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        self.loader = ClipLoader(recipe.tracker, recipe.face)
        self.length = 1
        """Of the latest video, in seconds."""

    def examples_of(self, take: Take) -> TrackedClip:
        digest = digest_of(take.path)
        is_video = take.path.suffix.lower() != POSE_SUFFIX
        stored_frames = StoredFrames()
        clip = self._landmarks(take.path, digest, stored_frames) if is_video else self.loader.load(take.path)
        examples: dict[Span, Example] = {}
        with suppress(NotSeenError):
            keep, different = self._recipe.keeps(take, clip), different_signs(clip)
            wanted = {Keep.FULLEST: [extract_signing(clip)], Keep.DIFFERENT: different, Keep.EVERY: find_signings(clip)}
            for span in sign_spans(clip, wanted[keep]):
                with suppress(NotSeenError):
                    example = Example.of(take.name, cut(clip, span), face=self._recipe.face)
                    _ = signing_of(example)
                    examples[span] = example
        if not examples:
            raise FileError(take.path, tr("shows no sign ({reason})", reason=why_unseen(clip).reason))
        if is_video and self._recipe.videos:
            videos = self._videos(take.path, list(examples), (clip.times[0], clip.times[-1]), stored_frames)
            examples = {span: replace(example, video=videos[span]) for span, example in examples.items()}
        return TrackedClip(digest, examples, len(different) - 1 if keep == Keep.FULLEST else 0)

    def _landmarks(self, path: Path, digest: str, stored_frames: StoredFrames) -> Landmarks:
        recipe = self._recipe
        key = clip_key(digest, recipe.tracker, recipe.face)
        stored = recall(key)
        if stored is None:
            with open_video(path) as video:
                self.length = max(1, int(video.seconds))
            clip = self.loader.load(path, stored_frames.add) if recipe.videos else self.loader.load(path)
            stored = Example.of(path.name, clip, face=recipe.face).stored.read()
            if recipe.cached:
                remember(key, stored)
        return Example(path.name, Blob.of(stored)).landmarks

    def _videos(self, path: Path, spans: list[Span], whole: Span, stored_frames: StoredFrames) -> dict[Span, Blob]:
        """Each span's video. They are never cached: a video of a person must go when its lexicon is deleted."""
        if stored_frames.pictures:
            made = stored_frames.encode(spans, self.loader.carry_on)
        elif spans == [whole]:
            made = [encode_instruction_video(path, self.loader.carry_on)]
        else:
            made = encode_spans(path, spans, self.loader.carry_on)
        return dict(zip(spans, map(Blob.of, made), strict=True))
