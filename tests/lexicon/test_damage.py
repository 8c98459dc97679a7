import re
import zipfile
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from tests.damaging import flip
from tests.lexicon.test_pack import rewrite, synthetic
from tutor.cli.app import app
from tutor.errors import FileError
from tutor.lexicon.damage import find_damage, named_parts, without_damage
from tutor.lexicon.manifest import parts_of
from tutor.lexicon.pack import is_starter, read_lexicon, write_lexicon
from tutor.model.lexicon import Blob, new_id

LEXICON = replace(synthetic("one", "two"), models={"mhi": Blob.of(b"some weights")})
PARTS = list(named_parts(LEXICON))


def damage(path, blob):
    name = next(name for name, part in parts_of(LEXICON).items() if part == blob)
    with zipfile.ZipFile(path) as archive:
        info = archive.getinfo(name)
    start = info.header_offset + 30 + len(name)
    flip(path, path.read_bytes()[start : start + info.compress_size])


@pytest.fixture
def saved(tmp_path):
    """Named as the editor names its copies."""
    write_lexicon(LEXICON, str(path := tmp_path / f"{new_id()}.signs"))
    return path


def test_paths_may_be_text(saved):
    lexicon = read_lexicon(str(saved))
    assert (lexicon, lexicon.path, is_starter(str(saved)), find_damage(lexicon)) == (LEXICON, saved, False, [])


@pytest.mark.parametrize("part", PARTS, ids=str)
def test_a_damaged_part_is_named_by_its_word_and_only_it_is_left_out(saved, part):
    damage(saved, part.blob)
    lexicon = read_lexicon(saved)
    (found,) = find_damage(lexicon)
    with pytest.raises(FileError) as error:
        found.blob.read()
    assert found == part and str(part) in str(error.value) and not re.search("[0-9a-f]{16}", str(error.value))
    rest = without_damage(lexicon, [found])
    lost = {part.blob, part.take.video} if part.take else {part.blob}
    assert [p.blob for p in named_parts(rest)] == [p.blob for p in PARTS if p.blob not in lost]


def test_a_missing_part_is_named_by_its_word(saved):
    rewrite(saved, lambda manifest, parts: parts.pop(list(parts)[-1]))
    with pytest.raises(FileError, match='the video of "two" is missing'):
        read_lexicon(saved)


def test_a_stick_that_was_pulled_out_is_not_damage(saved):
    lexicon = read_lexicon(saved)
    saved.unlink()
    with pytest.raises(FileError, match="does not exist"):
        find_damage(lexicon)


def test_doctor_names_every_damaged_word(saved, tmp_path):
    for part in PARTS[1:3]:
        damage(saved, part.blob)
    result = CliRunner().invoke(app, ["doctor", "--lexicon", str(saved), "--camera", str(tmp_path / "none.mp4")])
    report = " ".join(result.output.split())
    assert 'PROBLEM Lexicon: "Ünï" is damaged: the video of "one", the landmarks of "two".' in report
