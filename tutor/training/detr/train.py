"""Trains the detector on a lexicon's own videos."""

import numpy as np
import torch
import transformers
from torch import Tensor
from transformers.image_transforms import corners_to_center_format
from transformers.loss.loss_for_object_detection import ForObjectDetectionLoss

from tutor.engines.detr.engine import path_of
from tutor.engines.detr.network import Detected, Network, token_centres
from tutor.engines.torch_device import best_device
from tutor.engines.weights import pack_weights
from tutor.model.lexicon import Lexicon
from tutor.signing.extract import signing_of
from tutor.text import tr
from tutor.training.detr.frames import NO_SIGN, Frames
from tutor.training.job import Job
from tutor.training.loop import run_steps

DEFAULT_BACKBONE = "resnet18"
STEPS_FOR_EACH_SIGN = 120
_BATCH = 12
_RATE, _BACKBONE_RATE = 4e-4, 3e-4
_TOKEN_NAME_WEIGHT, _TOKEN_BOX_WEIGHT = 4, 10


def train(lexicon: Lexicon, job: Job) -> bytes:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    torch.manual_seed(0)
    network = Network(job.backbone or DEFAULT_BACKBONE, len(lexicon.signs))
    frames = Frames(lexicon, network.side, job.stages(tr("Reading videos")))
    network.start_from_published()
    device = best_device()
    network.to(device, memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    for early in (network.backbone.embedder, network.backbone.encoder.stages[0]):
        early.requires_grad_(False).eval()

    def loss(rng: np.random.Generator) -> Tensor:
        pictures, signs, corners = (torch.from_numpy(part).to(device) for part in frames.draw(_BATCH, rng))
        boxes = corners_to_center_format(corners.float().nan_to_num())
        with torch.autocast(device.type, torch.bfloat16, enabled=job.bfloat16):
            detected = network(pictures)
        return _hungarian_loss(detected, signs, boxes, network) + _token_loss(detected, signs, boxes, network.side)

    groups = [
        {"params": [weight for weight in part.parameters() if weight.requires_grad], "lr": _BACKBONE_RATE}
        if part is network.backbone
        else {"params": list(part.parameters())}
        for part in network.children()
    ]
    run_steps(
        loss,
        network.state_dict(),
        [torch.optim.AdamW([*groups, {"params": [network.queries]}], _RATE, (0.9, 0.98), fused=True)],
        job.steps or STEPS_FOR_EACH_SIGN * len(lexicon.signs),
        job.folder / "detr.pt",
        {"backbone": network.name, "examples": lexicon.examples_digest},
        job.stages(tr("Training")),
        checkpoint_every=100,
        clip=1,
    )
    arrays = {name: weight.cpu().numpy() for name, weight in network.state_dict().items()}
    # Batch statistics can be too large for half precision.
    arrays = {name: array.astype(np.float16) if array.ndim > 1 else array for name, array in arrays.items()}
    taught = [(index, path_of(signing_of(e))) for index, sign in enumerate(lexicon.signs) for e in sign.examples]
    arrays |= {"taught.signs": np.array([s for s, _ in taught]), "taught.paths": np.stack([p for _, p in taught])}
    return pack_weights("detr", arrays, backbone=network.name)


def _hungarian_loss(detected: Detected, signs: Tensor, boxes: Tensor, network: Network) -> Tensor:
    targets = [
        {"class_labels": sign[sign != NO_SIGN], "boxes": box[sign != NO_SIGN]}
        for sign, box in zip(signs[:, None], boxes[:, None], strict=True)
    ]
    logits, found = detected.logits, detected.boxes
    return ForObjectDetectionLoss(logits[-1], targets, logits.device, found[-1], network.config, logits, found)[0]


def _token_loss(detected: Detected, signs: Tensor, boxes: Tensor, side: int) -> Tensor:
    """Each token in the box names the sign and the box, which teaches the backbone far more than one query does."""
    logits = detected.token_logits
    inside = ((token_centres(side).to(boxes) - boxes[:, None, :2]).abs() < boxes[:, None, 2:] / 2).all(dim=-1)
    # A small box counts as much as a large one, and as much as all that is around it.
    shares = inside / inside.sum(dim=1, keepdim=True).clamp(min=1)
    wanted = torch.where(inside, signs[:, None], logits.shape[-1] - 1)
    misnamed = torch.nn.functional.cross_entropy(logits.mT, wanted, reduction="none", label_smoothing=0.05)
    naming = misnamed * (shares + ~inside / inside.shape[1])
    boxing = (detected.token_boxes - boxes[:, None]).abs().sum(dim=-1) * shares
    return (_TOKEN_NAME_WEIGHT * naming + _TOKEN_BOX_WEIGHT * boxing).sum() / len(signs)
