"""Files of trained weights: plain arrays, and a few words on what they are for."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import safetensors.numpy

from tutor.errors import TutorError
from tutor.files import TRAINED, check_size, digest_of
from tutor.model.landmarks import Array
from tutor.model.lexicon import Blob
from tutor.text import tr

SUFFIX = ".safetensors"
LARGEST_MODEL = 1 << 30
_HEADER_START = 8


class Weights(NamedTuple):
    arrays: dict[str, Array]
    notes: dict[str, str]
    """`engine`, and whatever that engine must know to use the arrays."""


def pack_weights(engine: str, arrays: Mapping[str, Array], **notes: str) -> bytes:
    contiguous = {name: np.ascontiguousarray(array) for name, array in arrays.items()}
    return safetensors.numpy.save(contiguous, {"engine": engine, **notes})


def unpack_weights(model: Blob) -> Weights:
    data = model.read()
    try:
        arrays = safetensors.numpy.load(data)
        # The library gives the notes only of a file on disk.
        header = data[_HEADER_START : _HEADER_START + int.from_bytes(data[:_HEADER_START], "little")]
        notes = json.loads(header)["__metadata__"]
        return Weights(arrays, {"engine": notes["engine"], **notes})
    except (safetensors.SafetensorError, LookupError, TypeError, ValueError) as error:
        raise TutorError(tr("The model is damaged, or was not written by sign-tutor train.")) from error


def read_model(path: Path) -> Blob:
    """A model whose bytes stay on disk until they are asked for."""
    check_size(path, LARGEST_MODEL)
    return Blob(digest_of(path), path.read_bytes)


@cache
def shipped_model(engine: str) -> Blob:
    return read_model(TRAINED / f"{engine}{SUFFIX}")
