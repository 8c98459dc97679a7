from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from tests.classroom.class_lists import read_class_list
from tests.classroom.synthetic import practise
from tutor.classroom.class_list import name_key
from tutor.classroom.report import class_report
from tutor.errors import FileError, TutorError


def read(folder, text):
    (folder / "class.csv").write_text(text, "utf-8")
    return read_class_list(folder / "class.csv")


@pytest.mark.parametrize(
    "text",
    [
        "Ada Lee\nZoë Ng\n",
        "Ada Lee\x00\nZoë Ng",
        "\ufeff Ada  Lee ;;\r\n;;\r\nZoe\u0308 Ng;;\r\n",
        "Class 4B\n\nNAME\nAda Lee\nZoë Ng",
        "Surname;First_Name;Born\nLee;Ada;2019\nNg;Zoë;2018\n",
        "Name\tSurname\nAda\tLee\nZoë\tNg\n",
        "Full name,Last name\nAda Lee,Lee\nZoë Ng,Ng\n",
    ],
)
def test_lists_as_people_save_them(tmp_path, text):
    assert read(tmp_path, text) == ["Ada Lee", "Zoë Ng"]


@pytest.mark.parametrize("rows", [[["First name", "Last name"], ["Ada", "Lee"]], [[], [None, "Ada Lee"]]])
def test_a_workbook(tmp_path, rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "class.xlsx")
    assert read_class_list(tmp_path / "class.xlsx") == ["Ada Lee"]


def test_namesakes_are_told_apart(tmp_path):
    assert read(tmp_path, "name,class\nSam,4A\nSam,4B\nsam,4B\n") == ["Sam (4A)", "Sam (4B) (1)", "sam (4B) (2)"]


@given(st.lists(st.sampled_from(["Sam", "SAM", "Sam (1)", "Sam (2)", "Ada"]), min_size=1))
def test_every_row_is_a_pupil_with_a_name_of_their_own(tmp_path_factory, names):
    assert len(set(map(name_key, read(tmp_path_factory.mktemp("list"), "\n".join(names))))) == len(names)


@pytest.mark.parametrize(
    ("text", "message"),
    [("Ada\nLee,Sam\n", "no header"), ('Ada\n"Sam\nZoë\n', "row 2 has a quote"), ("name\n", "no names")],
)
def test_an_ambiguous_list_names_the_cause(tmp_path, text, message):
    with pytest.raises(FileError, match=message):
        read(tmp_path, text)


def test_a_pupil_keeps_their_record_until_erased(store):
    practise(store, "Ada", "book", "correct")
    assert store.enrol(["ADA", "Sam"]) == 1
    ada, sam = store.class_list()
    with pytest.raises(TutorError, match="on the class list already"):
        store.update(replace(sam, name="ada"))
    store.set_listed(ada, False)
    assert (store.class_list(), class_report(store).pupils["Ada"].right) == ([sam], 1)
    store.enrol(["Ada"])
    assert store.class_list() == [ada, sam]
    store.erase(ada)
    assert b"Ada" not in store.path.read_bytes() and not class_report(store).signs
