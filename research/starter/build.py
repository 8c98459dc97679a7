"""Builds the starter lexicon from its tables."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import compress
from pathlib import Path

import numpy as np

from research.datasets import Clip, read_wlasl
from research.letters.stills import read_stills
from research.letters.templates import letter_signs
from research.starter.descriptions import checked_parts
from research.starter.filming import Shown, Tracking
from research.starter.phrases import with_phrases
from research.starter.sources import WLASL, credit_for
from research.starter.tables import FORMS, Entry, Word, is_clip_of, read_entries, read_words, source_clips
from research.starter.template import as_landmarks, average
from tutor.assessment.judge import Judge
from tutor.engines.embedding.encoder import shipped_encoder
from tutor.engines.engine import MEMBERS
from tutor.engines.fitting import with_fitted
from tutor.engines.graph.encoder import GraphEncoder
from tutor.engines.handshape.network import shipped_network
from tutor.engines.mhi.engine import MhiEngine
from tutor.engines.weights import shipped_model
from tutor.errors import FileError
from tutor.guide.acting import act
from tutor.lexicon.pack import write_lexicon
from tutor.model.geometry import unit
from tutor.model.landmarks import Landmarks
from tutor.model.lexicon import STARTER_ID, Example, Lexicon, Sign
from tutor.model.notation import parse
from tutor.model.signing import Signing
from tutor.progress import Progress, counted, no_progress
from tutor.signing.extract import extract_signing

_OF_THIS_FORM = 0.4
NAME = "Everyday ASL"
CREDIT = (
    "Fitted on WLASL (Li, Rodriguez, Yu and Li, WACV 2020; academic, non-commercial use), through "
    "ethanfarah/live-fingering. Descriptions are model-labelled, after ASL-LEX 2.0 (Sehyr, Caselli, "
    "Cohen-Goldberg and Emmorey, 2021; CC BY-NC 4.0)."
)


def build_starter(
    data: Path, output: Path, progress: Progress = no_progress, engines: Iterable[str] = MEMBERS
) -> Lexicon:
    """Average every form, fit the engines and write the lexicon. `progress` starts again for each engine."""
    words, entries = read_words(), read_entries(read_wlasl(data))
    letters = {sign.gloss: sign for sign in letter_signs(words, entries, read_stills(data), shipped_network())}
    others = {gloss: word for gloss, word in words.items() if gloss not in letters}
    lexicon = starter_lexicon(others, [e for e in entries if e.gloss in others], source_clips(data), progress)
    signs = letters | {sign.gloss: sign for sign in _described(lexicon).signs}
    lexicon = with_fitted(replace(lexicon, signs=with_phrases([signs[gloss] for gloss in words])), engines, progress)
    write_lexicon(lexicon, output)
    return lexicon


def starter_lexicon(
    words: Mapping[str, Word], entries: Sequence[Entry], takes: Sequence[Clip] = (), progress: Progress = no_progress
) -> Lexicon:
    """A sign for each word, with an example for each form. `takes` show how signers vary around it."""
    forms = defaultdict(list)
    for entry, landmarks in zip(entries, _movements(entries, progress), strict=True):
        forms[entry.gloss].append((entry, landmarks))
    signs = []
    for gloss, word in counted(words.items(), progress):
        if not forms[gloss]:
            raise FileError(FORMS, f'has no form of "{gloss}"')
        signings = [clip.signing for clip in takes if is_clip_of(clip, gloss, word) and clip.signing]
        examples = tuple(_examples(forms[gloss], signings))
        signs.append(Sign(gloss, examples, lesson=word.lesson, id=gloss, also=word.also))
    return Lexicon(NAME, tuple(signs), CREDIT, STARTER_ID)


def _movements(entries: Sequence[Entry], progress: Progress) -> list[Landmarks]:
    """Each form's template or, where it has no clips, the figure's own movement."""
    templates = [average(entry.clips) if entry.clips else None for entry in counted(entries, progress)]
    pairs = list(zip(entries, templates, strict=True))
    if all(templates):
        return [as_landmarks(template) for template in templates if template]
    tracking = Tracking(Shown(e.gloss, act(parse(e.notation), t, set()), t) for e, t in pairs if t and e.notation)
    return [as_landmarks(t) if t else tracking.film(e.gloss, act(parse(e.notation), None, set())) for e, t in pairs]


def _described(lexicon: Lexicon) -> Lexicon:
    forms, signs = Judge(with_fitted(lexicon, ["embedding"]), "embedding").words.grader.forms, []
    for index, sign in enumerate(lexicon.signs):
        parts = [checked_parts(e.notation, forms.of(index, place)) for place, e in enumerate(sign.examples)]
        examples = (replace(example, described=own) for example, own in zip(sign.examples, parts, strict=True))
        signs.append(replace(sign, examples=tuple(examples)))
    return replace(lexicon, signs=tuple(signs))


def _examples(forms: Sequence[tuple[Entry, Landmarks]], takes: Sequence[Signing]) -> Iterable[Example]:
    """A template comes from the takes that agree closely. Recognition also learns from the looser ones."""
    encoder, graph, mhi = shipped_encoder(), GraphEncoder(shipped_model("graph")), MhiEngine(shipped_model("mhi"))
    signings = [*(extract_signing(landmarks) for _, landmarks in forms), *takes]
    vectors = encoder.encode(signings).whole
    for place, (entry, landmarks) in enumerate(forms):
        own = vectors @ vectors[place] > _OF_THIS_FORM
        own[: len(forms)] = np.arange(len(forms)) == place
        kindred = list(compress(signings, own))
        uses_both = [signing.other_hand_share > 0.5 for signing in kindred]
        if entry.source == WLASL and not entry.clips and uses_both[0] not in uses_both[1:]:
            raise FileError(FORMS, f'gives WLASL as the source of a form of "{entry.gloss}" that no clip shows')
        described = {
            encoder.version: vectors[own],
            graph.version: graph.encode(kindred).whole,
            mhi.version: np.stack(list(map(mhi.describe, kindred))),
        }
        centres = {version: unit(rows.sum(axis=0)).astype(np.float16) for version, rows in described.items()}
        example = Example.of(f"{entry.gloss}, form {place + 1}", landmarks, len(entry.clips) or 1, centres)
        credit = "" if entry.clips else credit_for(entry.source, has_takes=len(kindred) > 1)
        yield replace(example, notation=entry.notation, credit=credit)
