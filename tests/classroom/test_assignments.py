import csv
from dataclasses import replace
from datetime import timedelta

import pytest
from openpyxl import load_workbook

from tests.classroom.synthetic import NOON, called, practise
from tests.lexicon.synthetic import words
from tutor.classroom.claims import open_claims, reopen, settle
from tutor.classroom.class_list import classes_in, in_class
from tutor.classroom.coursework import put_assignment, read_assignments, work_for
from tutor.classroom.gradebook import gradebook
from tutor.classroom.gradebook_file import write_gradebook_csv, write_gradebook_xlsx
from tutor.classroom.report import class_report
from tutor.classroom.report_page import write_pupil_pages
from tutor.classroom.stories import need_of, sign_story
from tutor.errors import FileError
from tutor.learning.assignment_session import open_duties, session_for
from tutor.learning.assignments import Assignment
from tutor.learning.course import Course
from tutor.learning.records import Ruling, Task
from tutor.model.feedback import Feedback, Verdict
from tutor.progress import no_progress

LEXICON, TODAY = replace(words("book", "yes", "drink"), name="Class", id="Class"), NOON.date()
ADA, SAM, KIM = "Ada (4B)", "=Sam (4B)", "Kim (5A)"


def assign(store, title="Week 1", signs=("book", "yes"), **terms):
    own = {"lexicon_id": "Class", "lexicon_name": "Class", "set_on": TODAY, "due": TODAY + timedelta(2)}
    put_assignment(store, made := Assignment(title=title, signs={sign: sign for sign in signs}, **own | terms))
    return made


def book_of(store, days_later=0, lexicon=LEXICON):
    return gradebook(store, lexicon, read_assignments(store), store.roster().pupils(), TODAY + timedelta(days_later))


def course_of(store, name):
    return Course(store, pupil := called(store, name), LEXICON, lambda: NOON, work_for(store, pupil))


@pytest.fixture(autouse=True)
def pupils(store):
    store.enrol([ADA, SAM, KIM])


def test_a_class_is_what_follows_a_name_but_not_a_namesakes_number():
    names = [
        "Ada (4B)",
        "Sam (1)",
        "Sam (2)",
        "Kim (4B) (1)",
        "Kim (4B) (2)",
        "Lee",
        "Bo (5)",
        "Jo (5)",
        "Jo (6)",
        "Al (6)",
    ]
    assert classes_in(names) == ["4B", "", "", "4B", "4B", "", "5", "5", "6", "6"]
    assert [in_class("Kim (4B) (1)", "4B", "5A"), in_class("Lee", "", "(4B)"), in_class("Ada (4B)", "4B", "")] == [
        "Kim (5A) (1)",
        "Lee (4B)",
        "Ada",
    ]


def test_only_signs_from_memory_that_were_passed_make_it_done(store):
    own = assign(store, class_name="4B")
    practise(store, ADA, "book", "correct", time=NOON - timedelta(1))
    practise(store, ADA, "book", "correct", task=Task.COPY)
    practise(store, ADA, "book", "wrong", overridden=True)
    practise(store, ADA, "yes", "correct")
    book = book_of(store, 3)
    assert book.state_of(own, standing := book.standings[ADA, own.id]) == "Overdue, 1 claim"
    assert (standing.right, standing.left, book.of(KIM)) == (1, ("book",), [])
    assert [sign.gloss for duty in open_duties(course_of(store, ADA)) for sign in duty.signs] == ["book"]
    (claim,), count = open_claims(store, TODAY)
    settle(store, claim, Ruling.RIGHT)
    assert (book_of(store).standings[ADA, own.id].done_on, open_duties(course_of(store, ADA)), count) == (TODAY, [], 1)
    reopen(store, claim, TODAY)
    assert book_of(store).standings[ADA, own.id] == standing


