"""Rebuilds a draft's list of signs from its parts and its published copy."""

import io
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from tutor.editing.part_folder import PartFolder
from tutor.engines.weights import unpack_weights
from tutor.errors import FileError, TutorError
from tutor.lexicon.damage import named_parts
from tutor.lexicon.pack import read_whole_lexicon
from tutor.model.lexicon import Blob, Example, Lexicon, Sign
from tutor.text import tr
from tutor.video.reader import open_video

_SAME_SECONDS = 0.1


def salvage(parts: PartFolder, published: Path) -> tuple[Lexicon, list[Blob]]:
    """What the copy lists and the draft still holds, every other take as a sign to name, and videos to track again."""
    held, lexicon = parts.digests(), Lexicon(tr("Recovered signs"), ())
    with suppress(FileError):
        lexicon = read_whole_lexicon(published)
    listed = (replace(s, examples=tuple(t for t in s.examples if t.stored.digest in held)) for s in lexicon.signs)
    listed = (s if s.picture and s.picture.digest in held else replace(s, picture=None) for s in listed)
    signs = [sign for sign in listed if sign.examples or sign.parts]
    clips, videos, models = _sort_out(map(parts.blob, sorted(held - {p.blob.digest for p in named_parts(lexicon)})))
    taken = {sign.gloss for sign in signs}
    names = (name for number in count(1) if (name := tr("Recovered {number}", number=number)) not in taken)
    loose = dict(videos)
    for take, seconds in clips.items():
        # Only its length ties a video to its landmarks. Where that leaves a choice, tracking it again is certain.
        films = [video for video, length in videos.items() if abs(length - seconds) < _SAME_SECONDS]
        rivals = sum(abs(length - seconds) < 2 * _SAME_SECONDS for length in clips.values())
        if len(films) == rivals == 1:
            del loose[films[0]]
            take = replace(take, video=films[0])
        if take.video or len(films) < rivals:
            signs.append(Sign(name := next(names), (replace(take, name=name),), unnamed=True))
    return replace(lexicon, signs=tuple(signs), models={**lexicon.models, **models}, edited=True), list(loose)


def _sort_out(blobs: Iterable[Blob]) -> tuple[dict[Example, float], dict[Blob, float], dict[str, Blob]]:
    """Landmarks and videos with their seconds, and models by engine."""
    clips, videos, models = {}, {}, {}
    for blob in blobs:
        with suppress(TutorError):
            clip = Example("", blob).landmarks
            clips[Example("", blob, detail=clip.detail)] = float(clip.times[-1] - clip.times[0])
            continue
        with suppress(TutorError):
            models[unpack_weights(blob).notes["engine"]] = blob
            continue
        with suppress(TutorError), open_video(io.BytesIO(blob.read())) as video:
            times = [time for time, _ in video.pictures()]
            videos[blob] = times[-1] - times[0]
    return clips, videos, models
