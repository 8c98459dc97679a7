"""Builds the starter lexicon from its tables."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import compress
from pathlib import Path

import numpy as np

from research.asl_lex import Coding, read_codings
from research.datasets import Clip, read_wlasl
from research.starter.descriptions import checked_parts
from research.starter.tables import FORMS, Form, read_forms, read_words, source_clips
from research.starter.template import as_landmarks, average
from tutor.assessment.judge import Judge
from tutor.engines.embedding.encoder import shipped_encoder
from tutor.engines.engine import MEMBERS
from tutor.engines.fitting import with_fitted
from tutor.engines.graph.encoder import GraphEncoder
from tutor.engines.mhi.engine import MhiEngine
from tutor.engines.weights import shipped_model
from tutor.errors import FileError
from tutor.lexicon.pack import write_lexicon
from tutor.model.geometry import unit
from tutor.model.lexicon import Example, Lexicon, Sign
from tutor.model.signing import Signing
from tutor.progress import Progress, no_progress
from tutor.signing.extract import extract_signing

_OF_THIS_FORM = 0.4
STARTER_ID = "starter"
NAME = "Everyday ASL"
CREDIT = (
    "Fitted on WLASL (Li, Rodriguez, Yu and Li, WACV 2020), whose authors ask for academic, non-commercial use. "
    "Hand landmarks from ethanfarah/live-fingering. Descriptions from ASL-LEX 2.0 (Sehyr, Caselli, "
    "Cohen-Goldberg and Emmorey, 2021; CC BY-NC 4.0)."
)


def build_starter(
    data: Path, output: Path, progress: Progress = no_progress, engines: Iterable[str] = MEMBERS
) -> Lexicon:
    """Average every form, fit the engines and write the lexicon. `progress` starts again for each engine."""
    lexicon = starter_lexicon(read_words(), read_forms(read_wlasl(data)), source_clips(data), progress)
    lexicon = with_fitted(_described(lexicon, read_codings(data)), engines, progress)
    write_lexicon(lexicon, output)
    return lexicon


def starter_lexicon(
    lessons: Mapping[str, str],
    forms: Mapping[str, Sequence[Form]],
    takes: Sequence[Clip] = (),
    progress: Progress = no_progress,
) -> Lexicon:
    """A sign for each gloss in `lessons`, with a template for each form. `takes` show how signers vary around it."""
    signs = []
    for gloss, lesson in lessons.items():
        if not forms.get(gloss):
            raise FileError(FORMS, f'has no form of "{gloss}"')
        signings = [clip.signing for clip in takes if clip.gloss == gloss and clip.signing]
        examples = tuple(
            _example(f"{gloss}, form {number}", form, signings) for number, form in enumerate(forms[gloss], 1)
        )
        signs.append(Sign(gloss, examples, lesson=lesson, id=gloss))
        progress(len(signs), len(lessons))
    return Lexicon(NAME, tuple(signs), CREDIT, STARTER_ID)


def _described(lexicon: Lexicon, codings: Mapping[str, list[Coding]]) -> Lexicon:
    forms, signs = Judge(with_fitted(lexicon, ["embedding"]), "embedding").grader.forms, []
    for index, sign in enumerate(lexicon.signs):
        own, examples = codings.get(sign.gloss, []), []
        for place, example in enumerate(sign.examples):
            form = forms.of(index, place)
            examples.append(replace(example, described=checked_parts(own, forms.chances(form.vector), form)))
        signs.append(replace(sign, examples=tuple(examples)))
    return replace(lexicon, signs=tuple(signs))


def _example(name: str, form: Form, takes: Sequence[Signing]) -> Example:
    """The guide comes from the takes that agree closely. Recognition also learns from the looser ones."""
    landmarks = as_landmarks(average(form))
    encoder, graph, mhi = shipped_encoder(), GraphEncoder(shipped_model("graph")), MhiEngine(shipped_model("mhi"))
    signings = [extract_signing(landmarks), *takes]
    vectors = encoder.encode(signings).whole
    own = vectors @ vectors[0] > _OF_THIS_FORM
    kindred = list(compress(signings, own))
    described = {
        encoder.version: vectors[own],
        graph.version: graph.encode(kindred).whole,
        mhi.version: np.stack(list(map(mhi.describe, kindred))),
    }
    centres = {version: unit(rows.sum(axis=0)).astype(np.float16) for version, rows in described.items()}
    return Example.of(name, landmarks, len(form), centres)
