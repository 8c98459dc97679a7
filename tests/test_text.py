from pathlib import Path

import pytest
from babel.messages.catalog import Catalog
from babel.messages.frontend import CommandLineInterface
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from tutor.errors import TutorError
from tutor.lexicon.pack import read_lexicon
from tutor.text import isolate_values, isolated, tr, trn, use_languages, without_isolates
from tutor.video.reader import longer_than

MINUTES = "is longer than {count} minute", "is longer than {count} minutes"


@pytest.fixture
def translations(tmp_path):
    """A synthetic catalogue, under a language with three plural forms."""
    catalogue = Catalog("pl")
    catalogue.add("does not exist", "MISSING")
    catalogue.add(MINUTES, ("ONE {count}", "FEW {count}", "MANY {count}"))
    (folder := tmp_path / "pl" / "LC_MESSAGES").mkdir(parents=True)
    with (folder / "messages.mo").open("wb") as file:
        write_mo(file, catalogue)
    return tmp_path


def test_extraction_finds_the_strings_of_both_packages(tmp_path, monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[1])
    template = tmp_path / "messages.pot"
    CommandLineInterface().run(["pybabel", "-q", "extract", "-F", "pyproject.toml", "-o", str(template), "tutor", "ui"])
    with template.open("rb") as file:
        messages = [message for message in read_po(file) if message.id]
    assert {"does not exist", "a spreadsheet", MINUTES} <= {message.id for message in messages}
    assert {Path(path).parts[0] for message in messages for path, _ in message.locations} == {"tutor", "ui"}


def test_the_systems_language_words_errors_and_plurals(translations, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "pl_PL")
    use_languages(folder=translations)
    assert [longer_than(60 * minutes) for minutes in (1, 3, 15)] == ["ONE 1", "FEW 3", "MANY 15"]
    with pytest.raises(TutorError, match=r"^absent\.signs: MISSING$"):
        read_lexicon("absent.signs")
    assert (tr("Not translated"), tr("")) == ("Not translated", "")


@pytest.mark.parametrize(("languages", "shown"), [(["fi", "pl-PL"], "MISSING"), (["en-GB", "pl"], "does not exist")])
def test_the_first_language_that_is_there_is_used_and_english_always_is(translations, languages, shown):
    use_languages(languages, translations)
    assert tr("does not exist") == shown


def test_users_braces_are_harmless_and_only_the_window_isolates():
    assert tr("{a} {b:.1f} {c}", a="{b}", b=0.25) == "{b} 0.2 {c}"
    isolate_values()
    shown = trn("{count} take of {word}", "{count} takes of {word}", 2, word="ماء")
    assert (shown, without_isolates(shown)) == (f"2 takes of {isolated('ماء')}", "2 takes of ماء")
