from dataclasses import replace

import cv2
import numpy as np
import pytest

from research.datasets import read_rows
from research.evaluation.protocols import starter_episode
from research.starter import build
from research.starter.aligned import Aligned
from research.starter.build import build_starter, starter_lexicon
from research.starter.checks import check_starter
from research.starter.strips import write_strips
from research.starter.tables import Entry, Word, read_entries, read_words
from research.starter.takes import Take, distance, sided_like
from research.starter.template import average
from research.validation import VALIDATION_SIGNERS
from tutor.engines.embedding.engine import EmbeddingEngine
from tutor.engines.fitting import with_fitted
from tutor.errors import FileError
from tutor.evaluation.figures import Figures
from tutor.evaluation.run import run_episodes
from tutor.lexicon.pack import read_lexicon
from tutor.model.geometry import length
from tutor.model.signing import DOMINANT
from tutor.progress import no_progress
from tutor.signing.extract import signing_of
from tutor.signing.stroke import as_taught, stroke_times


@pytest.fixture(scope="module")
def starter():
    return read_lexicon()


def templates(starter):
    return [sign for sign in starter.words.signs if sign.examples[0].takes > 1]


def test_it_holds_every_form_with_credit(starter, clips):
    assert {sign.id: Word(sign.lesson, sign.also) for sign in starter.signs if not sign.parts} == read_words()
    forms = [(sign, form) for sign in starter.words.signs for form in sign.examples]
    listed = [
        (entry.gloss, entry.notation, len(entry.clips) or 1) for entry in read_entries(clips) if len(entry.gloss) > 1
    ]
    assert [(sign.gloss, form.notation, form.takes) for sign, form in forms] == listed
    assert all(form.video is None and (form.takes >= 3 or "description" in form.credit) for _, form in forms)
    assert starter.id == "starter" and with_fitted(starter).fitted == starter.fitted
    assert all(words in starter.credit for words in ("WLASL", "non-commercial", "ASL-LEX", "CC BY-NC"))


def test_the_shipped_file_is_what_the_tables_build(starter, data, clips, tmp_path, monkeypatch):
    words = dict(list(read_words().items())[:44])
    monkeypatch.setattr(build, "with_phrases", tuple)
    monkeypatch.setattr(build, "read_words", lambda: words)
    monkeypatch.setattr(build, "read_entries", lambda _: [e for e in read_entries(clips) if e.gloss in words])
    build_starter(data, tmp_path / "starter.signs", engines=["embedding"])
    for ours, theirs in zip(read_lexicon(tmp_path / "starter.signs").signs, starter.signs, strict=False):
        built, stored = (signing_of(sign.examples[0]).sampled(8)[:, DOMINANT] for sign in (ours, theirs))
        # A form without clips is filmed through a regression on the others, and here those are few.
        assert np.nanmedian(length(built - stored)) < (0.01 if ours.examples[0].takes > 1 else 0.1), ours.gloss


def test_the_figure_is_correct_by_real_takes_and_its_geometry_is_sound(data):
    recognised, plain, sound, _ = check_starter(data, lambda stage: no_progress).values()
    assert recognised.total > 480 and recognised.passed >= 0.975 * recognised.total > plain.passed
    assert sound.total > 500 and sound.failed == []


def test_a_template_is_extracted_again_as_it_was_averaged(starter, forms):
    for sign in templates(starter)[::20]:
        template, extracted = average(forms[sign.gloss][0]), as_taught(signing_of(sign.examples[0]))
        assert stroke_times(extracted) == stroke_times(template)
        kept = template.hands[np.isin(template.times, extracted.times), DOMINANT]
        assert len(kept) >= len(template) - 3
        assert np.allclose(extracted.hands[:, DOMINANT], kept, atol=1e-3)


def test_no_template_is_one_clip_in_disguise(starter, forms):
    for sign in templates(starter)[::10]:
        template, takes = Take(signing_of(sign.examples[0])), Aligned.of(forms[sign.gloss][0]).takes
        distances = [distance(sided_like(take, template), template) for take in takes]
        assert min(distances) > 0.3 * np.median(distances), sign.gloss


def test_a_word_without_a_form_is_named():
    with pytest.raises(FileError, match="zebra"):
        starter_lexicon({"zebra": Word("Animals")}, [])


def test_signers_outside_the_templates_are_recognised(clips, forms):
    others = {
        gloss: [[clip for clip in listed[0] if clip.signer not in VALIDATION_SIGNERS]]
        for gloss, listed in list(forms.items())[::7]
    }
    others = {gloss: listed for gloss, listed in others.items() if len(listed[0]) >= 3}
    lexicon = starter_lexicon(dict.fromkeys(others, Word("")), [Entry(g, "", own[0]) for g, own in others.items()])
    figures = Figures.of(run_episodes([starter_episode(lexicon, clips, VALIDATION_SIGNERS)], "embedding"))
    attempts = sum(clip.signer in VALIDATION_SIGNERS and clip.gloss in others for clip in clips.values())
    assert figures.right_accepted.total == attempts > 20
    assert figures.rankings["embedding"].top1.percent > 75
    assert figures.right_accepted.percent > 60 and figures.others_accepted.percent < 4


def test_strips_come_shuffled_with_a_key_of_their_own(starter, tmp_path):
    words = ["hello", "water", "school", "twelve"]
    sheets = write_strips(starter, tmp_path, words)
    assert [len(cv2.imread(str(sheet))) // 290 for sheet in sheets] == [3, 1]
    assert sorted(row["gloss"] for row in read_rows(tmp_path / "key.csv")) == sorted(words)


def test_a_template_is_recognised_by_the_mean_of_real_takes(starter):
    signing = signing_of(starter.signs[0].examples[0])
    centre = signing.centres[EmbeddingEngine().encoder.version]
    with_centre, without = (
        EmbeddingEngine().fit([[s]])["forms"][0] for s in (signing, replace(signing, centres={"old": centre}))
    )
    assert with_centre @ centre == pytest.approx(1, abs=1e-3)
    assert 0.8 < without @ centre < 0.995
