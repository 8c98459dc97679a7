"""A sign's picture, which prompts a child who does not read yet."""

import io
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path, PurePath

import numpy as np
from PIL import Image, ImageOps

from tutor.errors import FileError, reading
from tutor.files import check_size
from tutor.lexicon.folder import Take, word_of
from tutor.lexicon.names import without_number
from tutor.model.landmarks import Array
from tutor.model.lexicon import Blob, Lexicon, tidy_gloss
from tutor.text import tr

PICTURE_SUFFIXES = frozenset({".jpg", ".jpeg", ".png", ".webp", ".bmp"})
LARGEST_PICTURE, MOST_PIXELS = 50 << 20, 80_000_000
_FORMATS, _SIDE = ("JPEG", "PNG", "WEBP", "BMP"), 720


def is_picture(name: str) -> bool:
    return PurePath(name).suffix.lower() in PICTURE_SUFFIXES


def read_picture(path: Path) -> Blob:
    """As a small JPEG, without the place and time that a camera notes in it. Raises FileError."""
    check_size(path, LARGEST_PICTURE)
    with reading(path):
        data = path.read_bytes()
    _upright(data, path).save(stored := io.BytesIO(), "JPEG", quality=88)
    return Blob.of(stored.getvalue())


def rgb_of(picture: Blob, word: str) -> Array:
    """(height, width, 3). Raises FileError."""
    return np.ascontiguousarray(_upright(picture.read(), word))


def pictures_beside(takes: Iterable[Take], files: Iterable[Path]) -> dict[Take, Path]:
    """For each take, the picture with its name, or with its folder's name in that folder or beside it."""
    found = {(path.parent, tidy_gloss(path.stem).casefold()): path for path in files if is_picture(path.name)}
    pictures = {}
    for take in takes if found else ():
        folder, word = take.path.parent, word_of(take.name).casefold()
        places = [(folder, word), (folder, without_number(word))]
        if "/" in take.name and take.gloss.casefold() == tidy_gloss(folder.name).casefold():
            places += [(own, take.gloss.casefold()) for own in (folder, folder.parent)]
        if path := next(filter(None, map(found.get, places)), None):
            pictures[take] = path
    return pictures


def read_pictures(paths: Iterable[Path]) -> tuple[dict[Path, Blob], list[FileError]]:
    pictures, problems = {}, []
    for path in dict.fromkeys(paths):
        try:
            pictures[path] = read_picture(path)
        except FileError as error:
            problems.append(error)
    return pictures, problems


def with_pictures(lexicon: Lexicon, by_source: Mapping[str, Blob]) -> Lexicon:
    """Each sign with the picture of the first of its takes that has one, by `Example.source`."""
    signs = (
        replace(sign, picture=next(filter(None, (by_source.get(take.source) for take in sign.examples)), sign.picture))
        for sign in lexicon.signs
    )
    return replace(lexicon, signs=tuple(signs)) if by_source else lexicon


def _upright(data: bytes, name: Path | str) -> Image.Image:
    try:
        image = Image.open(io.BytesIO(data), formats=_FORMATS)
        if image.width * image.height > MOST_PIXELS:
            raise Image.DecompressionBombError
        image.draft("RGB", (_SIDE, _SIDE))
        coloured = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError as error:
        raise FileError(name, tr("has more than {most:,} pixels", most=MOST_PIXELS)) from error
    except (OSError, SyntaxError, ValueError) as error:
        raise FileError(name, tr("is not a picture that can be read. Save it as JPEG or PNG")) from error
    coloured.thumbnail((_SIDE, _SIDE))
    return Image.alpha_composite(Image.new("RGBA", coloured.size, "white"), coloured).convert("RGB")
