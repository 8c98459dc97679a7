"""The protocols `amateurs`, `slips`, `phrases` and `corrections`, and the accuracy of the reader of descriptions."""

from collections import defaultdict
from pathlib import Path

import numpy as np

from research.amateurs import NO_SIGN, read_amateurs
from research.asl_lex import allowed_values, any_of, coded_clips, fitting_forms, read_codings
from research.datasets import read_wlasl
from research.evaluation.corrections import reported_classes, simulate, validation_classes
from research.evaluation.phrase_joins import joined
from research.evaluation.protocols import read_protocol
from research.evaluation.slips import slips_of
from research.starter.tables import held_out_signers, read_forms
from tutor.assessment.calibration import shipped_calibration
from tutor.assessment.describing import SURE, chances_of
from tutor.assessment.judge import Judge
from tutor.engines.embedding.encoder import shipped_encoder
from tutor.evaluation.episodes import Attempt, Episode
from tutor.evaluation.figures import Rate
from tutor.evaluation.run import judge_for
from tutor.lexicon.pack import read_lexicon
from tutor.model.feedback import Verdict
from tutor.model.letters import SPELT
from tutor.progress import Progress, counted

_JOINS_OF_EACH = 6
Rates = dict[str, dict[str, Rate]]
"""By row, then by column."""


def amateurs(data: Path, engine: str, progress: Progress) -> Rates:
    """Against the starter, and against one studio clip for each of its words that has clips."""
    starter = read_lexicon()
    one_each = Episode({gloss: [forms[0][0].example] for gloss, forms in read_forms(read_wlasl(data)).items()}, [])
    takes = read_amateurs(data)
    events: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for lexicon, judge in (("starter", Judge(starter, engine)), ("one example", judge_for(one_each, engine))):
        glosses = {NO_SIGN, *(sign.gloss for sign in judge.words.lexicon.signs)}
        for take in counted([take for take in takes if take.gloss in glosses], progress):
            row = events[f"{lexicon}, {'thresholds' if take.is_for_thresholds else 'held out'}"]
            feedback = judge.judge(take.landmarks, None if take.gloss == NO_SIGN else take.gloss)
            if take.gloss == NO_SIGN:
                row["no sign, given a word"].append(feedback.verdict in (Verdict.CORRECT, Verdict.CLOSE))
            else:
                top, own = ([c.gloss for c in tops] for tops in (feedback.top, feedback.engines.get("embedding", ())))
                row["correct"].append(feedback.verdict == Verdict.CORRECT)
                row["top-1"].append(take.gloss in top[:1])
                row["top-3"].append(take.gloss in top)
                row["top-1 of embedding"].append(take.gloss in own[:1])
    return rates_of(events)


def slips(data: Path, engine: str, progress: Progress) -> Rates:
    """Synthetic. Against the starter, and against one example of signs that no network has seen."""
    clips, codings, rng = read_wlasl(data), read_codings(data), np.random.default_rng(0)
    starter, signers = read_lexicon(), held_out_signers(clips)
    glosses = {sign.gloss for sign in starter.words.signs}
    held_out = [Attempt(c.gloss, c.example) for c in clips.values() if c.signer in signers and c.gloss in glosses]
    episode = read_protocol(data, "new-signs-1-example")[0]
    events: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for lexicon, judge, attempts in (
        ("starter", Judge(starter, engine), held_out),
        ("one example", judge_for(episode, engine), episode.judgeable),
    ):
        for attempt in counted(attempts, progress):
            clip, gloss = attempt.clip.landmarks, attempt.expected
            if (signing := (accepted := judge.judge(clip, gloss)).signing) and accepted.verdict == Verdict.CORRECT:
                for parameter, _, slip in slips_of(clip, any_of(fitting_forms(codings.get(gloss, []), signing)), rng):
                    feedback = judge.judge(slip, gloss)
                    for row in (events[f"{lexicon}: {parameter}"], events[f"{lexicon}: all"]):
                        row["correct"].append(feedback.verdict == Verdict.CORRECT)
                        if feedback.verdict in (Verdict.CLOSE, Verdict.WRONG):
                            row["named by the first hint"].append(feedback.hints[0].parameter == parameter)
    return dict(sorted(rates_of(events).items()))


