import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from tests.takes import BOOK, DRINK
from tutor.assessment.judge import Judge
from tutor.engines.detr.view import Playhead, View
from tutor.errors import TutorError
from tutor.lexicon.pack import write_lexicon
from tutor.model.lexicon import Blob, Example, Lexicon, Sign
from tutor.tracking.clips import load_clip
from tutor.training.job import Job

torch = pytest.importorskip("torch", reason="training needs the train extra")
pytest.importorskip("transformers", reason="training needs the train extra")

from benchmarks.detr import average_precisions  # noqa: E402
from tutor.engines.detr import network  # noqa: E402
from tutor.training.detr.frames import label  # noqa: E402
from tutor.training.detr.train import train  # noqa: E402


@pytest.fixture(scope="module")
def clips(video):
    return {"book": load_clip(video(BOOK)), "drink": load_clip(video(DRINK))}


@pytest.fixture(scope="module")
def untrained(clips):
    examples = {g: replace(Example.of(g, clip), video=Blob.of(clip.video.read_bytes())) for g, clip in clips.items()}
    return Lexicon("test", tuple(Sign(gloss, (example,)) for gloss, example in examples.items()))


@pytest.fixture(scope="module")
def trained(untrained, tmp_path_factory):
    """From the published weights, on pictures small enough to learn two takes in seconds."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(network.SIZES, "resnet18", replace(network.SIZES["resnet18"], side=64))
        model = train(untrained, Job(tmp_path_factory.mktemp("run"), steps=50))
        yield replace(untrained, models={"detr": Blob.of(model)})


def test_it_learns_to_box_and_name_its_signs(trained, clips):
    scorer = Judge(trained, "detr").words.scorers["detr"]
    for index, sign in enumerate(trained.signs):
        times, boxes, body = label(sign.examples[0])
        playhead, signed = Playhead(clips[sign.gloss].video), np.isfinite(boxes[:, 0])
        chances, found = scorer.detect((playhead.picture_at(time), View.of(body)) for time in times)
        assert (chances[signed].argmax(axis=1) == index).mean() > 0.8
        assert np.abs(found - boxes)[signed].mean() < 0.15 * body.width


def test_signs_may_be_renamed_and_reordered_but_not_added(trained, clips, data, video):
    book, drink = trained.signs
    judge = Judge(replace(trained, signs=(replace(drink, gloss="boire"), book)), "detr")
    assert [judge.judge(clip).top[0].gloss for clip in clips.values()] == ["book", "boire"]
    with pytest.raises(TutorError, match="needs a video"):
        judge.judge(replace(clips["book"], video=None))
    added = Sign("drink again", (Example.of("other", load_clip(video("17711"))),))
    with pytest.raises(TutorError, match="not trained on 1 of"):
        Judge(replace(trained, signs=(book, added)), "detr")


def test_checking_opens_no_internet_socket(trained, video, tmp_path):
    if not shutil.which("strace"):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("strace is not installed")
    write_lexicon(trained, tmp_path / "a.signs")
    command = ["strace", "--follow-forks", "--seccomp-bpf", "--trace=%network", "--output", tmp_path / "calls"]
    command += [sys.executable, "-m", "ui", "check", video(DRINK), "--lexicon", tmp_path / "a.signs"]
    result = subprocess.run([*command, "--engine", "detr", "--json"], capture_output=True, check=True)
    assert list(json.loads(result.stdout)["engines"]) == ["detr"]
    assert not re.search(r"AF_INET6?\b", (tmp_path / "calls").read_text())


def test_what_is_missing_is_named(untrained, tmp_path, monkeypatch):
    with pytest.raises(TutorError, match="must first be trained"):
        Judge(untrained, "detr")
    with pytest.raises(TutorError, match="resnet152"):
        train(untrained, Job(tmp_path, backbone="vgg"))
    bare = replace(untrained.signs[0], examples=(replace(untrained.signs[0].examples[0], video=None),))
    with pytest.raises(TutorError, match='"book" has none'):
        train(replace(untrained, signs=(bare,)), Job(tmp_path))
    monkeypatch.setitem(sys.modules, "transformers", None)
    with pytest.raises(TutorError, match=r"\[train\]"):
        Judge(replace(untrained, models={"detr": Blob.of(b"")}), "detr")


def test_the_papers_backbone_has_152_layers():
    with torch.device("meta"):
        names = [name for name, _ in network.Network("resnet152", 9).backbone.named_modules()]
    assert sum(name.endswith("convolution") and "shortcut" not in name for name in names) == 151  # And its classifier.


def test_average_precision_counts_a_loose_box_at_half_overlap_only():
    truth = {"image_id": 0, "category_id": 0, "bbox": [0, 0, 100, 100]}
    loose = truth | {"bbox": [0, 0, 100, 62], "score": 1}
    assert average_precisions([truth], [loose], 1, 1) == pytest.approx((30, 100, 0))
