"""The paper's training, for a teacher's own signs: one whole ResNet-18 for each stream, which learns to name them."""

from dataclasses import replace
from math import ceil

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from tutor.engines.mhi.pictures import FRAMES, HAND_STREAMS, Pictures, stacked
from tutor.engines.mhi.resnet import FEATURES
from tutor.engines.torch_device import best_device
from tutor.model.landmarks import Array
from tutor.model.lexicon import Lexicon
from tutor.model.signing import Signing
from tutor.signing.augment import restage
from tutor.signing.extract import signing_of
from tutor.text import tr
from tutor.training.job import Job
from tutor.training.loop import run_steps
from tutor.training.mhi.model import Networks

_EPOCHS, _FEWEST_STEPS = 35, 100
_BATCH = 16
_RATE = 1e-3
_SHARPNESS = 10


def train_separately(job: Job, lexicon: Lexicon, stream: str) -> dict[str, Array]:
    takes = [(signing_of(example), place) for place, sign in enumerate(lexicon.signs) for example in sign.examples]
    device = best_device()
    networks = Networks([stream], device, job.bfloat16)
    torch.manual_seed(0)
    namer = (torch.randn(len(lexicon.signs), FEATURES) * 0.01).to(device).requires_grad_()
    # Most of a raw feature is the same for every sign, and would drown the differences.
    usual = torch.zeros(FEATURES, device=device)

    def loss(rng: np.random.Generator) -> Tensor:
        chosen = [takes[take] for take in rng.choice(len(takes), _BATCH, replace=len(takes) < _BATCH)]
        pictures = stacked([_varied(signing, stream, rng) for signing, _ in chosen], [stream])
        signs = torch.tensor([sign for _, sign in chosen], device=device)
        features = networks.features(pictures)[stream]
        usual.lerp_(features.detach().mean(dim=0), 0.1)
        likeness = functional.normalize(features - features.mean(dim=0)) @ functional.normalize(namer).T
        return functional.cross_entropy(likeness * _SHARPNESS, signs, label_smoothing=0.1)

    weights = networks.weights | {"namer": namer}
    run_steps(
        loss,
        weights | networks.statistics | {"usual": usual},
        [torch.optim.AdamW(weights.values(), lr=_RATE, fused=True)],
        job.steps or max(ceil(_EPOCHS * len(takes) / _BATCH), _FEWEST_STEPS),
        job.folder / f"{stream}.pt",
        {"examples": lexicon.examples_digest},
        job.stages(tr("Training {stream}", stream=stream)),
        checkpoint_every=50,
    )
    return networks.exported() | {f"{stream}/head.offset": -usual.cpu().numpy()}


def _varied(signing: Signing, stream: str, rng: np.random.Generator) -> Pictures:
    """Frames picked at random, as in the paper, and another build and camera, since a teacher has few signers."""
    times = np.sort(rng.choice(signing.paced_times(2 * FRAMES), FRAMES, replace=False))
    pictures = Pictures.of(signing, times, only_hands=stream in HAND_STREAMS)
    return replace(pictures, hands=restage(pictures.hands[None], rng, strength=0.7)[0])
