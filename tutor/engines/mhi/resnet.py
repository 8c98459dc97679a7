"""ResNet-18 behind the paper's input adapter, written once: torch trains it, and LiteRT runs it."""

from typing import Protocol, TypeVar

FEATURES = 512
SLOPES = 1 / 8, 1 / 3
"""RReLU draws its slope between these in training, and takes their mean afterwards."""
ADAPTER = "adapter"

Maps = TypeVar("Maps")


class Operations(Protocol[Maps]):
    def convolve(self, x: Maps, layer: str, size: int, stride: int = 1) -> Maps:
        """A convolution with its batch normalisation, padded by half its size."""

    def activate(self, x: Maps) -> Maps: ...

    def pool(self, x: Maps) -> Maps:
        """The largest of each 3x3, at every other pixel."""

    def add(self, x: Maps, y: Maps) -> Maps: ...

    def mean(self, x: Maps) -> Maps: ...


def resnet(x: Maps, ops: Operations[Maps]) -> Maps:
    """A picture's 512 features. Layers have the names of the published ImageNet weights."""
    x = ops.activate(ops.pool(ops.convolve(ops.convolve(x, ADAPTER, 3), "conv1", 7, 2)))
    for stage in range(1, 5):
        for block in range(2):
            name, stride = f"layer{stage}.{block}", 2 if stage > 1 and block == 0 else 1
            change = ops.convolve(ops.activate(ops.convolve(x, f"{name}.conv1", 3, stride)), f"{name}.conv2", 3)
            x = ops.activate(ops.add(change, ops.convolve(x, f"{name}.downsample.0", 1, 2) if stride > 1 else x))
    return ops.mean(x)
