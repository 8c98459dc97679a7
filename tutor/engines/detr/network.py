"""ResNet, a feature pyramid and DETR."""

from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn
from transformers import DetrConfig, DetrForObjectDetection, ResNetBackbone, ResNetConfig
from transformers.models.detr.modeling_detr import (
    DetrDecoder,
    DetrEncoder,
    DetrMLPPredictionHead,
    DetrSinePositionEmbedding,
)

from tutor.errors import TutorError, check_choice
from tutor.text import mark, tr

STRIDE = 16
"""Pixels to a token of the transformer."""
QUERIES = 3
"""A frame shows one sign at most."""
_PYRAMID_WIDTH = 128
_PUBLISHED_DETR = "facebook/detr-resnet-50"
_IMAGENET_MEAN, _IMAGENET_SPREAD = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)


@dataclass(frozen=True)
class Size:
    depths: tuple[int, ...]
    bottleneck: bool
    side: int
    """Of the picture, in pixels."""
    layers: int
    """Of the encoder, and of the decoder."""


SIZES = {
    "resnet18": Size((2, 2, 2, 2), False, 160, 2),
    "resnet34": Size((3, 4, 6, 3), False, 192, 3),
    "resnet50": Size((3, 4, 6, 3), True, 224, 6),
    "resnet101": Size((3, 4, 23, 3), True, 224, 6),
    "resnet152": Size((3, 8, 36, 3), True, 224, 6),
}


class Detected(NamedTuple):
    logits: Tensor
    """(layers, pictures, queries, signs + 1) after each layer of the decoder. The last class is no sign."""
    boxes: Tensor
    """(layers, pictures, queries, 4) centre and size, as shares of the picture."""
    token_logits: Tensor
    """(pictures, tokens, signs + 1) each token's own guess, row by row."""
    token_boxes: Tensor
    """(pictures, tokens, 4)"""


def token_centres(side: int) -> Tensor:
    """(tokens, 2) x and y, as shares of the picture."""
    steps = (torch.arange(side // STRIDE) + 0.5) * STRIDE / side
    return torch.cartesian_prod(steps, steps).flip(1)


class Pyramid(nn.Module):
    """Passes the deep stages' meaning down to the fine ones, then gathers the levels on the grid that DETR reads."""

    def __init__(self, channels: list[int], width: int) -> None:
        super().__init__()
        self.sideways = nn.ModuleList(
            nn.Sequential(nn.Conv2d(count, _PYRAMID_WIDTH, 1, bias=False), nn.BatchNorm2d(_PYRAMID_WIDTH))
            for count in channels
        )
        self.gather = nn.ModuleList(nn.Conv2d(_PYRAMID_WIDTH, width, step, step) for step in (4, 2, 1))
        self.norm = nn.BatchNorm2d(width)

    def forward(self, stages: list[Tensor]) -> Tensor:
        level, gathered = self.sideways[-1](stages[-1]), []
        for place in reversed(range(len(self.gather))):
            level = self.sideways[place](stages[place]) + nn.functional.interpolate(level, scale_factor=2)
            gathered.append(self.gather[place](level))
        return self.norm(sum(gathered))


class Network(nn.Module):
    """The detector, made without a download. Its weights come from `start_from_published`, or a trained file."""

    def __init__(self, backbone: str, signs: int) -> None:
        super().__init__()
        check_choice(backbone, SIZES, mark("There is no backbone called '{name}'. Choose from: {names}."))
        size = SIZES[backbone]
        self.name, self.side = backbone, size.side
        channels = [count * (4 if size.bottleneck else 1) for count in (64, 128, 256, 512)]
        self.backbone = ResNetBackbone(
            ResNetConfig(
                depths=list(size.depths),
                hidden_sizes=channels,
                layer_type="bottleneck" if size.bottleneck else "basic",
                out_indices=[1, 2, 3, 4],
            )
        )
        self.config = DetrConfig(
            backbone_config=self.backbone.config,
            encoder_layers=size.layers,
            decoder_layers=size.layers,
            num_labels=signs,
            auxiliary_loss=True,
            dropout=0.0,
            eos_coefficient=0.3,
        )
        width = self.config.d_model
        self.pyramid = Pyramid(channels, width)
        self.encoder, self.decoder = DetrEncoder(self.config), DetrDecoder(self.config)
        self.queries = nn.Parameter(torch.randn(QUERIES, width) / 2)
        self.names = nn.Linear(width, signs + 1)
        self.boxes = DetrMLPPredictionHead(width, width, 4, 3)
        self.token_names, self.token_boxes = nn.Linear(width, signs + 1), nn.Linear(width, 4)
        for last in (self.token_boxes, self.boxes.layers[-1]):
            for weight in last.parameters():
                nn.init.zeros_(weight)
        self.anchors = nn.Buffer(
            nn.functional.pad(token_centres(size.side), (0, 2), value=0.25).logit(), persistent=False
        )
        self.places = DetrSinePositionEmbedding(width // 2, normalize=True)

    def start_from_published(self) -> None:
        """ImageNet's backbone, and the first layers of COCO's transformer. They are downloaded once."""
        resnet = f"microsoft/{self.name.replace('resnet', 'resnet-')}"
        try:
            backbone = ResNetBackbone.from_pretrained(resnet, use_safetensors=True)
            # With this backbone in its settings, DETR's own is left out, and needs no further library.
            detr = DetrForObjectDetection.from_pretrained(
                _PUBLISHED_DETR, config=self.config, ignore_mismatched_sizes=True, use_safetensors=True
            )
        except OSError as error:
            message = mark(
                "The weights that training starts from ({resnet} and {detr}) could not be downloaded "
                "from Hugging Face. Check the connection, or choose another --backbone."
            )
            raise TutorError(tr(message, resnet=resnet, detr=_PUBLISHED_DETR)) from error
        self.backbone.load_state_dict(backbone.state_dict())
        self.encoder.load_state_dict(detr.model.encoder.state_dict())
        self.decoder.load_state_dict(detr.model.decoder.state_dict())

    def forward(self, pictures: Tensor) -> Detected:
        """Detect in (pictures, side, side, 3) uint8."""
        mean, spread = (torch.tensor(values, device=pictures.device) for values in (_IMAGENET_MEAN, _IMAGENET_SPREAD))
        grid = self.pyramid(self.backbone(((pictures / 255 - mean) / spread).permute(0, 3, 1, 2)).feature_maps)
        places = self.places(grid.shape, grid.device, torch.float32).flatten(2).transpose(1, 2)
        tokens = grid.flatten(2).transpose(1, 2) + places
        tokens = self.encoder(tokens, spatial_position_embeddings=places).last_hidden_state
        token_logits, token_boxes = self.token_names(tokens).float(), self.anchors + self.token_boxes(tokens)
        # Queries that start from the likeliest tokens need not spend many epochs on learning where to look.
        likeliest = token_logits.softmax(dim=-1)[..., -1].topk(QUERIES, largest=False).indices[..., None]
        answers = self.decoder(
            tokens.take_along_dim(likeliest, 1) + self.queries,
            encoder_hidden_states=tokens,
            spatial_position_embeddings=places,
            object_queries_position_embeddings=places.take_along_dim(likeliest, 1),
        ).intermediate_hidden_states
        boxes = token_boxes.take_along_dim(likeliest, 1).detach() + self.boxes(answers)
        return Detected(self.names(answers).float(), boxes.sigmoid(), token_logits, token_boxes.sigmoid())
