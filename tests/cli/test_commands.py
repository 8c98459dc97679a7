import json
import shutil
import sys

import numpy as np
import pytest

from benchmarks.tracking_scenes import write_video
from tests.folders import put
from tests.takes import BOOK, DRINK
from tutor.lexicon.pack import read_lexicon
from tutor.video.frame import Frame
from tutor.video.reader import read_frames

OTHER_BOOK, OTHER_DRINK = "07070", "17712"


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_a_build_uses_what_it_can_and_reports_the_rest(tutor, build):
    pack, result = build
    assert result.returncode == 0
    assert [line.split(": ")[1].rsplit("/")[-1] for line in result.stderr.splitlines()] == ["cut.mp4", "empty.mov"]
    (shown,) = lines(tutor("lexicon", "show", pack, "--json"))
    assert [(sign["gloss"], sign["examples"]) for sign in shown["signs"]] == [
        ("Book", 1),
        ("drink", 2),
        ("mère [b]", 1),
    ]
    assert "mère [b]" in tutor("lexicon", "show", pack).stdout


def test_check_judges_in_order_and_names_what_it_cannot_read(tutor, pack, video, folder):
    clips = [video(OTHER_BOOK), folder / "cut.mp4", video(OTHER_DRINK), folder / "absent.mp4"]
    result = tutor("check", *clips, "--expect", "book", "--lexicon", pack, "--json")
    right, wrong = lines(result)
    assert (right["clip"], right["expected"], right["verdict"], right["hints"]) == (
        str(clips[0]),
        "Book",
        "correct",
        [],
    )
    assert (wrong["verdict"], wrong["top"][0]["gloss"], len(wrong["top"])) == ("wrong", "drink", 3)
    assert set(wrong["hints"][0]) == {"parameter", "text"}
    assert set(wrong["engines"]) == {"ensemble", "embedding", "mhi", "graph"}
    assert result.returncode == 1
    assert [name in result.stderr for name in ("cut.mp4", "absent.mp4")] == [True, True]


def test_an_empty_room_is_not_seen_and_a_mirrored_video_passes(tutor, pack, video, tmp_path):
    room = write_video(tmp_path / "room.mp4", [Frame(i / 25, np.full((240, 320, 3), 170, np.uint8)) for i in range(25)])
    flipped = [Frame(frame.time, frame.rgb[:, :0:-1].copy()) for frame in read_frames(video(OTHER_DRINK))]
    mirrored = write_video(tmp_path / "mirrored.mp4", flipped)
    result = tutor("check", room, mirrored, "--expect", "drink", "--lexicon", pack, "--json")
    assert [(line["verdict"], line["cause"]) for line in lines(result)] == [("not-seen", "nobody"), ("correct", None)]
    assert result.returncode == 0


def test_pose_files_are_judged_like_their_videos_from_a_list(tutor, pack, video, tmp_path):
    shutil.copyfile(video(OTHER_DRINK), tmp_path / "mine.mp4")
    assert tutor("track", tmp_path / "mine.mp4", "-o", tmp_path / "out").returncode == 0
    (tmp_path / "list.csv").write_text("File;Expected\nmine.mp4;drink\nout\\mine.pose;drink\nmine.mp4;drnk\n")
    result = tutor("check", "--list", tmp_path / "list.csv", "--lexicon", pack, "--json", "--engine", "embedding")
    from_video, from_pose = lines(result)
    assert from_video["verdict"] == from_pose["verdict"] == "correct"
    assert from_pose["top"][0]["score"] == pytest.approx(from_video["top"][0]["score"], abs=0.01)
    assert 'row 4: "drnk" is not in the lexicon. Did you mean "drink"?' in result.stderr


def test_videos_of_one_name_get_a_pose_file_each_and_rebuilding_keeps_ids(tutor, video, tmp_path):
    for word, clip in (("book", BOOK), ("drink", DRINK)):
        (tmp_path / word).mkdir()
        shutil.copyfile(video(clip), tmp_path / word / "1.mp4")
    poses, pack = tmp_path / "poses", tmp_path / "a.signs"
    tutor("track", tmp_path / "book/1.mp4", tmp_path / "drink/1.mp4", "-o", poses)
    tutor("lexicon", "build", poses, "-o", pack)
    before = {sign.gloss: sign.id for sign in read_lexicon(pack).signs}
    (poses / "drink").rename(poses / "sip")
    tutor("lexicon", "build", poses, "-o", pack)
    assert {sign.gloss: sign.id for sign in read_lexicon(pack).signs} == {
        "book": before["book"],
        "sip": before["drink"],
    }


def test_evaluate_cross_validates_a_teachers_folder(tutor, folder, tmp_path):
    (figures,) = lines(tutor("evaluate", folder, "-o", tmp_path, "--json"))
    assert figures["rankings"]["all"]["top1"] == {"count": 2, "total": 2}
    assert "angle-dtw" not in figures["rankings"]
    assert np.shape(figures["cells"]) == (7, 7)
    assert next(tmp_path.glob("*.png")).stat().st_size > 5000


def test_doctor_tries_models_and_camera(tutor, pack, video):
    report = tutor("doctor", "--lexicon", pack, "--camera", video(DRINK)).stdout
    assert "ok       Tracking models" in report
    assert "ok       Recognition: 3 signs" in report
    assert "saw a hand in" in report


def test_bad_input_gets_a_message_and_destroys_nothing(tutor, folder, tmp_path):
    notes = folder / "notes.txt"
    for arguments, message in (
        (("lexicon", "show", notes), "notes.txt: is not a lexicon"),
        (("lexicon", "build", folder, "-o", notes), "notes.txt: exists and is not a lexicon"),
        (("lexicon", "build", tmp_path, "-o", tmp_path / "a.signs"), "holds no videos"),
        (("check", notes, "--engine", "magic"), "no engine called 'magic'"),
        (("evaluate", "new-signers-35", "--data", tmp_path), "python -m research evaluate"),
        (("evaluate", folder, "--fairness"), "needs the research data"),
    ):
        result = tutor(*arguments)
        assert (result.returncode, message in result.stderr) == (1, True), result.stderr
    assert notes.read_text() == "not a clip"


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere file names are always Unicode.")
def test_accented_names_work_where_the_system_knows_only_ascii(tutor, data, tmp_path, monkeypatch):
    put(data, tmp_path / "words", {"mère": BOOK, "drink": DRINK})
    (tmp_path / "list.csv").write_text("file,expected\nwords/mère.pose,\nwords/père.pose,drink\n", "utf-8")
    for name, value in {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}.items():
        monkeypatch.setenv(name, value)
    tutor("lexicon", "build", tmp_path / "words", "-o", pack := tmp_path / "a.signs")
    result = tutor("check", "--list", tmp_path / "list.csv", "--expect", "mère", "--lexicon", pack, "--json")
    assert [(line["clip"], line["expected"], line["verdict"]) for line in lines(result)] == [
        ("words/mère.pose", "mère", "correct")
    ]
    assert "row 3" in result.stderr and "does not exist" in result.stderr


def test_the_help_marks_what_is_experimental(tutor):
    shown = " ".join(tutor("check", "--help").stdout.split())
    assert "skin is experimental: 22%" in shown and "experimental: keypoints has 65%" in shown and "detr 52%" in shown
