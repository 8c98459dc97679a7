import json
import sys

import pytest
from safetensors.numpy import load_file

from research.__main__ import main
from research.validation import train_without_validation
from tests.takes import BOOK, DRINK
from tutor.cli.app import run
from tutor.files import TRAINED
from tutor.tracking.gloves.marks import MODEL_FILE


@pytest.fixture
def typed(monkeypatch, capsys, tmp_path):
    """Runs a program's line in this process, and gives its status and all that it said."""
    monkeypatch.chdir(tmp_path)

    def type_in(program, *words):
        monkeypatch.setattr(sys, "argv", ["program", *map(str, words)])
        with pytest.raises(SystemExit) as ended:
            program()
        return ended.value.code, "".join(capsys.readouterr())

    return type_in


def test_a_protocol_is_read_judged_and_plotted(typed, data, tmp_path):
    (tmp_path / "wlasl-hands").symlink_to(data / "wlasl-hands")
    (tmp_path / "protocols").mkdir()
    rows = [f"0,reference,book,{BOOK}", f"0,reference,drink,{DRINK}", "0,attempt,book,07070", "0,attempt,drink,17711"]
    (tmp_path / "protocols" / "two.csv").write_text("\n".join(["episode,role,gloss,clip", *rows]))
    status, said = typed(main, "evaluate", "two", "--data", tmp_path, "--json")
    figures = json.loads(said)
    assert status == 0 and figures["rankings"]["all"]["top1"] == {"count": 2, "total": 2}
    assert "angle-dtw" in figures["rankings"] and (tmp_path / figures["plot"]).is_file()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("evaluate new-signers-35 --data .", "is missing"),
        ("evaluate new-singers", "no protocol called"),
        ("evaluate near-misses --fairness", "--fairness prints one table"),
        ("evaluate --data LONG", "too long"),
        ("evaluate --model LONG", "too long"),
        ("evaluate --output LONG", "too long"),
        ("evaluate videos-new-signers --data DATA --tracked LONG", "too long"),
        ("starter build --output LONG", "too long"),
        ("starter build -o new.signs --data LONG", "too long"),
        ("calibrate .", "encoder.safetensors: is missing"),
    ],
)
def test_bad_input_gets_a_message(typed, data, line, message):
    status, said = typed(main, *({"LONG": "n" * 300, "DATA": data}.get(word, word) for word in line.split()))
    assert status == 1 and message in said, said


@pytest.mark.parametrize(
    ("line", "now"),
    [
        ("evaluate", "evaluate"),
        ("evaluate new-signers-250 --conditions", "evaluate"),
        ("evaluate --fairness", "evaluate"),
        ("evaluate . --tracked=poses", "evaluate"),
        ("lexicon starter --data here -o starter.signs", "starter build"),
        ("train", "train"),
        ("train --engine graph --data here", "train"),
        ("train --calibrate-only -o trained", "calibrate"),
    ],
)
def test_a_command_that_left_sign_tutor_says_where_it_went(typed, line, now):
    status, said = typed(run, *line.split())
    assert status == 1 and f"python -m research {now}" in said, said


def test_a_shipped_network_is_trained_into_a_folder(typed, data, tmp_path, monkeypatch):
    pytest.importorskip("torch", reason="training needs the train extra")
    few = train_without_validation(data)[:20]
    monkeypatch.setattr("research.commands.train.train_without_validation", lambda data: few)
    assert typed(main, "train", "gloves", "-o", "run", "--steps", 30)[0] == 0
    assert load_file(tmp_path / "run" / MODEL_FILE).keys() == load_file(TRAINED / MODEL_FILE).keys()
    status, said = typed(main, "train", "gloves", "-o", "run", "--without", "head")
    assert status == 1 and "--without goes with" in said
