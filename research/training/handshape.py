"""Trains the handshape network, on still letters and digits and on the hands of signs that ASL-LEX has coded."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
from scipy.spatial.transform import Rotation
from torch import Tensor
from torch.nn.functional import cross_entropy, normalize

from research.asl_lex import held_handshapes
from research.datasets import Clip
from research.letters.stills import SHAPE_OF, Stills, read_stills
from tutor.engines.handshape.network import BLOCKS, NAME, features_of, forward
from tutor.engines.weights import pack_weights
from tutor.model.geometry import handshapes, in_palms, length, with_handshapes
from tutor.model.landmarks import HAND_BONES, Array, found
from tutor.model.signing import DOMINANT
from tutor.signing.stroke import stroke_of
from tutor.training.job import Job
from tutor.training.loop import run_steps
from tutor.training.model import TorchOperations, trainable

_NO_LETTERS = "open_b flat_b open_8 curved_5 bent_v bent_l flat_o horns ily curved_l flat_h baby_o"
SHAPES = [*dict.fromkeys(SHAPE_OF.values()), *_NO_LETTERS.split()]
_MEMBERS, _WIDTH, _SIZE = 3, 256, 48
_STEPS, _BATCH, _RATE, _WEIGHT_DECAY, _DROP_SHARE, _SCALE = 3000, 256, 2.5e-3, 0.1, 0.2, 14
_SIGNS_SHARE = 0.4
_TOLERANCES = 0.1, 0.5
"""For a label that fits badly: of a letter, and of a sign, which is labelled only by its word."""
_SAMPLED = np.linspace(0.2, 0.8, 6)
_MANY_PEOPLE = ("ankara", "lee", "aslnow")


def train(clips: Sequence[Clip], job: Job, data: Path, held_out: Sequence[str] = ()) -> bytes:
    """`held_out` names sources of stills."""
    batches = _Batches(read_stills(data).without(held_out), *_hands_of_signs(clips, data))
    arrays: dict[str, Array] = {}
    for member in range(_MEMBERS):
        torch.manual_seed(member)
        weights, steps = trainable(_initial_weights()), job.steps or _STEPS
        run_steps(
            partial(_loss, weights, batches, job.bfloat16),
            weights,
            [torch.optim.AdamW(weights.values(), _RATE, weight_decay=_WEIGHT_DECAY, fused=True)],
            steps,
            job.folder / f"{NAME}-{member}.pt",
            {"hands": len(batches.hands), "bfloat16": job.bfloat16},
            job.stages(f"Network {member + 1} of {_MEMBERS}"),
            seed=member * steps,
            checkpoint_every=1000,
        )
        arrays |= {f"{member}/{name}": weight.detach().half().cpu().numpy() for name, weight in weights.items()}
    return pack_weights(NAME, arrays, shapes=" ".join(SHAPES), held_out=" ".join(held_out))


class _Batches:
    def __init__(self, stills: Stills, signed: Array, signed_shapes: Array) -> None:
        shapes = np.array([SHAPES.index(SHAPE_OF[label]) for label in stills.labels])
        # One person's samples are nearly alike, so they share a weight.
        people = np.where(stills.sources == "ankara", stills.sources, stills.people)
        _, group, sizes = np.unique(np.char.add(people, stills.labels), return_inverse=True, return_counts=True)
        weights = np.minimum(sizes, 10)[group] ** 0.5 / sizes[group] * (1 + np.isin(stills.sources, _MANY_PEOPLE))
        odds = [
            _evened(weights, shapes) * (1 - _SIGNS_SHARE),
            _evened(np.ones(len(signed)), signed_shapes) * _SIGNS_SHARE,
        ]
        self.hands, self.shapes = np.concatenate([stills.hands, signed]), np.concatenate([shapes, signed_shapes])
        self.tolerances = np.repeat(_TOLERANCES, [len(shapes), len(signed)])
        self._fingers, self._odds = handshapes(self.hands), np.cumsum(np.concatenate(odds))

    def draw(self, rng: np.random.Generator) -> tuple[Array, Array]:
        """Hands, and the rows that they were made from. Some are drawn towards another shape, as in fast spelling."""
        rows, others = np.searchsorted(self._odds, rng.random((2, _BATCH)) * self._odds[-1])
        shares = 0.3 * rng.random((_BATCH, 1, 1)) * (rng.random((_BATCH, 1, 1)) < 0.3)
        fingers = self._fingers[rows] + (self._fingers[others] - self._fingers[rows]) * shares
        return _refilmed(with_handshapes(self.hands[rows], fingers), rng), rows


def _evened(weights: Array, shapes: Array) -> Array:
    weights = weights / np.bincount(shapes, weights)[shapes] ** 0.7
    return weights / weights.sum()


def _hands_of_signs(clips: Sequence[Clip], data: Path) -> tuple[Array, Array]:
    rows, coded = [], held_handshapes(data)
    for clip in clips:
        if coded.get(clip.gloss) in SHAPES and len(clip.gloss) > 1 and clip.signing:
            hands = stroke_of(clip.signing).hands[:, DOMINANT]
            hands = hands[np.round(_SAMPLED * (len(hands) - 1)).astype(int)]
            rows += [(hand, SHAPES.index(coded[clip.gloss])) for hand in in_palms(hands[found(hands)])]
    hands, shapes = zip(*rows, strict=True)
    return np.array(hands), np.array(shapes)


def _refilmed(hands: Array, rng: np.random.Generator) -> Array:
    """Other hands, from other angles. Some are mirrored, since a tracker can mistake the side."""
    count = len(hands)

    def normal(spread: float | tuple[float, ...], *shape: int) -> Array:
        return rng.normal(size=(count, *shape)) * spread

    bones = (hands[:, HAND_BONES[:, 1]] - hands[:, HAND_BONES[:, 0]]).reshape(count, 5, 4, 3)
    bends = (normal(0.03, 5, 4, 3) + normal(0.03, 5, 1, 3)) * np.array([0.35, 1, 1, 1])[:, None]
    bones = (bones + bends * length(bones)[..., None]) * np.exp(normal(0.05, 5, 4, 1) + normal(0.07, 1, 4, 1))
    hands = np.pad(bones.cumsum(axis=2).reshape(count, -1, 3), ((0, 0), (1, 0), (0, 0)))
    rolls = np.where(rng.random((count, 1)) < 0.15, rng.uniform(-180, 180, (count, 1)), normal(15, 1))
    turns = Rotation.from_euler("z", rolls, degrees=True) * Rotation.from_rotvec(normal((26, 34, 0), 3), degrees=True)
    stretch = np.exp(normal((0.1, 0.1, 0.25), 1, 3))
    stretch[:, 0, 0] *= np.where(rng.random(count) < 0.2, -1, 1)
    return (hands @ turns.as_matrix().swapaxes(1, 2) * stretch + normal((0.012, 0.012, 0.024), 21, 3)).astype("f")


def _initial_weights() -> dict[str, Tensor]:
    layers = {"in": (features_of(np.ones((1, 21, 3))).shape[1], _WIDTH), "out": (_WIDTH, _SIZE)}
    layers |= {f"block{block}.{end}": (_WIDTH, _WIDTH) for block in range(BLOCKS) for end in ("in", "out")}
    weights = {"centres": torch.randn(len(SHAPES), _SIZE) * 0.1}
    for name, (inputs, outputs) in layers.items():
        weights[f"{name}.weight"] = torch.randn(outputs, inputs) * (3 * inputs) ** -0.5
        weights[f"{name}.bias"] = torch.zeros(outputs)
    return weights


def _loss(weights: dict[str, Tensor], batches: _Batches, bfloat16: bool, rng: np.random.Generator) -> Tensor:
    (hands, rows), device = batches.draw(rng), weights["centres"].device
    with torch.autocast(device.type, torch.bfloat16, enabled=bfloat16):
        vectors = forward(weights, torch.from_numpy(features_of(hands)).to(device), TorchOperations(_DROP_SHARE))
    logits = normalize(vectors.float(), dim=-1) @ normalize(weights["centres"], dim=-1).T * _SCALE
    losses = cross_entropy(logits, torch.from_numpy(batches.shapes[rows]).to(device), reduction="none")
    tolerances = torch.from_numpy(batches.tolerances[rows]).to(losses)
    return ((1 - torch.exp(-tolerances * losses)) / tolerances).mean()
