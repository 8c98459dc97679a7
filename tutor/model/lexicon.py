"""A lexicon and its signs. Large parts stay in their file until they are asked for."""

import hashlib
import re
import unicodedata
import uuid
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import safetensors.numpy

from tutor.errors import TutorError
from tutor.model.description import Parts
from tutor.model.landmarks import BODY_POINTS, FACE_POINTS, HAND_POINTS, Array, Detail, Landmarks
from tutor.model.letters import SPELT, is_letter, looks_like_an_alphabet, spell
from tutor.model.signing import Signing
from tutor.text import one_of, tr

MOST_SIGNS = 20_000
STARTER_ID = "starter"
_CENTRE = "centre."
_PUNCTUATION = "?!.¿¡… "
LONGEST_NAME, MOST_OTHER_WORDS, LONGEST_PHRASE = 500, 50, 12


class Strictness(StrEnum):
    GENTLE = "gentle"
    STANDARD = "standard"
    STRICT = "strict"


class Mark(StrEnum):
    """What a sign needs beside the hands."""

    SHAKE = "shake"
    NOD = "nod"
    BROWS = "brows"


class Question(StrEnum):
    """What a phrase asks, which the figure's eyebrows show."""

    NONE = ""
    YES_OR_NO = "yes-no"
    """They are raised."""
    OPEN = "open"
    """They are lowered."""


def new_id() -> str:
    return uuid.uuid4().hex


@dataclass(frozen=True)
class Blob:
    """Bytes that are named by their SHA-256 and read on demand."""

    digest: str
    read: Callable[[], bytes] = field(compare=False, repr=False)

    @classmethod
    def of(cls, data: bytes) -> Self:
        return cls(hashlib.sha256(data).hexdigest(), lambda: data)


@dataclass(frozen=True)
class Example:
    """One accepted way to make a sign."""

    name: str
    """Where it came from, such as a file's name."""
    stored: Blob
    takes: int = 1
    """How many signers' takes it averages. Above one, it is a computed template."""
    video: Blob | None = None
    """MP4, on the same clock as the landmarks."""
    variant: str = ""
    """The teacher's name for this form, where a word has several."""
    credit: str = ""
    source: str = ""
    """Identifies the clip that it was cut from, so that importing it again adds nothing."""
    detail: Detail = Detail.JOINTS
    """That of its landmarks, known without reading them."""
    described: Parts = ()
    """The parts of its description that a teacher or a dictionary gave. The others are read from the takes."""
    notation: str = ""
    """Its description in full, which the figure acts out. See `model.notation`."""
    extracted: list[Signing] = field(default_factory=list, init=False, compare=False, repr=False)
    """Where `signing_of` keeps its result."""

    @classmethod
    def of(
        cls, name: str, landmarks: Landmarks, takes: int = 1, centres: Mapping[str, Array] = {}, *, face: bool = False
    ) -> Self:
        """The face is several times the size of the rest, so it is kept only where asked for."""
        arrays = {
            "times": landmarks.times.astype(np.float64),
            "hands": landmarks.hands.astype(np.float32),
            "body": landmarks.body.astype(np.float32),
            "frame_wh": np.array(landmarks.frame_wh, dtype=np.int64),
        }
        arrays |= {_CENTRE + version: centre for version, centre in centres.items()}
        if landmarks.brightness is not None:
            arrays["brightness"] = np.array([landmarks.brightness])
        if landmarks.detail != Detail.JOINTS:
            arrays["detail"] = np.array([landmarks.detail], dtype=np.int64)
        if face and landmarks.face is not None:
            arrays["face"] = landmarks.face.astype(np.float16)
        stored = Blob.of(safetensors.numpy.save({key: np.ascontiguousarray(array) for key, array in arrays.items()}))
        return cls(name, stored, takes, detail=landmarks.detail)

    @property
    def is_computed(self) -> bool:
        """Whether it is an average or the figure's own movement, and no one's take."""
        return self.takes > 1 or bool(self.notation)

    @property
    def landmarks(self) -> Landmarks:
        try:
            arrays = safetensors.numpy.load(self.stored.read())
            times = arrays["times"].astype(np.float64).reshape(-1)
            width, height = (int(side) for side in arrays["frame_wh"])
            if not (len(times) and np.isfinite(times).all() and (np.diff(times) > 0).all() and min(width, height) > 0):
                raise ValueError("no frames in order")
            hands = arrays["hands"].astype(np.float32).reshape(len(times), 2, HAND_POINTS, 3)
            body = arrays["body"].astype(np.float32).reshape(len(times), BODY_POINTS, 3)
            brightness = float(arrays["brightness"].item()) if "brightness" in arrays else None
            detail = Detail(arrays["detail"].item()) if "detail" in arrays else Detail.JOINTS
            face = arrays["face"].astype(np.float32).reshape(len(times), FACE_POINTS, 3) if "face" in arrays else None
        except (safetensors.SafetensorError, KeyError, TypeError, ValueError, OverflowError) as error:
            raise TutorError(tr('The lexicon\'s landmarks for "{name}" are damaged.', name=self.name)) from error
        return Landmarks(times, hands, body, (width, height), face, brightness, detail)

    @property
    def centres(self) -> dict[str, Array]:
        """A template's `Signing.centres`."""
        arrays = safetensors.numpy.load(self.stored.read()) if self.is_computed else {}
        return {name.removeprefix(_CENTRE): array for name, array in arrays.items() if name.startswith(_CENTRE)}


