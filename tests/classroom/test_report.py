import csv
import io
import re
from contextlib import closing
from dataclasses import replace
from datetime import date, timedelta
from html.parser import HTMLParser
from itertools import product

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from typer.testing import CliRunner

from tests.classroom.synthetic import NOON, called, practise
from tutor.classroom.pin import Pin
from tutor.classroom.report import Cells, CommonHint, Report, Score, class_report
from tutor.classroom.report_csv import write_csv
from tutor.classroom.report_page import write_page
from tutor.classroom.store import ClassStore
from tutor.cli.app import app
from tutor.learning.records import Ruling, Task
from tutor.model.feedback import Verdict
from tutor.model.message import Message

AWKWARD = st.text(list('=+-@ \t\r\n;,"<>&/ab'), min_size=1, max_size=8)


def report_naming(text):
    score = Score(1, 2)
    cells = Cells([text], [text], np.array([0]), np.array([[1, 2, 0, 0, 0, 0]]))
    return Report(None, {text: score}, {text: score}, cells, score, [CommonHint(Message.from_stored(text), 1, text)])


def test_figures_leave_out_what_was_not_seen_and_count_no_claim_or_copy_as_right(store):
    practise(store, "Ada", "book", "wrong", "close", hint_text="Higher.")
    practise(store, "Ada", "book", "not-seen", "correct", hint_text="Show your hands.")
    practise(store, "Sam", "book", "wrong", overridden=True, hint_text="Lower.")
    practise(store, "Sam", "yes", "wrong", hint_text="Higher.", time=NOON + timedelta(2))
    practise(store, "Sam", "drink", "not-seen")
    practise(store, "Ada", "book", "correct", "wrong", task=Task.COPY)
    store.enrol(["Émile"])
    report = class_report(store)
    assert list(report.pupils) == ["Ada", "Émile", "Sam"]
    assert report.cells == {
        ("Ada", "book"): Score(1, 3, 0, 1, 1, 2),
        ("Sam", "book"): Score(0, 1, 1),
        ("Sam", "yes"): Score(0, 1),
    }
    assert [sign for sign, _ in report.hardest] == ["book", "yes"]
    assert report.hints == [
        CommonHint(Message.from_stored("Higher."), 3, "book"),
        CommonHint(Message.from_stored("Lower."), 1, "book"),
    ]
    assert list(class_report(store, since=date(2027, 3, 3)).signs) == ["yes"]


def test_a_renamed_sign_is_one_column_and_another_language_is_not(store):
    practise(store, "Ada", "bok", "correct", sign_id="1")
    practise(store, "Ada", "book", "correct", sign_id="1", time=NOON + timedelta(1))
    practise(store, "Ada", "book", "wrong", lexicon="Other")
    assert class_report(store).signs == {"book (Class)": Score(2, 2), "book (Other)": Score(0, 1)}


@given(AWKWARD)
@example(" \t\n=1+1")
@example("a;=1+1")
def test_no_cell_is_a_formula_under_any_separator(tmp_path_factory, text):
    path = tmp_path_factory.mktemp("csv") / "report.csv"
    write_csv(report_naming(text), path)
    saved = path.read_bytes().decode("utf-8-sig")
    assert "practice aids, not grades" in saved
    for separator in ",;\t":
        cells = [cell for row in csv.reader(io.StringIO(saved, newline=""), delimiter=separator) for cell in row]
        assert not [cell for cell in cells if re.match(r"\s*[-+=@]", cell)]
        assert separator != "," or text in [cell.replace("'", "") for cell in cells]


@given(AWKWARD)
@example("<script src=x>")
def test_names_add_no_markup_to_the_page(tmp_path_factory, text):
    def parts(name):
        path = tmp_path_factory.mktemp("page") / "report.html"
        write_page(report_naming(name), path, NOON.date())
        parser, tags, words = HTMLParser(), [], []
        parser.handle_starttag, parser.handle_data = lambda *tag: tags.append(tag), words.append
        parser.feed(path.read_bytes().decode())
        return tags, words

    tags, words = parts(text)
    assert tags == parts("plain")[0] and text in words
    assert not {key for _, attributes in tags for key, _ in attributes} & {"src", "href"}
    assert "practice aids, not grades" in "".join(words)


def test_the_command_needs_the_pin_and_merges_what_it_can(store, tmp_path, monkeypatch):
    def report(*arguments, typed):
        return CliRunner().invoke(app, ["report", *map(str, arguments)], input=typed)

    monkeypatch.setenv("SIGN_TUTOR_DATA", str(tmp_path))
    practise(store, "Ada\x1b[2J", "book", "correct", "wrong")
    Pin(tmp_path).choose("246810")
    results = tmp_path / "a.results"
    for typed in ("", "111111\n"):
        refused = report("--export", results, typed=typed)
        assert refused.exit_code and "PIN" in str(refused.exception)
        assert "Ada" not in refused.output and not results.exists()
    assert "Ada [2J: 1 of 2 right (50%)" in report("--export", results, typed="246810\n").output
    monkeypatch.setenv("SIGN_TUTOR_DATA", str(tmp_path / "other"))
    merged = report("--merge", tmp_path / "gone", "--merge", results, "--csv", tmp_path / "a.csv", typed="")
    assert merged.exit_code == 1 and "2 new attempts of 2" in merged.output
    assert "book,50,1,2" in (tmp_path / "a.csv").read_text("utf-8")


@given(st.lists(st.tuples(*map(st.sampled_from, ("AB", "xy", Verdict, ["", "Higher."], "kor-"))), max_size=12))
def test_the_running_totals_agree_with_the_attempts_after_overrides_and_erasing(history):
    with closing(ClassStore(None)) as store:
        for name, gloss, verdict, hint, then in history:
            attempt = practise(store, name, gloss, verdict, hint_text=hint)
            if then == "o":
                store.save_attempt(replace(attempt, overridden=True))
            elif then == "r":
                store.save_attempt(replace(attempt, ruling=Ruling.RIGHT, rulings=1))
            elif then == "k":
                store.erase(called(store, name))
        assert class_report(store) == class_report(store, until=NOON.date())
        assert not class_report(store, until=NOON.date() - timedelta(1)).cells


@pytest.mark.parametrize("task", [Task.RECALL, Task.COPY])
def test_a_report_counts_an_attempt_as_its_own_properties_do(task):
    for verdict, overridden, ruling in product(Verdict, (False, True), Ruling):
        with closing(ClassStore(None)) as store:
            attempt = practise(store, "Ada", "book", verdict, task=task, overridden=overridden, ruling=ruling)
            total = class_report(store).total
        assert attempt.earned == (ruling == "right" or (verdict == "correct" and ruling != "wrong"))
        tried, rest = (attempt.earned, attempt.is_judged), (attempt.is_claim, not attempt.is_judged)
        assert total == (Score(*tried, *rest) if task is Task.RECALL else Score(0, 0, *rest, *tried))


def test_the_page_has_a_sheet_for_every_ten_signs(store, tmp_path):
    write_page(class_report(store), path := tmp_path / "report.html", NOON.date())
    assert "0 pupils." in path.read_text("utf-8") and "Nobody has practised" in path.read_text("utf-8")
    for number in range(11):
        practise(store, "Ada", f"sign {number}", "correct")
    write_page(class_report(store), path, NOON.date())
    page = path.read_text("utf-8")
    assert "1 pupil. From memory: 11 of 11." in page and 'th[scope="row"]' in page
    assert (page.count('class="map"'), page.count(">11/11<"), page.count('"band2">1/1<')) == (2, 2, 11)
