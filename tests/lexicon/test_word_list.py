import datetime
from dataclasses import replace

import openpyxl
import pytest

from tests.lexicon.synthetic import outline, take, words
from tutor.errors import FileError
from tutor.lexicon.word_list import find_word_list, read_word_list, with_word_list
from tutor.model.lexicon import Mark, Sign


def applied(tmp_path, text, lexicon):
    (tmp_path / "list.csv").write_text(text, encoding="utf-8")
    lexicon, unmatched = with_word_list(lexicon, read_word_list(tmp_path / "list.csv"))
    return lexicon, [problem.cause for problem in unmatched]


def workbook(path, *rows):
    book = openpyxl.Workbook()
    book.active.append(["Nothing of use"])
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(path)
    return path


def test_a_list_names_groups_orders_and_describes(tmp_path):
    lexicon, unmatched = applied(
        tmp_path,
        "\ufeffSpring term\n\nFILE;Word;Lesson;Notes;Variant;Credit\n;milk;Drinks;;;Bo\n"
        'img_1;water;drinks;"Tap twice;\nlightly";;Al\nC:\\Films\\IMG_2.MP4; water ;;;north;\nlost.mp4;tea\n',
        words("IMG_1", "IMG_2", "milk", "other"),
    )
    assert list(outline(lexicon).items()) == [
        ("milk", ["milk.mp4"]),
        ("water", ["IMG_1.mp4", "IMG_2.mp4"]),
        ("other", ["other.mp4"]),
    ]
    milk, water, _ = lexicon.signs
    assert (water.id, water.lesson, water.notes) == ("IMG_1", "Drinks", "Tap twice;\nlightly")
    assert [(e.variant, e.credit) for e in milk.examples + water.examples] == [("", "Bo"), ("", "Al"), ("north", "")]
    assert unmatched == ['row 7: there is no video "lost.mp4"']


def test_a_list_can_swap_two_words(tmp_path):
    lexicon, _ = applied(tmp_path, "file,word\na,b\nb,a", words("a", "b"))
    assert outline(lexicon) == {"b": ["a.mp4"], "a": ["b.mp4"]}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("file,word\n1.mp4,x", 'row 2: "1.mp4" could be a/1.mp4 or b/1.mp4'),
        ("file,word\na/1,x\nA/1.mp4,y", 'rows 2 and 3 both describe "a/1.mp4"'),
        ("word,lesson\na,One\n\na,Two", 'rows 2 and 4 put "a" in different lessons'),
        ('word,other\na,"never closed\nb,"fine"\n', "row 2 has a quote that is never closed"),
        ("file,word\na/1,x\nb/1,", "row 3 has no word"),
        ('word,notes\na,"never closed\nb,fine\n', "row 2 has a quote that is never closed"),
    ],
)
def test_an_ambiguous_list_names_the_row(tmp_path, text, cause):
    lexicon = replace(words(), signs=tuple(Sign(gloss, (take(f"{gloss}/1.mp4"),)) for gloss in "ab"))
    with pytest.raises(FileError, match=cause):
        applied(tmp_path, text, lexicon)


def test_a_workbook_reads_as_it_looks(tmp_path):
    path = workbook(tmp_path / "a.xlsx", ["Title"], [], [None, " Word ", "FILE"], [None, 7, 7.0], [], [None, True])
    assert [(e.row, e.word, e.file) for e in read_word_list(path).entries] == [
        ('4 of "Sheet1"', "7", "7"),
        ('6 of "Sheet1"', "true", ""),
    ]
    with pytest.raises(FileError, match='row 2 of "Sheet1" has a date or time as its word'):
        read_word_list(workbook(path, ["word"], [datetime.date(2026, 1, 2)]))
    path.write_text("word\nwater")
    with pytest.raises(FileError, match="is not a workbook"):
        read_word_list(path)


def test_a_folders_list_is_told_from_its_other_tables(tmp_path):
    (tmp_path / "marks.csv").write_text("name,mark\nAl,3")
    (tmp_path / "~$a.xlsx").write_text("lock")
    workbook(tmp_path / "a.xlsx", ["word"], ["water"])
    found, others = find_word_list(tmp_path)
    assert (found.path.name, [other.path.name for other in others]) == ("a.xlsx", ["marks.csv"])
    (tmp_path / "b.csv").write_text("word\nmilk")
    with pytest.raises(FileError, match=r"a\.xlsx and b\.csv"):
        find_word_list(tmp_path)


@pytest.mark.parametrize(
    ("cell", "marks"),
    [
        ("Nod", {Mark.NOD}),
        ("head-shake + raised  Eyebrows.", {Mark.SHAKE, Mark.BROWS}),
        ('"nod, brows and headshake"', set(Mark)),
        ("NONE", set()),
        ("", {Mark.SHAKE}),
        ("-", {Mark.SHAKE}),
    ],
)
def test_marks_are_read_as_teachers_write_them(tmp_path, cell, marks):
    lexicon = words("a")
    lexicon = replace(lexicon, signs=(replace(lexicon.signs[0], marks=frozenset({Mark.SHAKE})),))
    assert applied(tmp_path, f"word,Marks\na,{cell}\na,\n", lexicon)[0].signs[0].marks == marks


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("a,no nod", 'row 2 has the marks "no nod"'),
        ("a,nod or shake", "row 2 has the marks"),
        ("a,furrowed brows", "row 2 has the marks"),
        ("a,nod\na,shake", 'rows 2 and 3 give "a" different marks'),
    ],
)
def test_marks_are_never_guessed(tmp_path, rows, cause):
    with pytest.raises(FileError, match=cause):
        applied(tmp_path, f"word,marks\n{rows}", words("a"))
