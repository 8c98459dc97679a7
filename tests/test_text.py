import ast
import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest

from tutor.catalogues import read_catalogue, shipped_paths
from tutor.errors import TutorError
from tutor.guide.instruction import instruction_for
from tutor.languages import catalogue_problems, languages_on_offer, remember_language, write_template
from tutor.lexicon.pack import read_lexicon
from tutor.text import (
    current_language,
    isolate_values,
    isolated,
    tr,
    trn,
    use_chosen_language,
    use_languages,
    without_isolates,
)
from tutor.video.reader import longer_than

ROOT = Path(__file__).parents[1]
SHIPPED = ["de", "es", "fr", "pt"]
POLISH = """# A synthetic catalogue, under a language with three plural forms.
msgid "does not exist"
msgstr "Zór"

msgid "is longer than {count} minute"
msgid_plural "is longer than {count} minutes"
msgstr[0] "ONE"
msgstr[1] "FEW {count}"
msgstr[2] "MANY {count}"
"""


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("SIGN_TUTOR_DATA", str(tmp_path))
    monkeypatch.delenv("SIGN_TUTOR_LANGUAGE")
    return tmp_path


@pytest.fixture(scope="module")
def strings():
    """From the syntax tree, which also has those within an f-string."""
    found = set()
    for _, name, call in calls():
        literals = [own.value for own in call.args[: 1 + (name == "trn")] if isinstance(own, ast.Constant)]
        if name in ("tr", "trn", "mark") and literals and isinstance(literals[0], str):
            found.add(tuple(literals) if name == "trn" else literals[0])
    return found - {""}


def calls():
    for path in (*ROOT.glob("tutor/**/*.py"), *ROOT.glob("ui/**/*.py")):
        for call in (node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)):
            yield path, getattr(call.func, "id", getattr(call.func, "attr", "")), call


@pytest.mark.parametrize("language", SHIPPED)
def test_each_catalogue_has_every_string_with_its_placeholders(language, strings):
    catalogue = read_catalogue(shipped_paths()[language], language)
    assert (catalogue.bad_line, list(catalogue.mismatched)) == (None, [])
    assert strings - set(catalogue.entries) == set(), "These need translating. See docs/translating.md."
    assert set(catalogue.entries) - strings == set(), "These are no longer used."
    assert all(all(forms) for forms in catalogue.entries.values())


def test_no_widget_or_error_is_given_words_that_are_not_in_the_catalogue():
    takers = {"Text", "Line", "Tag", "Button", "Tick", "Radio", "Toggle", "Menu", "TextField", "setText", "set_label"}
    takers |= {"setAccessibleName", "setToolTip", "setWindowTitle", "say", "fail", "TutorError", "FileError"}
    bare = []
    for path, name, call in calls():
        for words in call.args[name == "FileError" :][: name in takers]:
            parts = [own.value for own in getattr(words, "values", [words]) if isinstance(own, ast.Constant)]
            bare += [f"{path.name}: {part}" for part in parts if any(map(str.isalpha, str(part)))]
    assert bare == []


@pytest.mark.parametrize("language", SHIPPED)
def test_instructions_are_whole_sentences_of_the_language(language):
    use_languages([language])
    for sign in read_lexicon().words.signs:
        instruction = instruction_for(sign, sign.examples[0], None)
        assert not ({"your", "hand", "the"} & set(instruction.split()) or set("{}|") & set(instruction)), instruction


def test_cases_dates_and_numbers_follow_the_language():
    day, water = date(2027, 3, 1), read_lexicon().meant("water")
    assert tr("{day}: {n:,} {x:.1f}", day=day, n=20000, x=0.5) == "2027-03-01: 20,000 0.5"
    use_languages(["de_AT.UTF-8"])
    assert instruction_for(water, water.examples[0], None).startswith("Mit deiner rechten Hand")
    use_languages(["de"])
    assert tr("{day}: {n:,} {x:.1f}", day=day, n=20000, x=0.5) == "01.03.2027: 20.000 0,5"
    assert tr("{name:2}", name="a|b") == "a|b"


@pytest.mark.parametrize("name", ["pl.po", "PL.PO", "pl.po.txt", "pl-PL.po"])
@pytest.mark.parametrize(
    ("encoding", "ending"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")]
)
def test_a_teachers_file_works_as_it_was_saved(data, monkeypatch, name, encoding, ending):
    (data / name).write_bytes(POLISH.replace("\n", ending).encode(encoding))
    monkeypatch.setenv("LANGUAGE", "pl_PL")
    use_chosen_language()
    assert [longer_than(60 * minutes) for minutes in (1, 3, 15)] == ["ONE", "FEW 3", "MANY 15"]
    with pytest.raises(TutorError, match=r"^absent\.signs: Zór$"):
        read_lexicon("absent.signs")
    assert (tr("Not translated"), tr(""), catalogue_problems()) == ("Not translated", "", [])
    assert any(own.startswith("Polski") for own in languages_on_offer().values())


def test_the_template_becomes_a_language_and_can_correct_a_shipped_one(data, strings):
    write_template(path := data / "de.po")
    assert path.read_text("utf-8").count("\nmsgid ") == len(strings) + 1
    path.write_text(path.read_text("utf-8").replace('"Save"\nmsgstr ""', '"Save"\nmsgstr "Sichern"'), "utf-8")
    use_languages(["de"])
    assert (tr("Save"), tr("Cancel")) == ("Sichern", "Abbrechen")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("pl.po", POLISH + '\nmsgid "Wrote {path}."\nmsgstr "{pad}"', "1 translation was left out"),
        ("pl.po", POLISH + '\nmsgid "Wrote {path}."\nmsgstr "{path:.1f}"', "1 translation was left out"),
        ("pl.po", POLISH + "\nstray words", "line 11"),
        ("pl.po", "", "holds no translations"),
        ("polish words.po", POLISH.partition("\n\n")[0], "does not name its language"),
    ],
)
def test_a_faulty_file_is_named_and_breaks_nothing(data, name, text, cause):
    (data / name).write_text(text, "utf-8")
    use_languages(["pl"])
    assert tr("Wrote {path}.", path="a") == "Wrote a."
    (problem,) = catalogue_problems()
    assert problem.startswith(name) and cause in problem


@pytest.mark.parametrize(("languages", "used"), [(["fi", "pt-PT"], "pt_PT"), (["en-GB", "de"], "en"), (["C"], "en")])
def test_the_first_language_that_is_there_is_used_and_english_always_is(languages, used):
    use_languages(languages)
    assert current_language() == used


def test_the_commands_use_the_chosen_language_before_the_systems(monkeypatch):
    def refusal():
        command = [sys.executable, "-m", "ui", "lexicon", "show", "absent.signs"]
        return subprocess.run(command, capture_output=True, encoding="utf-8", cwd=ROOT).stderr.strip()

    monkeypatch.setenv("LANGUAGE", "es")
    assert refusal() == "absent.signs: no existe"
    remember_language("en")
    assert refusal() == "absent.signs: does not exist"


def test_users_braces_are_harmless_and_only_the_window_isolates():
    assert tr("{a} {b:.1f} {c}", a="{b}", b=0.25) == "{b} 0.2 {c}"
    isolate_values()
    shown = trn("{count} take of {word}", "{count} takes of {word}", 2, word="ماء")
    assert (shown, without_isolates(shown)) == (f"2 takes of {isolated('ماء')}", "2 takes of ماء")