@dataclass(frozen=True)
class Sign:
    """A word, letter or phrase."""

    gloss: str
    examples: tuple[Example, ...]
    """The first is the one that the instruction shows. Only a phrase can have none."""
    lesson: str = ""
    notes: str = ""
    id: str = field(default_factory=new_id)
    """Outlives a change of gloss, so that learners' history does."""
    approved: bool = False
    """Whether a teacher has approved its computed guide."""
    hidden: bool = False
    unnamed: bool = False
    """Cut from a recording, with only a placeholder for its gloss."""
    marks: frozenset[Mark] = frozenset()
    former_ids: tuple[str, ...] = ()
    """The ids of the signs that were joined to it, whose history is now its own."""
    also: tuple[str, ...] = ()
    """Other words for it."""
    parts: tuple[str, ...] = ()
    """A phrase's signs in order: each one's id, or a spelt word that starts with `SPELT`."""
    question: Question = Question.NONE
    picture: Blob | None = None
    """A JPEG of what it means."""

    @classmethod
    def spelling(cls, word: str) -> Self:
        """A spelt word, which no lexicon needs to hold."""
        gloss = SPELT + word.upper()
        return cls(gloss, (), id=gloss, parts=(gloss,))

    @property
    def spelt(self) -> str:
        """The word, where it is nothing but a spelt one."""
        return self.parts[0].removeprefix(SPELT) if len(self.parts) == 1 and self.parts[0].startswith(SPELT) else ""

    def with_name(self, name: str) -> Self:
        """With this name where the learner's own is spelt. Without one, that part is left out."""
        parts = (SPELT + name.upper() if part == SPELT else part for part in self.parts if name or part != SPELT)
        return replace(self, parts=tuple(parts)) if SPELT in self.parts else self

    @property
    def video(self) -> Blob | None:
        """The instruction. Without one, a figure is drawn from the first example."""
        return self.examples[0].video if self.examples else None

    @property
    def taught(self) -> bool:
        return not (self.hidden or self.unnamed)


