"""The streams' networks as torch tensors: one trunk of convolutions, and each stream's adapter and normalisation."""

from collections.abc import Sequence

import numpy as np
import safetensors.torch
import torch
from huggingface_hub import hf_hub_download
from torch import Tensor
from torch.nn import functional

from tutor.engines.mhi.pictures import STREAMS
from tutor.engines.mhi.resnet import ADAPTER, SLOPES, resnet
from tutor.errors import TutorError
from tutor.model.landmarks import Array
from tutor.text import tr

BACKBONE = "timm/resnet18.a1_in1k"
_EPSILON = 1e-5
_TRUNK = "trunk"
_KERNEL_SPREAD = 0.05
"""Normalisation undoes any scale, so the kernels get one that ordinary learning rates can move."""


class Networks:
    """Convolutions are kept as (outputs, rows * columns * inputs) matrices, which suits both Muon and LiteRT."""

    def __init__(self, streams: Sequence[str], device: torch.device, bfloat16: bool) -> None:
        self.streams, self._device = streams, device
        self._dtype = torch.bfloat16 if bfloat16 else torch.float32
        self.learning = True
        """Otherwise it computes what the exported networks do."""
        self.weights: dict[str, Tensor] = {}
        self.statistics: dict[str, Tensor] = {}
        published = _imagenet_weights()
        for layer in (name.removesuffix(".weight") for name, weight in published.items() if weight.ndim == 4):
            norm = layer.replace("conv", "bn").replace("downsample.0", "downsample.1")
            gain = published[f"{norm}.weight"]
            # Gains are kept positive, since they become the scales of 8-bit weights that the streams share.
            kernels = published[f"{layer}.weight"].permute(0, 2, 3, 1).flatten(1) * gain.sign()[:, None]
            self._add(f"{_TRUNK}/{layer}.weight", kernels * (_KERNEL_SPREAD / kernels.std()))
            for stream in streams:
                self._add_norm(f"{stream}/{layer}", gain.abs(), published[f"{norm}.bias"])
        for stream in streams:
            self._add(f"{stream}/{ADAPTER}.kernels", _adapter(STREAMS[stream].channels, stream == "merged-hands"))
            self._add_norm(f"{stream}/{ADAPTER}", torch.ones(3), torch.zeros(3))

    def features(self, pictures: dict[str, Array]) -> dict[str, Tensor]:
        """(signs, 512) for each stream's (signs, channels, height, width) uint8 pictures."""
        kernels = {
            name: self.weights[name].to(self._dtype) for name in self.weights if name.endswith((".weight", ".kernels"))
        }
        features = {}
        for stream, batch in pictures.items():
            x = torch.from_numpy(batch).to(self._device).to(self._dtype, memory_format=torch.channels_last)
            features[stream] = resnet(x, _Operations(self, kernels, stream)).float()
        return features

    def exported(self) -> dict[str, Array]:
        """As `tutor.engines.mhi.network` reads them: 8-bit kernels, with the normalisation folded into their scales."""
        arrays = {}
        values = {name: tensor.detach().cpu().numpy() for name, tensor in (self.weights | self.statistics).items()}
        for place in (name.removesuffix(".gain") for name in values if name.endswith(".gain")):
            layer = place.partition("/")[2]
            owner = place if layer == ADAPTER else f"{self.streams[0]}/{layer}"
            kernels = values[_kernels_of(place)]
            step = np.abs(kernels).max(axis=1) / 127 + 1e-12
            gain = np.abs(values[f"{place}.gain"]) / np.sqrt(values[f"{place}.variance"] + _EPSILON)
            arrays[f"{owner}.kernels"] = np.round(kernels / step[:, None]).astype(np.int8)
            arrays[f"{place}.scale"] = step * gain
            arrays[f"{place}.bias"] = values[f"{place}.bias"] - values[f"{place}.mean"] * gain
        return arrays

    def _add(self, name: str, weight: Tensor) -> None:
        self.weights[name] = weight.to(self._device).clone().requires_grad_()

    def _add_norm(self, place: str, gain: Tensor, bias: Tensor) -> None:
        self._add(f"{place}.gain", gain)
        self._add(f"{place}.bias", bias)
        self.statistics[f"{place}.mean"] = torch.zeros(len(gain), device=self._device)
        self.statistics[f"{place}.variance"] = torch.ones(len(gain), device=self._device)


class _Operations:
    def __init__(self, networks: Networks, kernels: dict[str, Tensor], stream: str) -> None:
        self._weights, self._statistics = networks.weights, networks.statistics
        self._kernels, self._stream, self._learning = kernels, stream, networks.learning

    def convolve(self, x: Tensor, layer: str, size: int, stride: int = 1) -> Tensor:
        place = f"{self._stream}/{layer}"
        kernels = self._kernels[_kernels_of(place)].unflatten(1, (size, size, -1)).permute(0, 3, 1, 2)
        return functional.batch_norm(
            functional.conv2d(x, kernels, stride=stride, padding=size // 2),
            self._statistics[f"{place}.mean"],
            self._statistics[f"{place}.variance"],
            self._weights[f"{place}.gain"].abs(),
            self._weights[f"{place}.bias"],
            training=self._learning,
            eps=_EPSILON,
        )

    def activate(self, x: Tensor) -> Tensor:
        """RReLU with one slope for the layer. torch's own draws one for each value, which is slow on a CPU."""
        return functional.leaky_relu(x, torch.empty(()).uniform_(*SLOPES).item() if self._learning else sum(SLOPES) / 2)

    def pool(self, x: Tensor) -> Tensor:
        return functional.max_pool2d(x, 3, 2, ceil_mode=True)

    def add(self, x: Tensor, y: Tensor) -> Tensor:
        return x + y

    def mean(self, x: Tensor) -> Tensor:
        return x.mean(dim=(2, 3))


def _kernels_of(place: str) -> str:
    layer = place.partition("/")[2]
    return f"{place}.kernels" if layer == ADAPTER else f"{_TRUNK}/{layer}.weight"


def _adapter(channels: int, close_up: bool) -> Tensor:
    """(3, 3 * 3 * channels), starting as early, middle and late in red, green and blue, which ImageNet can read."""
    # Close-ups lie on top of each other, so each colour takes only a few of them.
    moments, spread = (
        ((0.3, 0.5, 0.7), 0.03) if close_up else ((0, 0.5, 1), 0.15) if channels < 8 else ((0.2, 0.5, 0.8), 0.1)
    )
    shares = torch.softmax(-(((torch.linspace(0, 1, channels) - torch.tensor(moments)[:, None]) / spread) ** 2) / 2, 1)
    blur = torch.tensor([0.15, 0.7, 0.15])
    return (torch.outer(blur, blur)[None, :, :, None] * shares[:, None, None] / shares.max()).flatten(1)


def _imagenet_weights() -> dict[str, Tensor]:
    try:
        return safetensors.torch.load_file(hf_hub_download(BACKBONE, "model.safetensors"))
    except OSError as error:
        message = tr("The backbone {name} could not be downloaded. Training needs the internet once.", name=BACKBONE)
        raise TutorError(message) from error
