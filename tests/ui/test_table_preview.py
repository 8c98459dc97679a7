import pytest
from openpyxl import Workbook
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QTableView, QWidget

from tutor.classroom.class_list import read_class_table
from tutor.lexicon.word_list import read_word_table
from tutor.text import without_isolates
from ui.widgets.table_preview import preview_class_list, preview_word_list


class Teacher:
    def __init__(self, qtbot, folder):
        self._qtbot, self._folder, self._parent, self.imported = qtbot, folder, QWidget(), []
        qtbot.addWidget(self._parent)

    def opens(self, content, words=False):
        """A text, or a workbook as {sheet: rows}."""
        path = self._folder / ("list.csv" if isinstance(content, str) else "list.xlsx")
        if isinstance(content, str):
            path.write_text(content, "utf-8-sig")
        else:
            book = Workbook(write_only=True)
            for name, rows in content.items():
                sheet = book.create_sheet(name)
                for row in rows:
                    sheet.append(row)
            book.save(path)
        preview, read = (preview_word_list, read_word_table) if words else (preview_class_list, read_class_table)
        self.dialog = preview(self._parent, read(path), self.imported.append)

    def find(self, kind, name):
        return next(widget for widget in self.dialog.findChildren(kind) if widget.accessibleName() == name)

    def picks(self, name, entry):
        menu = self.find(QComboBox, name)
        index = menu.findText(entry)
        assert index >= 0
        menu.setCurrentIndex(index)
        menu.activated.emit(index)

    def presses(self, name):
        self._qtbot.keyClick(self.find(QAbstractButton, name), Qt.Key.Key_Space)

    def sees(self, words):
        return any(
            words in without_isolates(label.text()) for label in self.dialog.findChildren(QLabel) if label.isVisible()
        )

    @property
    def preview(self):
        model = self.find(QTableView, "What will be imported").model()
        return [model.index(row, 0).data() for row in range(model.rowCount())]


@pytest.fixture
def teacher(qtbot, tmp_path):
    return Teacher(qtbot, tmp_path)


def test_a_list_that_was_understood_is_shown_and_imported_only_when_asked(teacher):
    teacher.opens("Name,Class\n<b>Ada</b>,4B\n")
    assert teacher.preview == ["<b>Ada</b> (4B)"]
    teacher.presses("Cancel")
    assert teacher.imported == []
    teacher.opens("Name,Class\nAda,4B\n")
    teacher.presses("Import")
    assert teacher.imported == [["Ada (4B)"]]


def test_the_teacher_picks_the_columns_of_a_croatian_class_list(teacher):
    teacher.opens("Popis;;\nIme;Prezime;Razred\nAna;Kovačić;4B\nIvan;Šimić;4B\nUkupno;;2\n")
    teacher.presses("Import")
    assert teacher.imported == [] and teacher.sees("which column is which")
    teacher.picks("First name", "B: Prezime")
    assert teacher.preview == ["Kovačić", "Šimić"]
    teacher.picks("First name", "A: Ime")
    teacher.picks("Last name", "B: Prezime")
    teacher.picks("Class", "C: Razred")
    teacher.presses("Import")
    assert teacher.imported == [["Ana Kovačić (4B)", "Ivan Šimić (4B)"]]


def test_the_teacher_picks_the_columns_of_a_croatian_word_list(teacher):
    teacher.opens("riječ;lekcija\nžuta;Osnovne\n", words=True)
    teacher.picks("Word", "A: riječ")
    teacher.picks("Lesson", "B: lekcija")
    teacher.presses("Import")
    assert [(entry.word, entry.lesson) for entry in teacher.imported[0].entries] == [("žuta", "Osnovne")]


def test_the_teacher_says_where_the_rows_start_and_end(teacher):
    teacher.opens("Groep 4B\nNaam\nZoë de Vries\nJan Smit\nJuf Anna\n")
    teacher.picks("Whole name", "A: Groep 4B")
    teacher.picks("First row to import", "3: Zoë de Vries")
    teacher.picks("Last row to import", "4: Jan Smit")
    assert teacher.preview == ["Zoë de Vries", "Jan Smit"]


def test_sheets_under_one_header_are_laid_out_together_and_others_are_named(teacher):
    teacher.opens({"4A": [["Br", "Ime"], [1, "Ana"]], "4B": [["Br", "Ime"], [1, "Ivan"]], "Upute": [["Pročitaj"]]})
    teacher.picks("Whole name", "B: Ime")
    assert teacher.preview == ["Ana", "Ivan"] and teacher.sees("Upute")
    teacher.presses("Import this sheet")
    assert teacher.preview == ["Ivan"] and teacher.sees("4A, Upute")


@pytest.mark.parametrize(("text", "cause"), [("file,word\na,\n", "row 2 has no word"), ("", "Nothing to import")])
def test_a_list_with_a_fault_says_so_and_cannot_be_imported(teacher, text, cause):
    teacher.opens(text, words=True)
    teacher.presses("Import")
    assert teacher.sees(cause) and teacher.imported == []
