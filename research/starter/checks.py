"""Checks of the starter's figure: by recognisers that know only real takes, by geometry, and against ASL-LEX."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Self

from research.datasets import Clip, read_wlasl
from research.starter.filming import Shown, Tracking, film_plainly
from research.starter.sources import asl_lex_entries, is_as_coded
from research.starter.tables import Entry, read_entries, source_clips
from tutor.assessment.judge import Judge
from tutor.evaluation.episodes import Episode
from tutor.guide.clearing import GIVE, deepest_dent
from tutor.guide.hand import FINGER_WIDTH
from tutor.guide.performance import Performance
from tutor.guide.placing import contact_gap
from tutor.guide.showing import performance_of
from tutor.lexicon.pack import read_lexicon
from tutor.model.feedback import Verdict
from tutor.model.lexicon import Example, Lexicon
from tutor.progress import Stages, counted
from tutor.signing.extract import signing_of

_COMMONEST = 100


class Outcome(NamedTuple):
    total: int
    failed: list[str]

    @classmethod
    def of(cls, passes: Mapping[str, bool]) -> Self:
        return cls(len(passes), [name for name, passed in passes.items() if not passed])

    @property
    def passed(self) -> int:
        return self.total - len(self.failed)


def check_starter(data: Path, stages: Stages) -> dict[str, Outcome]:
    starter, entries = read_lexicon(), read_entries(read_wlasl(data))
    forms = [(sign, form) for sign in starter.signs for form in sign.examples if form.notation]
    acted = {form: performance_of(sign, form) for sign, form in counted(forms, stages("Acting"))}
    tracking = Tracking(
        Shown(s.gloss, acted[form], signing_of(form))
        for s, form in forms
        if form.takes > 1 and s.gloss not in starter.letters
    )
    judge = Judge(real_takes([e for e in entries if e.gloss not in starter.letters], source_clips(data)), "embedding")
    taught = {sign.gloss: acted[sign.examples[0]] for sign in starter.words.signs}
    filmed = {sign.gloss: taught[sign.gloss] for sign in counted(judge.lexicon.signs, stages("Judging"))}

    def recognised(as_tracked: bool) -> Outcome:
        clips = {word: tracking.film(word, own) if as_tracked else film_plainly(own) for word, own in filmed.items()}
        return Outcome.of({word: judge.judge(clip, word).verdict == Verdict.CORRECT for word, clip in clips.items()})

    return {
        "Correct by real takes": recognised(as_tracked=True),
        "The same, without a tracker's habits": recognised(as_tracked=False),
        "Sound geometry": Outcome.of({form.name: is_sound(performance) for form, performance in acted.items()}),
        f"ASL-LEX's {_COMMONEST} most frequent entries": commonest_entries(data, entries),
    }


def is_sound(performance: Performance) -> bool:
    """Whether every described contact is within a finger's width, and nothing is dented by more than skin gives."""
    limbs = performance.limbs
    gaps = [
        contact_gap(posture, limbs[hand].at(frame), limbs[1 - hand].at(frame))
        for hand, _, frame, posture in performance.contacts
        if posture
    ]
    return max(gaps, default=0) <= FINGER_WIDTH and max(deepest_dent(*limbs), deepest_dent(*limbs[::-1])) <= GIVE


def commonest_entries(data: Path, entries: Sequence[Entry]) -> Outcome:
    """Those that a form has as its source, and agrees with."""
    rows = list(asl_lex_entries(data).items())[:_COMMONEST]
    notations = [(name, entry.notation) for entry in entries for name in entry.source.split()]
    return Outcome.of({name: any(own == name and is_as_coded(n, row) for own, n in notations) for name, row in rows})


def real_takes(entries: Sequence[Entry], clips: Sequence[Clip]) -> Lexicon:
    """Each word's own clips or, where too few signers agree on its taught form, all that WLASL files under it."""
    references: dict[str, list[Example]] = {}
    for entry in entries:
        own = entry.clips
        if not own and entry.gloss not in references:
            own = [clip for clip in clips if entry.gloss in (clip.gloss, *clip.also_glossed)]
        references.setdefault(entry.gloss, []).extend(clip.example for clip in own)
    return Episode(references, []).lexicon
