"""Runs a trained detector, with no download."""

import torch
from transformers.image_transforms import center_to_corners_format

from tutor.engines.detr.network import Network
from tutor.engines.torch_device import best_device
from tutor.engines.weights import Weights
from tutor.errors import TutorError
from tutor.model.landmarks import Array
from tutor.text import tr


class Detector:
    def __init__(self, weights: Weights) -> None:
        arrays = {name: torch.tensor(array) for name, array in weights.arrays.items() if not name.startswith("taught.")}
        try:
            self._network = Network(weights.notes["backbone"], len(arrays["names.bias"]) - 1)
            self._network.load_state_dict(arrays)
        except (KeyError, RuntimeError, TypeError) as error:
            raise TutorError(tr("The lexicon's detr model does not fit this version. Train it again.")) from error
        self._device = best_device()
        self._network.to(self._device, memory_format=torch.channels_last).eval()  # type: ignore[call-overload]
        self.side = self._network.side

    @torch.inference_mode()
    def detect(self, pictures: Array) -> tuple[Array, Array]:
        """For each picture's surest query: (pictures, signs) chances, and (pictures, 4) corners as shares of it."""
        detected = self._network(torch.from_numpy(pictures).to(self._device))
        chances = detected.logits[-1].softmax(dim=-1)[..., :-1]
        surest = torch.arange(len(pictures)), chances.sum(dim=-1).argmax(dim=-1)
        return chances[surest].cpu().numpy(), center_to_corners_format(detected.boxes[-1][surest]).cpu().numpy()
