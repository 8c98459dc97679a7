"""Trains the graph network's skeleton stream."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from tutor.engines.graph.encoder import NAME, GraphEncoder, Part
from tutor.engines.graph.key_frames import key_frames
from tutor.engines.graph.network import constants, forward
from tutor.engines.graph.skeleton import KEY_FRAMES, Skeletons, filmed_frame, skeletons_as_filmed, skeletons_of
from tutor.engines.torch_device import best_device
from tutor.engines.weights import pack_weights, shipped_model, unpack_weights
from tutor.errors import check_choice
from tutor.model.lexicon import Lexicon
from tutor.model.signing import Signing
from tutor.signing.extract import signing_of
from tutor.text import mark, tr
from tutor.training.batches import Batches
from tutor.training.graph.model import TorchGraphOperations, initial_weights
from tutor.training.job import Job
from tutor.training.loop import muon_and_adamw, run_steps
from tutor.training.model import as_stored, batch_loss, trainable

_STEPS = 200
_REAL_PAIRS, _INVENTED_PAIRS = 60, 24
_FRESH_RATE, _TUNING_RATE = 4e-3, 3e-4
_WEIGHT_DECAY, _DROP_SHARE = 0.15, 0.13
_KEPT_WITH_ONE_TAKE = 0.25
"""Of what tuning changed. From one take a sign it learns the signer, and all of that would make ranking worse."""


def train(lexicon: Lexicon, job: Job) -> bytes:
    # A word's variants are forms to tell from other words, but not to be drawn together.
    forms: dict[tuple[str, str], list[Signing]] = {}
    for sign in lexicon.signs:
        for example in sign.examples:
            forms.setdefault((sign.id, example.variant), []).append(signing_of(example))
    signs, families = list(forms.values()), [sign for sign, _ in forms]
    # A lexicon has too few takes to teach a new network what hands look like.
    return train_network(signs, families, job, job.steps or _STEPS, lexicon.examples_digest, may_tune=True)


def train_network(
    signs: Sequence[Sequence[Signing]], families: Sequence[str], job: Job, steps: int, data: object, *, may_tune: bool
) -> bytes:
    """The file of weights, tuned from the shipped ones where allowed. `data` identifies the takes in checkpoints."""
    without = set(job.without)
    for name in sorted(without):
        check_choice(name, list(Part), mark("The graph network has no part '{name}'. Choose from: {names}."))
    batches = Batches(signs, families, key_frames, KEY_FRAMES)
    real = min(_REAL_PAIRS, len(signs))
    invented = min(_INVENTED_PAIRS, real)
    # How a sign is framed has nothing to do with which sign it is, so any take's framing serves any other.
    framings = [filmed_frame(takes[0]) for takes in signs] if Part.NORMALISATION in without else []
    device, dtype = best_device(), torch.bfloat16 if job.bfloat16 else torch.float32
    torch.manual_seed(0)
    tuning, attentive = may_tune and without <= {Part.HEAD}, Part.ATTENTION not in without
    weights = trainable(_shipped_weights(signs) if tuning else initial_weights(attentive, len(signs)))
    fixed = {name: torch.from_numpy(array).to(device, dtype) for name, array in constants().items()}

    def loss(rng: np.random.Generator) -> Tensor:
        batch = batches.draw(real + invented, invented, rng)
        if framings:
            drawn = rng.integers(len(framings), size=len(batch.hands))
            skeletons = skeletons_as_filmed(batch.hands, [framings[index] for index in drawn])
        else:
            skeletons = skeletons_of(batch.hands)
        working = {name: weight.to(dtype) for name, weight in weights.items()} | fixed
        tensors = Skeletons._make(torch.from_numpy(part).to(device, dtype) for part in skeletons)
        encoded = forward(working, tensors, TorchGraphOperations(_DROP_SHARE))
        return batch_loss(encoded, batch, working["centres"], batches.families)

    run_steps(
        loss,
        weights,
        muon_and_adamw(weights, _TUNING_RATE if tuning else _FRESH_RATE, _WEIGHT_DECAY),
        steps,
        job.folder / "checkpoint.pt",
        # The head stream has no weights, so a finished run can be written again with it or without.
        {"engine": NAME, "data": data, "without": sorted(without - {Part.HEAD}), "bfloat16": job.bfloat16},
        job.stages(tr("Training")),
    )
    if tuning and np.median(batches.counts) < 2:
        for name, shipped in unpack_weights(shipped_model(NAME)).arrays.items():
            weights[name] = torch.tensor(shipped).to(weights[name]).lerp(weights[name], _KEPT_WITH_ONE_TAKE)
    return pack_weights(NAME, as_stored(weights), without=",".join(sorted(without)))


def _shipped_weights(signs: Sequence[Sequence[Signing]]) -> dict[str, Tensor]:
    """With each sign's centre where the shipped network puts its takes."""
    encoder = GraphEncoder(shipped_model(NAME))
    centres = np.stack([encoder.encode(takes).whole.mean(axis=0) for takes in signs])
    arrays = unpack_weights(shipped_model(NAME)).arrays | {"centres": centres}
    return {name: torch.tensor(array, dtype=torch.float32) for name, array in sorted(arrays.items())}