@dataclass(frozen=True)
class Lexicon:
    name: str
    signs: tuple[Sign, ...]
    credit: str = ""
    id: str = field(default_factory=new_id)
    fitted: Mapping[str, Blob] = field(default_factory=dict, compare=False)
    """Engines' state by cache key. Only a cache: the examples are the source of truth."""
    strictness: Mapping[str, Strictness] = field(default_factory=dict)
    """By lesson, where it is not the standard."""
    accepted: frozenset[str] = frozenset()
    """The keys of the editor's warnings and questions that the teacher has put aside."""
    edited: bool = False
    """Whether it holds work done in the editor, which no folder of clips could bring back."""
    path: Path | None = field(default=None, compare=False)
    """The file that it was read from."""
    models: Mapping[str, Blob] = field(default_factory=dict)
    """Weights that the teacher trained, by engine. They take the place of the shipped ones."""
    imported: Mapping[str, str] = field(default_factory=dict)
    """What the editor's imports have brought, as digests, so that none is applied twice. See `editing.import_log`."""

    alphabets: Mapping[str, bool] = field(default_factory=dict)
    """By lesson, whether its signs are letters, where the teacher has said so. Elsewhere their names tell."""

    def as_taught(self) -> Self:
        """Without the signs that only the editor shows."""
        return replace(self, signs=tuple(sign for sign in self.signs if sign.taught)).without_gaps()

    def without_gaps(self) -> Self:
        """Without signs that have no take. A phrase that lacks one of its signs is only its film, if it has one."""
        rest = replace(self, signs=tuple(sign for sign in self.signs if sign.examples or sign.parts))
        signs = (sign if rest.has_parts_of(sign) else replace(sign, parts=()) for sign in rest.signs)
        return replace(self, signs=tuple(sign for sign in signs if sign.examples or sign.parts))

    @cached_property
    def letters(self) -> dict[str, Sign]:
        """By gloss."""
        letters: dict[str, Sign] = {}
        for lesson, signs in self.lessons.items():
            if self.alphabets.get(lesson, looks_like_an_alphabet([sign.gloss for sign in signs])):
                own = (sign for sign in signs if lesson in self.alphabets or is_letter(sign.gloss))
                letters |= {sign.gloss: sign for sign in own if not sign.parts}
        return letters

    @cached_property
    def words(self) -> "Lexicon":
        """What the engines are fitted on: all but the phrases and, unless there is nothing else, the letters."""
        words = tuple(sign for sign in self.signs if not (sign.parts or sign.gloss in self.letters))
        return self if len(words) == len(self.signs) else replace(self, signs=words or tuple(self.letters.values()))

    @cached_property
    def by_id(self) -> dict[str, Sign]:
        """Each sign by its id, and by the ids of the signs that were joined to it."""
        former = {id_: sign for sign in self.signs for id_ in sign.former_ids}
        return former | {sign.id: sign for sign in self.signs}

    @cached_property
    def by_gloss(self) -> dict[str, Sign]:
        return {sign.gloss: sign for sign in self.signs}

    def signs_in(self, phrase: Sign) -> list[Sign]:
        """Its signs and letters in order. Raises TutorError."""
        signs = []
        for part in phrase.parts:
            if (sign := self.by_id.get(part)) and not sign.parts:
                signs.append(sign)
            elif not part.startswith(SPELT):
                raise TutorError(tr('A sign of "{phrase}" is missing from the lexicon.', phrase=phrase.gloss))
            elif not self.letters and part != SPELT:
                raise TutorError(tr("This lexicon has no alphabet. In the editor, mark a lesson as the alphabet."))
            elif part != SPELT:
                signs += [self.letters[letter] for letter in spell(part.removeprefix(SPELT), self.letters)]
        return signs

    def glosses_in(self, phrase: Sign) -> list[str]:
        """Each part's, with a spelt word as one."""
        return [self.by_id[part].gloss if part in self.by_id else part for part in phrase.parts]

    def has_parts_of(self, sign: Sign) -> bool:
        with suppress(TutorError):
            return not sign.parts or bool(self.signs_in(sign))
        return False

    def strictness_of(self, sign: Sign) -> Strictness:
        return self.strictness.get(sign.lesson, Strictness.STANDARD)

    @cached_property
    def lessons(self) -> dict[str, list[Sign]]:
        """Signs by lesson, in the teacher's order. Signs without a lesson are under the empty name."""
        lessons: dict[str, list[Sign]] = {}
        for sign in self.signs:
            lessons.setdefault(sign.lesson, []).append(sign)
        return lessons

    @cached_property
    def examples_digest(self) -> str:
        """Changes whenever engines must be fitted again."""
        listing = [[(example.stored.digest, example.takes) for example in sign.examples] for sign in self.signs]
        return hashlib.sha256(repr(listing).encode()).hexdigest()

    def meant(self, text: str) -> Sign:
        """What a user expects by this text: a sign, a phrase, "fs-SAM", or a phrase with a name and then "fs-SAM"."""
        text = tidy_gloss(text)
        spelt = re.fullmatch(rf"(?:(.*) )??{SPELT}(.*)", text, re.IGNORECASE)
        if not spelt or text.casefold() in self._by_folded_gloss or text.casefold() in self._by_other_word:
            return self.signs[self.index_of(text)]
        phrase = self.signs[self.index_of(spelt[1])] if spelt[1] else None
        if phrase and SPELT not in phrase.parts:
            raise TutorError(tr('"{word}" is not in the lexicon.', word=text))
        sign = replace(phrase.with_name(spelt[2]), gloss=text) if phrase else Sign.spelling(spelt[2])
        if not (spelt[2] and self.signs_in(sign)):
            raise TutorError(tr('Put the word to spell after "{prefix}", as in "{prefix}SAM".', prefix=SPELT))
        return sign

    def index_of(self, word: str) -> int:
        """The sign that a user means by `word`: spelt so, or else in another case, or one of its other words."""
        word = tidy_gloss(word)
        matches = self._by_folded_gloss.get(word.casefold(), [])
        matches = [index for index in matches if tidy_gloss(self.signs[index].gloss) == word] or matches
        matches = matches or self._by_other_word.get(word.casefold(), [])
        if len(matches) == 1:
            return matches[0]
        near = get_close_matches(word.casefold(), self._by_folded_gloss)
        meant = matches or [index for folded in near for index in self._by_folded_gloss[folded]]
        spellings = [f'"{self.signs[index].gloss}"' for index in meant]
        suggestion = " " + tr("Did you mean {words}?", words=one_of(spellings)) if spellings else ""
        raise TutorError(tr('"{word}" is not in the lexicon.', word=word) + suggestion)

    @cached_property
    def _by_folded_gloss(self) -> dict[str, list[int]]:
        return _indices([sign.gloss] for sign in self.signs)

    @cached_property
    def _by_other_word(self) -> dict[str, list[int]]:
        """A phrase is found without its question mark too."""
        return _indices([*sign.also, *[sign.gloss.strip(_PUNCTUATION)] * bool(sign.parts)] for sign in self.signs)


def _indices(words: Iterable[Iterable[str]]) -> dict[str, list[int]]:
    indices: dict[str, list[int]] = {}
    for index, own in enumerate(words):
        for word in {tidy_gloss(word).casefold() for word in own}:
            indices.setdefault(word, []).append(index)
    return indices


def tidy_gloss(text: str) -> str:
    """One spelling for text that looks the same: macOS names files in decomposed Unicode, and spaces stray."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def without_controls(text: str) -> str:
    """Control characters become spaces. Exports leave them in names, and a terminal would obey them."""
    return tidy_gloss(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text))
