"""Describes a sign by running its streams' networks."""

import threading
from collections.abc import Sequence
from functools import lru_cache
from weakref import WeakKeyDictionary

import numpy as np
from ai_edge_litert.interpreter import Interpreter

from tutor.engines.mhi.litert import litert_model
from tutor.engines.mhi.pictures import FACE_STREAMS, FRAMES, HAND_STREAMS, STREAMS, Pictures
from tutor.engines.weights import unpack_weights
from tutor.errors import TutorError
from tutor.model.geometry import unit
from tutor.model.landmarks import HAND_POINTS, Array
from tutor.model.lexicon import Blob
from tutor.model.signing import Signing
from tutor.text import tr
from tutor.tracking.native_logs import without_native_notices


class Network:
    def __init__(self, model: Blob) -> None:
        arrays, notes = unpack_weights(model)
        self._heads = {name: array.astype(np.float32) for name, array in arrays.items() if "/head." in name}
        self._projects = any(name.endswith(".weight") for name in self._heads)
        try:
            self.streams = tuple(notes["streams"].split())
            with without_native_notices():
                self._interpreter = Interpreter(model_content=litert_model(arrays, self.streams), num_threads=1)
                self._interpreter.allocate_tensors()
            self._inputs = [given["index"] for given in self._interpreter.get_input_details()]
            self._outputs = [made["index"] for made in self._interpreter.get_output_details()]
            self.size = len(self._fused(self._parts(Pictures(np.zeros((FRAMES, 2, HAND_POINTS, 3))))))
        except (LookupError, RuntimeError, TypeError, ValueError) as error:
            raise TutorError(tr("The mhi model is damaged. Train it again, and attach the new one.")) from error
        self.needs_face = bool(FACE_STREAMS.keys() & self.streams)
        self._lock = threading.Lock()
        # Fitting again after an edit then costs only the new examples.
        self._described: WeakKeyDictionary[Signing, Array] = WeakKeyDictionary()

    def describe(self, signing: Signing, streams: Sequence[str] = ()) -> Array:
        """A unit vector, from every stream or from these."""
        with self._lock:
            if signing not in self._described:
                only_hands = HAND_STREAMS.keys() >= set(self.streams)
                self._described[signing] = self._parts(Pictures.of(signing, only_hands=only_hands))
            return self._fused(self._described[signing][list(map(self.streams.index, streams or self.streams))])

    def _fused(self, parts: Array) -> Array:
        """The streams' vectors side by side, as in the paper. Where heads project them, their sum counts as much."""
        joined = unit(unit(parts).reshape(-1))
        return unit(np.concatenate([joined, unit(parts.sum(axis=0))])) if self._projects else joined

    def _parts(self, pictures: Pictures) -> Array:
        for stream, given in zip(self.streams, self._inputs, strict=True):
            self._interpreter.tensor(given)()[0] = np.moveaxis(STREAMS[stream].picture(pictures), 0, -1)
        self._interpreter.invoke()
        parts = []
        for stream, made in zip(self.streams, self._outputs, strict=True):
            features = self._interpreter.get_tensor(made)[0]
            projected = self._heads[f"{stream}/head.weight"] @ features if self._projects else features
            parts.append(projected + self._heads[f"{stream}/head.offset"])
        return np.stack(parts)


@lru_cache(maxsize=2)
def network_of(model: Blob) -> Network:
    return Network(model)
