"""Class lists, word lists and lists of attempts, as spreadsheets save them and people lay them out."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from tests.classroom.class_lists import read_class_list
from tests.lexicon.synthetic import words
from tutor import saved_text
from tutor.classroom.class_list import read_class_table
from tutor.cli.check import _listed
from tutor.errors import FileError
from tutor.lexicon.table import NoHeaderError
from tutor.lexicon.word_list import find_word_list, read_word_list, with_word_list

NAMES = ["Zoë", "José Núñez", "Ål", "Ørjan Ås", "Þóra", "Žana", "François", "Sam", "Jürgen Weiß", "Éabha", "Ñ", "João"]
NAMES += ["ÅÄÖ", "McÉ", "¡hola!", "“Jo” ½"]  # Unlike prose.


@pytest.fixture
def field(data):
    return data.parent / "field"


def saved(folder, text, encoding="utf-8", name="list.csv"):
    (folder / name).write_bytes(text.encode(encoding))
    return folder / name


def workbook(folder, **sheets):
    book = Workbook(write_only=True)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(folder / "list.xlsx")
    return folder / "list.xlsx"


@pytest.mark.parametrize(
    ("name", "pupils"),
    [
        ("class-title-students3.csv", ["Ana Kovačić (4B)", "Ana Šimić (4B)"]),
        ("class-title-students.csv", ["Kovačić Ana", "Šimić Ivan"]),
        ("class-two-sheets.xlsx", ["Ana Kovačić", "Ivan Šimić", "Zoë de Vries", "Jan Smit"]),
        ("class-1252.csv", ["Zoë de Vries (4B)", "José Müller (4B)"]),
        ("class-utf16.txt", ["Zoë de Vries (4B)", "Ana Kovačić (4B)"]),
    ],
)
def test_sample_class_lists(field, name, pupils):
    assert read_class_list(field / name) == pupils


@pytest.mark.parametrize(
    ("name", "lessons"),
    [
        ("words-two-sheets.xlsx", {"crn": "Week 1", "žuta": "Week 2"}),
        ("words-1252.csv", {"žuta": "Osnovne"}),
        ("words-semi.csv", dict.fromkeys(["bijelo", "crn", "crvena", "žuta"], "Osnovne")),
    ],
)
def test_sample_word_lists(field, name, lessons):
    lexicon, unmatched = with_word_list(words(*lessons), read_word_list(field / name))
    assert ({sign.gloss: sign.lesson for sign in lexicon.signs}, unmatched) == (lessons, [])


@pytest.mark.parametrize("name", ["class-nl-onecol.csv", "class-hr.csv", "words-hr.csv"])
def test_sample_lists_in_other_languages_are_a_question(field, name):
    with pytest.raises(NoHeaderError, match=r"no header .*\. (Put|Write) "):
        (read_class_list if name.startswith("class") else read_word_list)(field / name)


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(NAMES), min_size=1, unique=True),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(",;\t"),
)
def test_encoding_line_ends_and_separator_change_nothing(tmp_path_factory, names, encoding, end, separator):
    text = "".join(f"{name}{separator}x{end}" for name in ["Name", *names])
    assert read_class_list(saved(tmp_path_factory.mktemp("list"), text, encoding)) == names


@pytest.mark.parametrize(("page", "name"), [("cp1250", "Ana Kovačić"), ("cp1251", "Анна Ли"), ("cp932", "山田 花子")])
def test_plain_csv_is_in_the_computers_code_page(tmp_path, monkeypatch, page, name):
    monkeypatch.setattr(saved_text, "ENCODINGS", [*saved_text.ENCODINGS[:-1], page])
    for encoding in page, "utf-8":
        assert read_class_list(saved(tmp_path, f"Name\r\n{name}\r\n", encoding)) == [name]


def test_a_file_that_is_no_text_is_refused(tmp_path):
    (tmp_path / "list.csv").write_bytes(bytes(range(256)))
    with pytest.raises(FileError, match="is not text"):
        read_class_list(tmp_path / "list.csv")


def test_a_note_among_the_videos_is_no_list_but_unicode_text_with_other_headers_is_named(tmp_path):
    saved(tmp_path, "Filmed in May, by Ada.\nAsk first.", name="notes.txt")
    saved(tmp_path, "riječ\tlekcija\r\nžuta\tBoje\r\n", "utf-16", "popis.txt")
    (tmp_path / "other.txt").write_bytes(bytes(range(256)))
    assert [other.path.name for other in find_word_list(tmp_path)[1]] == ["popis.txt"]


def test_a_name_that_no_file_can_have_does_not_end_a_list_of_attempts(tmp_path):
    assert len(_listed(saved(tmp_path, f"file,expected\n{'a' * 300},one\nb,two"), None)) == 2


def test_unicode_text_serves_for_words_and_attempts(tmp_path):
    path = saved(tmp_path, "file\tword\texpected\r\na.mp4\tžuta\tcrn\r\n", "utf-16", "list.txt")
    assert [entry.word for entry in find_word_list(tmp_path)[0].entries] == ["žuta"]
    assert [attempt.expected for attempt in _listed(path, None)] == ["crn"]


@pytest.mark.parametrize(
    "text",
    [
        "Students\nName\nAda Lee\nZoë Ng",
        "Pupils,Class 4B\nFirst name,Last name,Class\nAda,Lee\nZoë,Ng",
        "Name,Class\nAda Lee\nZoë Ng\nTotal,2",
        "No,Name,Class\n1,Ada Lee\n2,Zoë Ng\nTotal,,2",
        "Name,Class\nAda Lee\nZoë Ng\n,2 pupils",
        "Name;Class\nAda Lee\nZoë Ng\n\nTotaal: 2",
        "Name,Days\nAda Lee,170\nSubtotal,170\nZoë Ng,168\nTOTAL,338",
        "Ada Lee\nZoë Ng\nTotal: 2",
        "Class 4A\nName\nAda Lee\n\nClass 4B\nName\nZoë Ng",
    ],
)
def test_titles_and_totals_are_not_pupils(tmp_path, text):
    assert read_class_list(saved(tmp_path, text)) == ["Ada Lee", "Zoë Ng"]


@pytest.mark.parametrize(
    "text",
    [
        "Year 4\nAda Lee\nZoë Ng",
        "Leerlingen\nAda Lee\nZoë Ng",
        "My class\n\nAda Lee\nZoë Ng",
        "Naam\nAda\nZoë",
        "Students\nBr;Ime\n1;Ada\n2;Zoë",
    ],
)
def test_a_doubtful_heading_is_a_question(tmp_path, text):
    with pytest.raises(NoHeaderError):
        read_class_list(saved(tmp_path, text))


@pytest.mark.parametrize(
    ("text", "listed"),
    [
        ("file,word\na,one\nb,two\nTotal,2", ["one", "two"]),
        ("file,word,lesson\na,one\nb,two\nUkupno,,2", ["one", "two"]),
        ("word,lesson\none,A\ntwo,A\nTotal,2", ["one", "two"]),
        ("word\none\ntwo\nTotal: 2", ["one", "two"]),
        ("word\none\ntotal", ["one", "total"]),
        ("word,lesson\none,1\ntwo,1\ntotal,2", ["one", "two", "total"]),
        ("file,word\na,one\nb,two\nc,2", ["one", "two", "2"]),
        ("word,lesson\none\ntwo\nthree,2", ["one", "two", "three"]),
        ("word,lesson\none,A\nword,B", ["one", "word"]),
    ],
)
def test_a_total_is_left_out_and_a_sign_like_it_is_not(tmp_path, text, listed):
    assert [entry.word for entry in read_word_list(saved(tmp_path, text)).entries] == listed


def test_a_word_finds_its_sign_however_a_spreadsheet_respelt_it(tmp_path):
    path = saved(tmp_path, "word,lesson\nDon\N{RIGHT SINGLE QUOTATION MARK}t,A\nMay,B\nmay,C\nPOLISH,D")
    lexicon, unmatched = with_word_list(words("don't", "may", "Polish", "polish"), read_word_list(path))
    assert {sign.gloss: sign.lesson for sign in lexicon.signs if sign.lesson} == {"don't": "A", "may": "C"}
    assert [problem.cause for problem in unmatched] == [
        'row 3: there is no video "May"',
        'row 5: there is no video "POLISH"',
    ]


def test_every_sheet_is_used_or_named(tmp_path, capsys):
    header = ["file", "word", "expected", "name"]
    path = workbook(
        tmp_path, One=[header, list("aaaa")], Other=[["riječ"], ["c"]], Empty=[], Two=[header, list("bbbb")]
    )
    _, (unread,) = with_word_list(words("a", "b"), read_word_list(path))
    assert 'the sheet "Other" was left out' in unread.cause
    assert [attempt.name for attempt in _listed(path, None)] == ["a", "b"]
    assert '"Other"' in capsys.readouterr().err
    assert '"Other"' in read_class_table(path).unread_sheets()[0].cause
