"""Run one of the networks in the mediapipe wheel through LiteRT."""

from collections.abc import Sequence

import cv2
import numpy as np
from ai_edge_litert.interpreter import Interpreter
from ai_edge_litert.schema_py_generated import Model

from tutor.model.landmarks import Array
from tutor.tracking.mediapipe_files import mediapipe_file
from tutor.tracking.native_logs import without_native_notices
from tutor.tracking.regions import Region


class Network:
    """One thread's copy of a network that looks at a square of a picture."""

    def __init__(self, name: str, outputs: Sequence[int], *, is_detector: bool = False) -> None:
        model = _with_outputs(mediapipe_file(f"modules/{name}.tflite").read_bytes(), outputs)
        with without_native_notices():
            self._interpreter = Interpreter(model_content=model, num_threads=1)
            self._interpreter.allocate_tensors()
        (given,) = self._interpreter.get_input_details()
        self._input = self._interpreter.tensor(given["index"])
        self._outputs = [output["index"] for output in self._interpreter.get_output_details()[: len(outputs)]]
        self._is_detector = is_detector
        self.name = name.partition("/")[2]
        self.side = int(given["shape"][1])

    def __call__(self, rgb: Array, region: Region) -> list[Array]:
        # Detectors were trained on black borders and values from -1 to 1; the others on 0 to 1.
        if self._is_detector:
            self._input()[0] = region.cut(rgb, self.side, cv2.BORDER_CONSTANT) * np.float32(2 / 255) - 1
        else:
            np.multiply(region.cut(rgb, self.side), np.float32(1 / 255), out=self._input()[0])
        self._interpreter.invoke()
        return [self._interpreter.get_tensor(output)[0] for output in self._outputs]


def sigmoid(logits: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(logits / 2)


def _with_outputs(model: bytes, keep: Sequence[int]) -> bytes:
    """The model with only these outputs. XNNPACK then drops the layers that fed the rest."""
    edited = bytearray(model)
    # A view into `edited`. It cannot shrink, so the kept outputs are repeated: packing a model anew is far slower.
    outputs = Model.GetRootAs(edited).Subgraphs(0).OutputsAsNumpy()
    outputs[:] = np.resize(outputs[list(keep)], len(outputs))
    return bytes(edited)