def test_days_shares_and_a_deleted_sign(store):
    twice, half = assign(store, days=2), assign(store, share=50, pupils=(called(store, KIM).id,))
    practise(store, KIM, "book", "correct", "correct")
    assert [standing.done_on for _, standing in book_of(store).of(KIM)] == [None, TODAY] and len(
        book_of(store).of(ADA)
    ) == 1
    practise(store, KIM, "book", "correct", time=NOON + timedelta(5))
    book = book_of(store, 5, replace(LEXICON, signs=LEXICON.signs[:1]))
    assert [book.state_of(own, book.standings[KIM, own.id]) for own in (twice, half)] == ["Done late", "Completed"]


def test_a_check_has_its_tries_once_however_often_it_is_opened(store):
    check = assign(store, tries=2)
    practise(store, ADA, "book", "correct")
    left = []
    for verdict in ("wrong", "not-seen", "close", "correct"):
        session = session_for(course_of(store, ADA), check, True)
        assert {step.task for step in session.steps} == {Task.RECALL}
        left.append((session.step.sign.gloss, session.tries_left))
        session.record(Feedback(None, Verdict(verdict)))
    assert left == [("book", 2), ("book", 1), ("book", 1), ("yes", 2)]
    practise(store, ADA, "book", "correct", assignment=check.id, time=NOON + timedelta(1))
    standing = book_of(store).standings[ADA, check.id]
    assert (standing.right, standing.done_on, session_for(course_of(store, ADA), check, True).steps) == (1, TODAY, [])


def test_the_gradebook_is_one_table_and_keeps_names_as_text(store, tmp_path):
    assign(store, "=1+1", class_name="4B")
    assign(store, "Check\x07", tries=1)
    practise(store, SAM, "book", "correct", at_home=True)
    write_gradebook_csv(book_of(store), tmp_path / "g.csv")
    write_gradebook_xlsx(book_of(store), tmp_path / "g.xlsx")
    header, *rows = csv.reader((tmp_path / "g.csv").read_text("utf-8-sig").splitlines())
    assert (header[:3], rows) == (
        ["Pupil", "Class", "'=1+1"],
        [["'" + SAM, "4B", "50", "0"], [ADA, "4B", "0", "0"], [KIM, "5A", "", "0"]],
    )
    table, details = load_workbook(tmp_path / "g.xlsx")
    assert list(table.values)[:2] == [("Pupil", "Class", "=1+1", "Check"), (SAM, "4B", 50, 0)]
    assert details["F2"].value == "Under way, at home"
    assert "f" not in {cell.data_type for sheet in (table, details) for row in sheet for cell in row}
    with pytest.raises(FileError, match="was not replaced"):
        write_gradebook_xlsx(book_of(store), store.path)


def test_filters_needs_and_stories(store, tmp_path):
    assign(store, class_name="4B")
    practise(store, ADA, "book", "wrong", "close", hint_text="Higher <b>.")
    practise(store, SAM, "book", "correct")
    practise(store, KIM, "yes", "wrong", hint_text="Lower.")
    fours = [pupil for pupil in store.roster().pupils() if pupil.class_name == "4B"]
    report, book = class_report(store, LEXICON, pupils=fours), book_of(store, 9)
    assert (list(report.pupils), report.untried, [h.text for h in report.hints]) == (
        [SAM, ADA],
        ["yes", "drink"],
        ["Higher <b>."],
    )
    assert list(class_report(store, LEXICON, signs=LEXICON.signs[1:]).signs) == ["yes"]
    assert need_of(ADA, report, book).words == "1 assignment overdue · Misses book · Quiet for 9 days"
    _, misses, learnt, _ = sign_story(store, report, "book")
    assert (misses.rows, learnt.rows) == ([(ADA, "From memory: 0 of 2 · Higher <b>.")], [("", SAM)])
    write_pupil_pages(store, report, book, [ADA], tmp_path / "p.html", no_progress)
    page = (tmp_path / "p.html").read_text("utf-8")
    assert all(words in page for words in (ADA, "Higher &lt;b&gt;.", "Week 1", "2027-03-01")) and "Sam" not in page
