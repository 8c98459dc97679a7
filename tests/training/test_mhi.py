import shutil
from dataclasses import replace

import numpy as np
import pytest

from tests.takes import BOOK, DRINK, lexicon_of, wlasl
from tutor.assessment.judge import Judge
from tutor.engines.mhi.network import Network
from tutor.engines.mhi.pictures import Pictures, stacked
from tutor.engines.mhi.resnet import SLOPES
from tutor.engines.weights import pack_weights
from tutor.errors import TutorError
from tutor.lexicon.build import build_lexicon
from tutor.lexicon.models import attach_model
from tutor.lexicon.pack import read_lexicon
from tutor.model.lexicon import Blob
from tutor.tracking.clips import load_clip

torch = pytest.importorskip("torch", reason="training needs the train extra")

from tutor.training.job import Job, train_model  # noqa: E402
from tutor.training.mhi import separate  # noqa: E402
from tutor.training.mhi.model import Networks  # noqa: E402
from tutor.training.mhi.train import train  # noqa: E402


@pytest.fixture(autouse=True)
def _small_batches(monkeypatch):
    monkeypatch.setattr(separate, "_BATCH", 4)


def test_litert_computes_what_torch_trained(data, monkeypatch):
    """An untrained network magnifies any noise, so its slopes are not random and its kernels already fit 8 bits."""
    monkeypatch.setattr("tutor.training.mhi.model.SLOPES", (sum(SLOPES) / 2,) * 2)
    streams = ("merged-hands", "fingers-history")
    signings = [clip.signing for clip in list(wlasl(data).values())[:800:200]]
    pictures = stacked([Pictures.of(signing) for signing in signings], streams)
    networks = Networks(streams, torch.device("cpu"), bfloat16=False)
    with torch.no_grad():
        for kernels in (weight for weight in networks.weights.values() if weight.ndim == 2):
            step = kernels.abs().amax(dim=1, keepdim=True) / 127 + 1e-12
            kernels.copy_((kernels / step).round() * step)
        for _ in range(30):  # Settles the normalisation.
            networks.features(pictures)
        networks.learning = False
        wanted = networks.features(pictures)
    offsets = {f"{stream}/head.offset": -wanted[stream].mean(dim=0).numpy() for stream in streams}
    network = Network(Blob.of(pack_weights("mhi", networks.exported() | offsets, streams=" ".join(streams))))
    for stream in streams:
        ours = np.stack([network.describe(signing, [stream]) for signing in signings])
        likeness = ours @ torch.nn.functional.normalize(wanted[stream] - wanted[stream].mean(dim=0)).numpy().T
        assert likeness.diagonal().min() > 0.99


def test_a_stream_learns_to_name_a_teachers_signs(data, tmp_path, monkeypatch):
    losses = []
    run_steps = separate.run_steps

    def watched(loss, *arguments, **options):
        run_steps(lambda rng: losses.append(loss(rng)) or losses[-1], *arguments, **options)

    monkeypatch.setattr(separate, "run_steps", watched)
    lexicon = lexicon_of(data, {"book": [BOOK], "drink": [DRINK]})
    model = train(lexicon, Job(tmp_path, steps=25, streams=("merged-hands",)))
    assert np.mean([loss.item() for loss in losses[-8:]]) < 0.75 * losses[0].item()
    judge = Judge(replace(lexicon, models={"mhi": Blob.of(model)}), "mhi")
    assert [judge.judge(wlasl(data)[clip].landmarks).top[0].gloss for clip in ("07070", "17711")] == ["book", "drink"]


def test_body_and_face_streams_are_trained_on_videos_and_attached(video, tmp_path):
    (tmp_path / "clips").mkdir()
    for gloss, clip in (("book", BOOK), ("drink", DRINK)):
        shutil.copyfile(video(clip), tmp_path / "clips" / f"{gloss}.mp4")
    pack, model = tmp_path / "words.signs", tmp_path / "mhi.safetensors"
    lexicon = build_lexicon(tmp_path / "clips", pack).lexicon
    model.write_bytes(train(lexicon, Job(tmp_path, steps=30, streams=("face-history", "body"))))
    assert attach_model(pack, model) == "mhi"
    attached = read_lexicon(pack)
    assert all(sign.examples[0].landmarks.face is not None for sign in attached.signs)
    judge = Judge(attached, "mhi")
    assert judge.needs_face
    assert judge.judge(load_clip(video(DRINK), face=True)).top[0].gloss == "drink"


@pytest.mark.parametrize(
    ("clips", "streams", "message"),
    [
        ({"book": [BOOK]}, (), "at least two signs"),
        ({"book": [BOOK], "drink": [DRINK]}, (), '"book" has no video to take a face from'),
        ({"book": [BOOK], "drink": [DRINK]}, ("feet",), "no stream called 'feet'"),
    ],
)
def test_what_cannot_be_trained_is_refused_with_its_cause(data, tmp_path, clips, streams, message):
    with pytest.raises(TutorError, match=message):
        train_model("mhi", lexicon_of(data, clips), Job(tmp_path, streams=streams))
