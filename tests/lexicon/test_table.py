import pytest

from tutor.errors import FileError
from tutor.lexicon.table import Columns, read_table

COLUMNS = Columns({"file": "", "expected": ""}, [["file"], ["expected"]])
CLEAN = [{"file": "a.mp4", "expected": "thank you"}, {"file": "007.mp4", "expected": "café"}]


def cells(tmp_path, text):
    (tmp_path / "list.csv").write_bytes(text.encode() if isinstance(text, str) else text)
    return [row.cells for row in read_table(tmp_path / "list.csv", COLUMNS).rows()]


@pytest.mark.parametrize(
    "text",
    [
        "file,expected\na.mp4,thank you\n007.mp4,café",
        "\ufeffFile;EXPECTED\r\na.mp4;thank you\r\n007.mp4;café\r\n",
        "expected\tfile\tnotes\nthank you\ta.mp4\tone, two; three\ncafé\t007.mp4\n",
        'Class 3, spring\n,,\n file , expected ,\n a.mp4 , "thank you",\n,,\n\n007.mp4,café,\n',
        "```csv\nfile,expected\na.mp4,thank you\n007.mp4,café\n```\n",
        "sep=;\nfile;expected\ra.mp4;thank you\r007.mp4;café\r",
    ],
)
def test_tables_as_spreadsheets_save_them(tmp_path, text):
    assert cells(tmp_path, text) == CLEAN


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("clip,word\na.mp4,hello", "no header row with the columns file and expected"),
        ("file,expected,file\na,b,c", 'row 1 names the column "file" twice'),
        ("file,expected\na.mp4,well, then", "row 2 has more cells"),
        ('file,expected\na.mp4,"open\nb.mp4,hello', "row 2 has a quote that is never closed"),
    ],
)
def test_an_ambiguous_table_names_the_cause(tmp_path, text, cause):
    with pytest.raises(FileError, match=cause):
        cells(tmp_path, text)


def test_colour_codes_and_unprinted_characters_are_dropped(tmp_path):
    (tmp_path / "a.csv").write_text("word;notes\n\x1b[1;32mwater\x1b[0m\0;Tap\xa0twice\n", "utf-8")
    (row,) = read_table(tmp_path / "a.csv", Columns({"word": "", "notes": ""}, [["word"]])).rows()
    assert row.cells == {"word": "water", "notes": "Tap twice"}
