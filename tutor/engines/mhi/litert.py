"""Builds the streams' networks as a LiteRT model, in memory. A lexicon then carries only numbers, never a program."""

from collections.abc import Mapping, Sequence
from typing import Any

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema

from tutor.engines.mhi.pictures import SIDE, STREAMS
from tutor.engines.mhi.resnet import SLOPES, resnet
from tutor.model.landmarks import Array

_SCHEMA_VERSION = 3
_TYPES = {"float32": schema.TensorType.FLOAT32, "int32": schema.TensorType.INT32, "int8": schema.TensorType.INT8}


def litert_model(arrays: Mapping[str, Array], streams: Sequence[str]) -> bytes:
    """One input and one output for each stream. A stream without kernels of its own shares the first one's."""
    graph = _Graph(arrays, streams[0])
    inputs, outputs = [], []
    for graph.stream in streams:
        inputs.append(graph.tensor((1, STREAMS[graph.stream].height, SIDE, STREAMS[graph.stream].channels)))
        outputs.append(resnet(inputs[-1], graph))
    codes = [schema.OperatorCodeT(builtinCode=code, deprecatedBuiltinCode=code) for code in graph.codes]
    main = schema.SubGraphT(tensors=graph.tensors, inputs=inputs, outputs=outputs, operators=graph.steps)
    model = schema.ModelT(version=_SCHEMA_VERSION, operatorCodes=codes, subgraphs=[main], buffers=graph.buffers)
    builder = flatbuffers.Builder(sum(array.nbytes for array in arrays.values()) + (1 << 20))
    builder.Finish(model.Pack(builder), file_identifier=b"TFL3")
    return bytes(builder.Output())


class _Graph:
    """Records operations on tensors, which are known by their number. Pictures are (1, height, width, channels)."""

    def __init__(self, arrays: Mapping[str, Array], first_stream: str) -> None:
        self._arrays, self._first_stream = arrays, first_stream
        self._stored: dict[int, int] = {}
        self.stream = first_stream
        self.tensors: list[Any] = []
        self.steps: list[Any] = []
        self.codes: list[int] = []
        self.buffers = [schema.BufferT()]

    def tensor(self, shape: Sequence[int]) -> int:
        self.tensors.append(schema.TensorT(shape=list(shape), type=_TYPES["float32"]))
        return len(self.tensors) - 1

    def convolve(self, x: int, layer: str, size: int, stride: int = 1) -> int:
        place, (_, height, width, channels) = f"{self.stream}/{layer}", self.tensors[x].shape
        kernels = self._arrays.get(f"{place}.kernels", self._arrays[f"{self._first_stream}/{layer}.kernels"])
        scale, bias = (self._arrays[f"{place}.{part}"].astype(np.float32) for part in ("scale", "bias"))
        expected = np.int8, (len(bias), size * size * channels), bias.shape
        if (kernels.dtype, kernels.shape, scale.shape) != expected:
            raise ValueError(f"{place} has the wrong shape")
        if size > 1:  # LiteRT's own padding is lopsided at a stride of two.
            margins = np.array([(0, 0), (size // 2,) * 2, (size // 2,) * 2, (0, 0)], dtype=np.int32)
            padded = (1, height + size - 1, width + size - 1, channels)
            x = self._step("PAD", [x, self._constant(margins)], padded)
        weights = self._constant(kernels, (len(kernels), size, size, channels))
        self.tensors[weights].quantization = schema.QuantizationParametersT(
            scale=np.maximum(scale, 1e-20), zeroPoint=np.zeros(len(scale), np.int64)
        )
        shape = (1, -(-height // stride), -(-width // stride), len(kernels))
        options = {"padding": schema.Padding.VALID, "strideW": stride, "strideH": stride}
        return self._step("CONV_2D", [x, weights, self._constant(bias)], shape, "Conv2DOptions", **options)

    def activate(self, x: int) -> int:
        return self._step("LEAKY_RELU", [x], self.tensors[x].shape, "LeakyReluOptions", alpha=sum(SLOPES) / 2)

    def pool(self, x: int) -> int:
        _, height, width, channels = self.tensors[x].shape
        options = {"strideW": 2, "strideH": 2, "filterWidth": 3, "filterHeight": 3}
        return self._step("MAX_POOL_2D", [x], (1, height // 2, width // 2, channels), "Pool2DOptions", **options)

    def add(self, x: int, y: int) -> int:
        return self._step("ADD", [x, y], self.tensors[x].shape, "AddOptions")

    def mean(self, x: int) -> int:
        axes = self._constant(np.array([1, 2], dtype=np.int32))
        return self._step("MEAN", [x, axes], (1, self.tensors[x].shape[-1]), "ReducerOptions")

    def _constant(self, values: Array, shape: Sequence[int] | None = None) -> int:
        data = values.reshape(-1).view(np.uint8)
        if id(values) not in self._stored:
            self._stored[id(values)] = len(self.buffers)
            self.buffers.append(schema.BufferT(data=data))
        number = self.tensor(shape or values.shape)
        self.tensors[number].type, self.tensors[number].buffer = _TYPES[values.dtype.name], self._stored[id(values)]
        return number

    def _step(self, name: str, inputs: list[int], shape: Sequence[int], options: str = "", **settings: float) -> int:
        code = getattr(schema.BuiltinOperator, name)
        if code not in self.codes:
            self.codes.append(code)
        output = self.tensor(shape)
        step = schema.OperatorT(opcodeIndex=self.codes.index(code), inputs=inputs, outputs=[output])
        if options:
            step.builtinOptionsType = getattr(schema.BuiltinOptions, options)
            step.builtinOptions = getattr(schema, f"{options}T")(**settings)
        self.steps.append(step)
        return output
