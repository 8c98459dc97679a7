import numpy as np

from research.datasets import read_rows
from research.starter.heads import head_offset, measure_heads
from research.starter.propose import find_forms, of_one_handshape, propose_forms
from research.starter.tables import read_forms


def test_two_signs_under_one_word_become_two_forms(forms):
    mixed = [*forms["please"][0], *forms["thirsty"][0]]
    found = [{clip.gloss for clip in form} for form in find_forms(mixed)]
    assert found == [{"thirsty"}, {"please"}]


def test_signers_who_do_not_agree_make_no_form(forms):
    glosses = ["hello", "school", "sorry", "two", "rain"]
    assert find_forms([forms[gloss][0][number % 3] for number, gloss in enumerate(glosses)]) == []


def test_another_handshape_in_the_same_place_is_taken_out(forms):
    flat, fist = forms["please"][0], forms["sorry"][0][0]
    assert of_one_handshape([*flat, fist]) == flat


def test_a_proposal_can_be_read_by_the_build(data, clips, tmp_path):
    words = tmp_path / "words.csv"
    words.write_text("lesson,gloss\nFirst,drink\nFirst,book\n")
    assert propose_forms(data, tmp_path / "forms.csv", words=words) == ["book"]
    assert len(read_forms(clips, tmp_path / "forms.csv")["drink"][0]) >= 5


def test_heads_are_measured_on_videos_whose_pixels_are_not_square(data, clips, video, tmp_path):
    (tmp_path / "wlasl-videos").mkdir()
    (tmp_path / "wlasl-hands").mkdir()
    for source in (
        video("69402"),
        data / "wlasl-hands/clips.csv",
        data / f"wlasl-hands/part{clips['69402'].row['part']}.npz",
    ):
        (tmp_path / source.parent.name / source.name).write_bytes(source.read_bytes())
    measure_heads(tmp_path, tmp_path / "heads.csv")
    (row,) = read_rows(tmp_path / "heads.csv")
    assert row["signer"] == "116"
    assert np.allclose([float(row["x"]), float(row["y"])], head_offset("116"), atol=0.05)
