"""Builds a lexicon from a folder of clips."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from tutor.engines.engine import Progress, Stages, unwatched
from tutor.engines.fitting import with_fitted
from tutor.errors import FileError
from tutor.lexicon.folder import Take, find_takes
from tutor.lexicon.lexicon import MOST_SIGNS, Blob, Example, Lexicon, Sign
from tutor.lexicon.pack import read_lexicon, write_lexicon
from tutor.signing.extract import NotSeenError, why_unseen
from tutor.tracking.clips import POSE_SUFFIX, load_clips
from tutor.tracking.landmarks import Landmarks
from tutor.tracking.trackers import DEFAULT_TRACKER
from tutor.video.encode import encode_instruction_video


@dataclass(frozen=True)
class Built:
    lexicon: Lexicon
    unused: tuple[FileError, ...]
    """Each clip that could not be used, and why."""


class NoUsableClipsError(FileError):
    def __init__(self, folder: Path, unused: Sequence[FileError]) -> None:
        super().__init__(folder, "\n".join(["none of its clips could be used", *map(str, unused)]))


def build_lexicon(
    folder: Path, output: Path, tracker: str = DEFAULT_TRACKER, stages: Stages = lambda stage: unwatched
) -> Built:
    """Track every clip, fit the engines and save. A bad clip is reported and the rest are used."""
    takes = find_takes(folder)
    if len({take.gloss for take in takes}) > MOST_SIGNS:
        raise FileError(folder, f"holds more than {MOST_SIGNS:,} signs")
    previous = _previous_lexicon(output)
    usable: dict[str, list[tuple[Take, Example]]] = {}
    unused = []
    for take, outcome in track_takes(takes, tracker, stages("Tracking")):
        if isinstance(outcome, FileError):
            unused.append(outcome)
        else:
            usable.setdefault(take.gloss, []).append((take, outcome))
    if not usable:
        raise NoUsableClipsError(folder, unused)
    signs = []
    storing = stages("Storing videos")
    for pairs in usable.values():
        signs.append(_sign_of(pairs))
        storing(len(signs), len(usable))
    lexicon = Lexicon(folder.resolve().name, tuple(signs))
    lexicon = with_fitted(_with_ids_of(previous, lexicon) if previous else lexicon, progress=stages("Fitting"))
    write_lexicon(lexicon, output)
    return Built(lexicon, tuple(unused))


def track_takes(
    takes: Sequence[Take], tracker: str, progress: Progress = unwatched
) -> Iterator[tuple[Take, Example | FileError]]:
    """Each take as an example that shows a sign, or why it does not."""
    with closing(load_clips([take.path for take in takes], tracker)) as clips:
        for done, (take, clip) in enumerate(zip(takes, clips, strict=True), 1):
            progress(done, len(takes))
            yield take, clip if isinstance(clip, FileError) else _example_of(take, clip)


def _example_of(take: Take, clip: Landmarks) -> Example | FileError:
    example = Example.of(take.path.name, clip)
    try:
        _ = example.signing
    except NotSeenError:
        return FileError(take.path, f"shows no sign ({why_unseen(clip).reason})")
    return example


def _sign_of(pairs: Iterable[tuple[Take, Example]]) -> Sign:
    """The instruction is the first video in which the hands were well seen."""
    ordered = sorted(pairs, key=lambda p: (p[0].path.suffix.lower() == POSE_SUFFIX, p[1].signing.seen_share < 0.8))
    first = ordered[0][0]
    video = None if first.path.suffix.lower() == POSE_SUFFIX else Blob.of(encode_instruction_video(first.path))
    return Sign(first.gloss, tuple(example for _, example in ordered), video, first.lesson)


def _previous_lexicon(output: Path) -> Lexicon | None:
    """The ids in the lexicon that is about to be replaced. Its file is let go, which Windows needs."""
    if output.is_dir():
        raise FileError(output, "is a folder. Name the file to write, such as words.signs")
    with suppress(FileError):
        lexicon = read_lexicon(output)
        signs = [
            replace(
                sign,
                video=None,
                examples=tuple(Example(e.name, Blob(e.stored.digest, bytes)) for e in sign.examples),
            )
            for sign in lexicon.signs
        ]
        return replace(lexicon, signs=tuple(signs), fitted={})
    if output.exists() and output.suffix.lower() != ".signs":
        raise FileError(output, "exists and is not a lexicon, so it was left alone. Name another file")
    return None


def _with_ids_of(previous: Lexicon, lexicon: Lexicon) -> Lexicon:
    """Keep ids through a rebuild, so that learners keep their history: by gloss, or by clip after a renaming."""
    glosses = {sign.gloss for sign in lexicon.signs}
    by_gloss = {sign.gloss: sign.id for sign in previous.signs}
    renamed = {sign.examples[0].stored.digest: sign.id for sign in previous.signs if sign.gloss not in glosses}
    signs = tuple(
        replace(sign, id=by_gloss.get(sign.gloss) or renamed.pop(sign.examples[0].stored.digest, sign.id))
        for sign in lexicon.signs
    )
    related = {sign.id for sign in signs} & set(by_gloss.values())
    return replace(lexicon, signs=signs, id=previous.id if related else lexicon.id)
