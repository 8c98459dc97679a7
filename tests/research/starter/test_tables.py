import json
from collections import Counter

import pytest

from research.datasets import read_rows
from research.starter.checks import commonest_entries
from research.starter.readings import compare_readings
from research.starter.sources import DRAWN_LETTERS, OTHER_SOURCES, STILL_LETTERS, asl_lex_entries, is_as_coded
from research.starter.tables import HEADS, Entry, held_out_signers, read_entries, read_forms, read_words, write_entries
from tutor.errors import FileError
from tutor.files import FIRST_STARTER_LESSONS
from tutor.lexicon.pack import read_lexicon


def test_the_words_come_in_lessons_of_a_sitting():
    words = read_words()
    assert len(words) >= 500 and next(iter(words)) == "hello"
    assert all(5 <= size <= 10 for size in Counter(word.lesson for word in words.values()).values())
    spellings = [spelling for gloss, word in words.items() for spelling in (gloss, *word.also)]
    assert len(set(spellings)) == len(spellings)


def test_a_first_course_finds_its_words():
    needed = (
        "me you he she it we they my your his her our their who what where when why how which mom dad colour "
        "monday tuesday wednesday thursday friday saturday sunday"
    )
    starter = read_lexicon()
    found = [starter.signs[starter.index_of(word)].gloss for word in [*needed.split(), *map(str, range(21))]]
    assert len(set(found[-21:])) == 21


def test_the_released_words_keep_their_ids():
    released = [id_ for ids in json.loads(FIRST_STARTER_LESSONS.read_bytes()).values() for id_ in ids]
    assert len(released) == 248 and set(released) <= {sign.id for sign in read_lexicon().signs}


def test_every_word_has_a_notation_that_is_as_its_source_codes_it(data, clips):
    entries, coded = read_entries(clips), asl_lex_entries(data)
    taught = {entry.gloss: entry for entry in reversed(entries)}
    assert set(taught) == set(read_words()) and all(entry.notation for entry in taught.values())
    for entry in (entry for entry in entries if entry.source not in (STILL_LETTERS, DRAWN_LETTERS)):
        assert all(name in OTHER_SOURCES or is_as_coded(entry.notation, coded[name]) for name in entry.source.split())
    assert not is_as_coded(taught["mother"].notation, coded["water"])
    assert commonest_entries(data, entries).passed >= 85


def test_the_blind_reading_is_of_todays_notations_and_agrees_with_them():
    outcomes = compare_readings(read_lexicon())
    assert outcomes["all three"].passed >= 0.95 * outcomes["all three"].total
    assert outcomes["the first 100"].failed == []


def test_no_clip_serves_two_forms_of_a_word(forms):
    uses = Counter((gloss, clip.name) for gloss, listed in forms.items() for form in listed for clip in form)
    assert [name for name, count in uses.items() if count > 1] == []


def test_no_held_out_signers_head_was_measured(clips):
    assert len(held_out_signers(clips)) == 11
    assert not held_out_signers(clips) & {row["signer"] for row in read_rows(HEADS)}


def test_a_table_of_forms_reads_back(clips, forms, tmp_path):
    write_entries(read_entries(clips), tmp_path / "forms.csv")
    assert read_forms(clips, tmp_path / "forms.csv") == forms


@pytest.mark.parametrize("fault", ["held out", "at least three", "one clip each", "not a clip of", "its source"])
def test_a_form_that_may_not_ship_is_refused(clips, forms, tmp_path, fault):
    good = forms["drink"][0][:3]
    held_out = next(clip for clip in clips.values() if clip.gloss == "drink" and clip.split == "new-signer")
    faulty = {
        "held out": [*good, held_out],
        "at least three": good[:2],
        "one clip each": [*good, good[0]],
        "not a clip of": [*good, forms["hello"][0][0]],
        "its source": [],
    }
    write_entries([Entry("drink", "c i/u", faulty[fault])], tmp_path / "forms.csv")
    with pytest.raises(FileError, match=fault):
        read_forms(clips, tmp_path / "forms.csv")