def descriptions(data: Path, engine: str, progress: Progress) -> Rates:
    """From single clips of unseen signs. ASL-LEX is joined by name, so some labels are another form's."""
    signings, codings = coded_clips(data, [clip for clip in read_wlasl(data).values() if clip.split == "new-sign"])
    encoder, rates = shipped_encoder(), {}
    logits = encoder.read(encoder.encode(signings).whole)
    for part, chances in chances_of(logits, shipped_calibration().temperatures).items():
        allowed = allowed_values(codings, part)
        chances, allowed = (own[~allowed.all(axis=1)] for own in (chances, allowed))
        right, sure = allowed[np.arange(len(allowed)), chances.argmax(axis=1)], chances.max(axis=1) >= SURE
        columns = {"right": right, "sure": sure, "right when sure": right[sure]}
        columns["the commonest value"] = allowed[:, allowed.sum(axis=0).argmax()]
        rates[part.value] = {name: Rate.of(events.tolist()) for name, events in columns.items()}
    return rates


def phrases(data: Path, engine: str, progress: Progress) -> Rates:
    """Synthetic. The starter's phrases, joined from the held-out signers' clips, and spoilt in four ways."""
    clips, rng, judge = read_wlasl(data), np.random.default_rng(0), Judge(read_lexicon(), "embedding")
    signers, words, takes = held_out_signers(clips), judge.words.lexicon.by_id, defaultdict(list)
    for clip in clips.values():
        if clip.signer in signers and clip.gloss in words and clip.signing:
            takes[clip.gloss].append(clip)
    usable = [sign for sign in judge.lexicon.signs if sign.parts and set(sign.parts) - {SPELT} <= set(takes)]
    events: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for phrase in counted(usable * _JOINS_OF_EACH, progress):
        made = [takes[part][rng.integers(len(takes[part]))] for part in phrase.parts if part != SPELT]
        others = [own for own in takes.values() if own[0].family not in {clip.family for clip in made}]
        other, at, pair = others[rng.integers(len(others))][0], rng.integers(len(made)), rng.integers(len(made) - 1)
        attempts = {
            "": made,
            "instead": [*made[:at], other, *made[at + 1 :]],
            "missing": made[:at] + made[at + 1 :],
            "swapped": [*made[:pair], made[pair + 1], made[pair], *made[pair + 2 :]],
            "extra": [*made[:at], other, *made[at:]],
        }
        for fault, attempt in attempts.items():
            feedback = judge.judge(joined([clip.signing for clip in attempt if clip.signing], rng), phrase)
            row = events[f"one sign {fault}" if fault else f"right, {len(usable)} phrases"]
            row["correct"].append(feedback.verdict == Verdict.CORRECT)
            if fault:
                row["the fault is named"].append(f"part.{fault}" in {hint.message.code for hint in feedback.hints})
            else:
                alone = (judge.judge(clip.landmarks, clip.gloss).verdict for clip in made)
                row["all its clips are correct alone"].append(set(alone) == {Verdict.CORRECT})
    return rates_of(events)


def corrections(data: Path, engine: str, progress: Progress) -> Rates:
    """Simulated. The row `validation` is the one on which a design may be chosen."""
    return rates_of(simulate([*validation_classes(data), *reported_classes(data)], progress))


OF_LEARNERS = {
    "corrections": corrections,
    "amateurs": amateurs,
    "slips": slips,
    "descriptions": descriptions,
    "phrases": phrases,
}


def rates_of(events: dict[str, dict[str, list[bool]]]) -> Rates:
    return {row: {column: Rate.of(own) for column, own in columns.items()} for row, columns in events.items()}
