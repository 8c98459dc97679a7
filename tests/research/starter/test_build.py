from dataclasses import replace

import cv2
import numpy as np
import pytest

from research.evaluation.protocols import starter_episode
from research.starter.aligned import Aligned
from research.starter.build import build_starter, starter_lexicon
from research.starter.sheets import write_contact_sheets
from research.starter.tables import read_words
from research.starter.takes import Take, distance, sided_like
from research.starter.template import average
from research.validation import VALIDATION_SIGNERS
from tutor.engines.embedding.engine import EmbeddingEngine
from tutor.errors import FileError
from tutor.evaluation.figures import Figures
from tutor.evaluation.run import run_episodes
from tutor.guide.figure import stage_of
from tutor.guide.stroke import as_taught, stroke_times
from tutor.lexicon.pack import read_lexicon
from tutor.model.geometry import length
from tutor.model.signing import DOMINANT
from tutor.signing.extract import signing_of


@pytest.fixture(scope="module")
def starter(data, tmp_path_factory):
    """The whole starter, built afresh and read back from its file."""
    path = tmp_path_factory.mktemp("starter") / "starter.signs"
    build_starter(data, path, engines=["embedding"])
    return read_lexicon(path)


def test_it_holds_every_word_as_templates_with_credit(starter):
    assert {sign.id: sign.lesson for sign in starter.signs} == read_words()
    assert all(sign.video is None and example.takes >= 3 for sign in starter.signs for example in sign.examples)
    assert starter.id == "starter" and starter.fitted
    assert "WLASL" in starter.credit and "non-commercial" in starter.credit


def test_the_shipped_file_is_what_the_tables_build(starter):
    shipped = read_lexicon()
    assert [(s.id, s.lesson, len(s.examples)) for s in shipped.signs] == [
        (s.id, s.lesson, len(s.examples)) for s in starter.signs
    ]
    for ours, theirs in zip(starter.signs, shipped.signs, strict=True):
        built, stored = (signing_of(sign.examples[0]).sampled(8)[:, DOMINANT] for sign in (ours, theirs))
        assert np.nanmedian(length(built - stored)) < 0.01, ours.gloss


def test_a_template_is_extracted_again_as_it_was_averaged(starter, forms):
    for sign in starter.signs[::10]:
        template, extracted = average(forms[sign.gloss][0]), as_taught(signing_of(sign.examples[0]))
        assert stroke_times(extracted) == stroke_times(template)
        kept = template.hands[np.isin(template.times, extracted.times), DOMINANT]
        assert len(kept) >= len(template) - 3
        assert np.allclose(extracted.hands[:, DOMINANT], kept, atol=1e-3)


def test_no_template_is_one_clip_in_disguise(starter, forms):
    for sign in starter.signs[::5]:
        template, takes = Take(signing_of(sign.examples[0])), Aligned.of(forms[sign.gloss][0]).takes
        distances = [distance(sided_like(take, template), template) for take in takes]
        assert min(distances) > 0.3 * np.median(distances), sign.gloss


def test_every_guide_stays_in_the_picture(starter):
    origin, scale = stage_of(100, 100)
    for sign in starter.signs:
        pixels = signing_of(sign.examples[0]).hands[..., :2] * scale + origin
        assert np.nanmin(pixels) > 0 and np.nanmax(pixels[..., 0]) < 100, sign.gloss


def test_a_word_without_a_form_is_named():
    with pytest.raises(FileError, match="zebra"):
        starter_lexicon({"zebra": "Animals"}, {})


def test_signers_outside_the_templates_are_recognised(clips, forms):
    others = {
        gloss: [[clip for clip in listed[0] if clip.signer not in VALIDATION_SIGNERS]]
        for gloss, listed in list(forms.items())[::4]
    }
    others = {gloss: listed for gloss, listed in others.items() if len(listed[0]) >= 3}
    lexicon = starter_lexicon(dict.fromkeys(others, ""), others)
    figures = Figures.of(run_episodes([starter_episode(lexicon, clips, VALIDATION_SIGNERS)], "embedding"))
    attempts = sum(clip.signer in VALIDATION_SIGNERS and clip.gloss in others for clip in clips.values())
    assert figures.right_accepted.total == attempts > 20
    assert figures.rankings["embedding"].top1.percent > 75
    assert figures.right_accepted.percent > 60 and figures.others_accepted.percent < 4


def test_contact_sheets_hold_a_strip_for_every_form(forms, tmp_path):
    lexicon = starter_lexicon({"hello": "", "good": ""}, forms)
    (path,) = write_contact_sheets(lexicon, tmp_path)
    cells = [cell for row in np.split(cv2.imread(str(path)), 5) for cell in np.split(row, 2, axis=1)]
    assert [cell.any() for cell in cells] == [True] * 3 + [False] * 7


def test_a_template_is_recognised_by_the_mean_of_real_takes(starter):
    signing = signing_of(starter.signs[0].examples[0])
    centre = signing.centres[EmbeddingEngine().encoder.version]
    with_centre, without = (
        EmbeddingEngine().fit([[s]])["forms"][0] for s in (signing, replace(signing, centres={"old": centre}))
    )
    assert with_centre @ centre == pytest.approx(1, abs=1e-3)
    assert 0.8 < without @ centre < 0.995
