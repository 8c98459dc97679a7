"""Adds imported clips to a draft's lexicon, leaving the teacher's earlier edits as they are."""

from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from tutor.editing import edits
from tutor.editing.import_log import Held, ImportLog
from tutor.errors import FileError, TutorError
from tutor.lexicon.build import best_first
from tutor.lexicon.folder import Take, folders_of, readable, word_of
from tutor.lexicon.intake import TrackedClip
from tutor.lexicon.merging import with_signs
from tutor.lexicon.pictures import pictures_beside, with_pictures
from tutor.model.lexicon import Blob, Lexicon, Sign
from tutor.text import tr


@dataclass(frozen=True)
class ImportedClip:
    take: Take
    """With its word and lesson."""
    tracked: TrackedClip
    signs: tuple[Sign, ...]
    """One for each sign in it."""
    origin: str
    """The folder or zip that it was found in. Empty for a clip that was chosen by itself."""
    listed_as: str = ""
    """The word that a list gives it."""
    in_doubt: bool = False
    """Whether its folder may be a lesson and not a word."""


def takes_from(take: Take, tracked: TrackedClip, log: ImportLog) -> Held:
    """What earlier imports made of a clip, under whichever of its names."""
    for word in _words_of(take):
        if held := log.takes(("clip", tracked.digest, word)) or log.holding(
            example.source for example in tracked.examples_as(word)
        ):
            return held
    return []


def was_imported(take: Take, tracked: TrackedClip, log: ImportLog) -> bool:
    return any(log.noted(("clip", tracked.digest, word)) is not None for word in _words_of(take))


def with_clips(lexicon: Lexicon, clips: list[ImportedClip]) -> tuple[Lexicon, list[ImportedClip]]:
    """The lexicon with the clips that are new or changed, and the clips left out because their takes were deleted."""
    log = ImportLog(lexicon)
    earlier = {clip.take: takes_from(clip.take, clip.tracked, log) for clip in clips}
    refilmed = {clip.take: [] if earlier[clip.take] else _refilmed(clip, log) for clip in clips}
    homes, lessons = _whereabouts(clips, {take: held or refilmed[take] for take, held in earlier.items()})
    signs: list[Sign] = []
    doubtful: dict[tuple[str, str], Sign] = {}
    deleted = []
    for clip in clips:
        take, held = clip.take, earlier[clip.take]
        key, examples = ("clip", clip.tracked.digest, take.gloss), [sign.examples[0] for sign in clip.signs]
        if clip.origin and not held and was_imported(take, clip.tracked, log):
            deleted.append(clip)
            continue
        # A clip that is chosen by itself brings back all its signs.
        is_new = not held or (not clip.origin and len(held) < len(examples))
        takes = [example for _, example in held] + examples * is_new
        log.note_takes(key, takes)
        if clip.origin:
            log.note_takes(_place_of(clip), takes)
            if log.changed((*key, "lesson"), take.lesson) and take.lesson:
                unmoved = {sign.id for sign, _ in held if log.was((*key, "lesson"), sign.lesson)}
                lexicon = edits.put_in_lesson(lexicon, unmoved, take.lesson) if unmoved else lexicon
        if not is_new:
            continue
        lesson = take.lesson if take.lesson in lexicon.lessons else lessons.get(take.lesson, take.lesson)
        home, first = homes.get((take.lesson, take.gloss)), clip.signs[0]
        if refilmed[take]:
            ((sign, old),) = refilmed[take]
            new = replace(examples[0], variant=old.variant, credit=old.credit)
            lexicon = edits.replace_take(lexicon, sign.id, old, [new])
        elif home and not first.unnamed:
            signs.append(replace(first, gloss=home.gloss, lesson=home.lesson))
        elif clip.in_doubt and not first.unnamed:
            sign = doubtful.get((take.lesson, take.gloss), Sign(take.gloss, (), lesson, unnamed=True))
            doubtful[take.lesson, take.gloss] = replace(sign, examples=(*sign.examples, *examples))
        else:
            signs += [replace(sign, lesson=lesson) for sign in clip.signs]
    return with_signs(replace(lexicon, imported=log.entries), [*best_first(signs), *doubtful.values()]), deleted


def with_new_pictures(
    lexicon: Lexicon, clips: list[ImportedClip], pictures: dict[Path, Blob], loose: list[Path]
) -> tuple[Lexicon, list[FileError]]:
    """The lexicon with the pictures that are new or changed, and the `loose` ones that belong to no word."""
    if not pictures:
        return lexicon, []
    log, by_source, unplaced = ImportLog(lexicon), {}, []
    beside = pictures_beside((clip.take for clip in clips), pictures)
    for clip in (clip for clip in clips if clip.take in beside):
        picture = pictures[beside[clip.take]]
        for _, take in takes_from(clip.take, clip.tracked, log):
            if log.changed(("picture", take.source), picture.digest) or not clip.origin:
                by_source[take.source] = picture
    lexicon = with_pictures(replace(lexicon, imported=log.entries), by_source)
    for path in (path for path in loose if path in pictures and path not in beside.values()):
        try:
            sign = lexicon.signs[lexicon.index_of(readable(path.stem))]
            lexicon = edits.update(lexicon, {sign.id}, picture=pictures[path])
        except TutorError:
            unplaced.append(FileError(path, tr("is a picture for no sign. Name it after the word, like water.jpg")))
    return lexicon, unplaced


def _whereabouts(
    clips: list[ImportedClip], held: dict[Take, Held]
) -> tuple[dict[tuple[str, str], Sign], dict[str, str]]:
    """The sign that has most of each word's earlier takes, and the lesson that has most of each lesson's."""
    signs: dict[tuple[str, str], list[Sign]] = {}
    lessons: dict[str, Counter[str]] = {}
    for take in (clip.take for clip in clips if clip.origin and len(clip.signs) == 1):
        for sign, _ in held[take]:
            signs.setdefault((take.lesson, take.gloss), []).append(sign)
            lessons.setdefault(take.lesson, Counter())[sign.lesson] += 1
    homes = {}
    for word, holders in signs.items():
        ((usual, _),) = Counter(sign.id for sign in holders).most_common(1)
        homes[word] = next(sign for sign in holders if sign.id == usual)
    return homes, {name: counts.most_common(1)[0][0] for name, counts in lessons.items() if name}


def _refilmed(clip: ImportedClip, log: ImportLog) -> Held:
    """The take that the same file gave before it changed. A camera uses its names again for other signs."""
    held = log.takes(_place_of(clip)) if clip.origin else []
    return held if len(held) == len(clip.signs) == 1 and (clip.listed_as or not clip.signs[0].unnamed) else []


def _place_of(clip: ImportedClip) -> tuple[str, ...]:
    return "file", readable(str(Path(clip.origin, clip.take.name).absolute())), clip.listed_as


def _words_of(take: Take) -> list[str]:
    """The words that a clip may have had: a folder read as a word before may be a lesson now, or the reverse."""
    own = word_of(take.name), *folders_of(take.name)[-1:]
    return list(dict.fromkeys((take.gloss, *own))) if take.gloss in own else [take.gloss]
