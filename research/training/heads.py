"""The reader and the comparer as torch parameters, with their losses."""

from collections.abc import Mapping

import torch
from torch import Tensor
from torch.nn import functional

from tutor.engines.embedding.heads import CLASSES, COMPARED, compare, read
from tutor.model.description import Part
from tutor.model.landmarks import Array
from tutor.training.model import WHOLE_SIZE, TorchOperations

_HIDDEN, _COMPARED_SIZE = 192, 128
_TOLERANCE = 0.2
"""Of a generalised cross-entropy. A name can be another form, and one label can cover two."""
_OPERATIONS = TorchOperations(0)


def head_weights() -> dict[str, Tensor]:
    layers = {
        "read.in": (WHOLE_SIZE, _HIDDEN),
        **{f"read.{part}": (_HIDDEN, len(classes)) for part, classes in CLASSES.items()},
        "compare.each": (WHOLE_SIZE, _COMPARED_SIZE),
        "compare.in": (4 * _COMPARED_SIZE, _HIDDEN),
        "compare.out": (_HIDDEN, len(COMPARED)),
    }
    weights = {}
    for name, (inputs, outputs) in layers.items():
        weights[f"{name}.weight"] = torch.randn(outputs, inputs) * (0.5 / inputs) ** 0.5
        weights[f"{name}.bias"] = torch.zeros(outputs)
    return weights


def reading_loss(weights: Mapping[str, Tensor], vectors: Tensor, allowed: Mapping[Part, Array]) -> Tensor:
    """Each part must be read as one of the values that its coding allows."""
    losses = []
    for part, logits in read(weights, functional.dropout(vectors, 0.15), _OPERATIONS).items():
        excluded = torch.from_numpy(~allowed[part]).to(vectors.device)
        losses.append(_tolerant(logits.float().log_softmax(dim=-1).masked_fill(excluded, -1e4).logsumexp(dim=-1)))
    return torch.stack(losses).sum()


def comparing_loss(
    weights: Mapping[str, Tensor], real: Tensor, changed: Tensor, centres: Tensor, changes: Array
) -> Tensor:
    """A take must be told from the other signer's, and from the sign's centre, by just the parameter that was changed.

    `real` and `changed` are (2, pairs, n), and changed pair j was made from real pair j.
    """
    count = changed.shape[1]
    others = torch.cat([real.flip(0), functional.normalize(centres, dim=-1).detach().expand_as(real)])
    attempts = torch.cat([real, changed], dim=1).repeat(2, 1, 1).flatten(0, 1)
    examples = torch.cat([others, others[:, :count]], dim=1).flatten(0, 1)
    odds = compare(weights, attempts, examples, _OPERATIONS).float()
    labels = functional.pad(torch.from_numpy(changes + 1), (real.shape[1], 0)).repeat(4).to(odds.device)
    return _tolerant(-functional.cross_entropy(functional.pad(odds, (1, 0)), labels, reduction="none"))


def _tolerant(log_chances: Tensor) -> Tensor:
    return ((1 - torch.exp(_TOLERANCE * log_chances)) / _TOLERANCE).mean()
