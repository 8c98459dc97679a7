"""Trains the `mhi` engine's streams on a lexicon."""

from collections.abc import Collection

from tutor.engines.mhi.pictures import FACE_STREAMS, STREAMS
from tutor.engines.weights import pack_weights
from tutor.errors import TutorError, check_choice
from tutor.lexicon.faces import with_faces
from tutor.model.lexicon import Lexicon
from tutor.text import mark, tr
from tutor.training.job import Job
from tutor.training.mhi.separate import train_separately


def train(lexicon: Lexicon, job: Job) -> bytes:
    streams = chosen_streams(job, STREAMS)
    if FACE_STREAMS.keys() & streams:
        lexicon = with_faces(lexicon, job.stages(tr("Tracking faces")))
        for sign in lexicon.signs:
            if all(example.landmarks.face is None for example in sign.examples):
                others = ",".join(stream for stream in STREAMS if stream not in FACE_STREAMS)
                message = mark('"{word}" has no video to take a face from. Add: --streams {others}')
                raise TutorError(tr(message, word=sign.gloss, others=others))
    arrays = {name: array for stream in streams for name, array in train_separately(job, lexicon, stream).items()}
    return pack_weights("mhi", arrays, streams=" ".join(streams))


def chosen_streams(job: Job, offered: Collection[str]) -> tuple[str, ...]:
    for name in job.streams:
        check_choice(name, offered, mark("There is no stream called '{name}' for this data. Choose from: {names}."))
    return tuple(stream for stream in offered if stream in (job.streams or offered))
