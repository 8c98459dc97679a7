"""The protocol `corrections`: a simulated teacher accepts refused attempts, and other people's are judged again."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from research.amateurs import read_amateurs
from research.datasets import Clip, by_sign, read_clips, train_split
from research.validation import is_validation_sign
from tutor.assessment.word_judge import WordJudge
from tutor.evaluation.episodes import shows_a_sign
from tutor.lexicon.pack import read_lexicon
from tutor.model.feedback import Verdict
from tutor.model.lexicon import Example, Lexicon, Sign
from tutor.progress import Progress, counted

CORRECTIONS = 3
_REFUSALS = (Verdict.CLOSE, Verdict.WRONG)
_OTHER_SIGNS_OFFERED, _LSA64_TEACHERS, _FEWEST_SIGNERS = 24, 3, 6


class Try(NamedTuple):
    gloss: str
    person: str
    clip: Example


class Class(NamedTuple):
    lexicon: Lexicon
    tries: Sequence[Try]


Events = dict[str, dict[str, list[bool]]]


def reported_classes(data: Path) -> Iterator[tuple[str, Class]]:
    """Amateurs before the starter, where a collection stands for a person, and LSA64 with one signer's first takes."""
    starter = read_lexicon().words
    glosses = {sign.gloss for sign in starter.signs}
    takes = [take for take in read_amateurs(data) if take.gloss in glosses]
    people = [take.collection.partition("/")[0] + "*" * take.is_for_thresholds for take in takes]
    tries = [Try(take.gloss, who, Example.of("", take.landmarks)) for take, who in zip(takes, people, strict=True)]
    yield "amateurs", Class(starter, tries)
    clips = list(read_clips(data / "lsa64-hands").values())
    for teacher in sorted({clip.signer for clip in clips})[:_LSA64_TEACHERS]:
        yield (
            "lsa64-hands",
            _taught_by([[c for c in own if c.signer == teacher] + own for own in by_sign(clips).values()]),
        )


def validation_classes(data: Path) -> Iterator[tuple[str, Class]]:
    """Signs that no network has seen, on which the design may be chosen."""
    signs = by_sign(clip for clip in train_split(data) if is_validation_sign(clip) and clip.signing).values()
    usable = list(
        {own[0].family: own for own in signs if len({clip.signer for clip in own}) >= _FEWEST_SIGNERS}.values()
    )
    for first in range(3):
        yield "validation", _taught_by([own[first:] + own[:first] for own in usable])


def simulate(classes: Sequence[tuple[str, Class]], progress: Progress) -> Events:
    """Each person is judged with the corrections that other people's refused attempts gave.

    Someone whose name ends in * only gives corrections. The teacher is never wrong, and takes attempts as they come.
    """
    events: Events = defaultdict(lambda: defaultdict(list))
    rng = np.random.default_rng(0)
    for name, (lexicon, tries) in counted(classes, progress):
        judge, tries = WordJudge(lexicon, "embedding"), [own for own in tries if shows_a_sign(own.clip)]
        verdicts = {own: judge.judge(own.clip.landmarks, own.gloss).verdict for own in tries}
        for gloss, person in dict.fromkeys((own.gloss, own.person) for own in tries if not own.person.endswith("*")):
            refused = [t for t in tries if t.gloss == gloss and t.person != person and verdicts[t] in _REFUSALS]
            if _correct(judge, gloss, [refused[place] for place in rng.permutation(len(refused))], events[name]):
                for own in (own for own in tries if (own.gloss, own.person) == (gloss, person)):
                    events[name]["refused before"].append(verdicts[own] in _REFUSALS)
                    events[name]["refused after"].append(judge.judge(own.clip.landmarks, gloss).verdict in _REFUSALS)
                others = [own for own in tries if own.gloss != gloss and not own.person.endswith("*")]
                offered = [
                    others[place].clip.landmarks for place in rng.permutation(len(others))[:_OTHER_SIGNS_OFFERED]
                ]
                for when in ("after", "before"):
                    passed = (judge.judge(clip, gloss).verdict == Verdict.CORRECT for clip in offered)
                    events[name][f"other signs correct {when}"] += passed
                    judge.accepted = {}
    return events


def _correct(judge: WordJudge, gloss: str, refused: Sequence[Try], events: dict[str, list[bool]]) -> bool:
    """Accept attempts until there are enough, and tell whether there were."""
    sign, judge.accepted = judge.lexicon.meant(gloss), {}
    forms: tuple[Example, ...] = ()
    for own in refused if len(refused) >= CORRECTIONS else ():
        events["forms refused for a rival"].append(bool(rival := judge.rival_of(own.clip, gloss)))
        if not rival:
            judge.accepted = {sign.id: (forms := (*forms, own.clip))}
        if len(forms) == CORRECTIONS:
            return True
    return False


def _taught_by(signs: Sequence[Sequence[Clip]]) -> Class:
    """The first clip of each sign is the teacher's."""
    lexicon = Lexicon("simulated", tuple(Sign(own[0].gloss, (own[0].example,)) for own in signs))
    return Class(
        lexicon, [Try(c.gloss, c.signer, c.example) for own in signs for c in own if c.signer != own[0].signer]
    )
