from collections import Counter

import pytest

from research.datasets import read_rows
from research.starter.tables import HEADS, held_out_signers, read_forms, read_words, write_forms
from tutor.errors import FileError


def test_the_words_come_in_lessons_of_a_sitting():
    words = read_words()
    assert 240 <= len(words) <= 260
    assert all(8 <= size <= 12 for size in Counter(words.values()).values())
    assert all(gloss == gloss.lower() for gloss in words)
    assert words["hello"] == words["thank you"] == next(iter(words.values()))


def test_every_word_has_a_form_and_every_form_a_word(forms):
    assert list(forms) == list(read_words())


def test_no_clip_serves_two_forms(forms):
    uses = Counter(clip.name for listed in forms.values() for form in listed for clip in form)
    assert [name for name, count in uses.items() if count > 1] == []


def test_no_held_out_signers_head_was_measured(clips):
    assert len(held_out_signers(clips)) == 11
    assert not held_out_signers(clips) & {row["signer"] for row in read_rows(HEADS)}


def test_a_table_of_forms_reads_back(clips, forms, tmp_path):
    write_forms(forms, tmp_path / "forms.csv")
    assert read_forms(clips, tmp_path / "forms.csv") == forms


@pytest.mark.parametrize("fault", ["held out", "at least three", "one clip each", "not a clip of"])
def test_a_form_that_may_not_ship_is_refused(clips, forms, tmp_path, fault):
    good = forms["drink"][0][:3]
    held_out = next(clip for clip in clips.values() if clip.gloss == "drink" and clip.split == "new-signer")
    faulty = {
        "held out": [*good, held_out],
        "at least three": good[:2],
        "one clip each": [*good, good[0]],
        "not a clip of": [*good, forms["hello"][0][0]],
    }
    write_forms({"drink": [faulty[fault]]}, tmp_path / "forms.csv")
    with pytest.raises(FileError, match=fault):
        read_forms(clips, tmp_path / "forms.csv")
