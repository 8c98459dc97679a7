"""Trains the small network that estimates a hand's 21 points from the marks of an eight-colour glove."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import safetensors.numpy
import torch

from research.datasets import Clip
from tutor.model.body_frame import BodyFrame
from tutor.model.geometry import as_right_hands
from tutor.model.landmarks import HAND_POINTS, Array, found
from tutor.tracking.gloves.marks import BAND, MARKS, POINT_SCALE, Marks, described, marks_of
from tutor.training.job import Job
from tutor.training.model import as_stored

_WIDTHS = (192, 192, 192)
_STEPS, _BATCH = 9000, 384
_FRAME_STEP = 2
_MOST_MISSED = 0.4
"""Blur and the other hand hide marks too."""
_MISTAKEN, _MISTAKEN_BY = 0.025, 0.2
"""A mark can be the other hand's, or a speck on the face."""
_PLACE_NOISE, _AREA_NOISE, _SIZE_NOISE = 0.007, 0.35, 0.08


def train(clips: Sequence[Clip], job: Job) -> bytes:
    """The file of weights. It takes a minute, so it keeps no checkpoint."""
    hands, steps = np.concatenate([_right_hands(clip) for clip in clips]), job.steps or _STEPS
    torch.manual_seed(0)
    rng = np.random.default_rng(0)
    shown = [marks_of(part) for part in np.array_split(hands, len(hands) // 4096 + 1)]
    places, turns = (np.concatenate(parts) for parts in zip(*shown, strict=True))
    sizes = (described(shown[0])[0].shape[1], *_WIDTHS, HAND_POINTS * 3)
    layers = torch.nn.ModuleList(torch.nn.Linear(*pair) for pair in pairwise(sizes))
    optimiser = torch.optim.AdamW(layers.parameters(), fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=steps, pct_start=0.1)
    for _ in range(steps):
        rows = rng.integers(len(hands), size=_BATCH)
        given, wanted = _disturbed(Marks(places[rows], turns[rows]), hands[rows], rng)
        values = torch.from_numpy(given)
        for depth, layer in enumerate(layers):
            values = layer(values.relu() if depth else values)
        optimiser.zero_grad()
        torch.nn.functional.smooth_l1_loss(values, torch.from_numpy(wanted), beta=0.05).backward()
        optimiser.step()
        schedule.step()
    return safetensors.numpy.save(as_stored(layers.state_dict()))


def _right_hands(clip: Clip) -> Array:
    landmarks = clip.landmarks[::_FRAME_STEP]
    frame = BodyFrame.of(landmarks.body)
    assert frame is not None
    hands = as_right_hands(frame.to_body(landmarks.hands)[:, ::-1])
    return hands[found(hands)]


def _disturbed(marks: Marks, hands: Array, rng: np.random.Generator) -> tuple[Array, Array]:
    """The network's input and target, as an imperfect camera and home-made gloves would give them."""
    size = rng.lognormal(0, _SIZE_NOISE, (len(hands), 1, 1))
    places = (marks.places + rng.normal(0, _PLACE_NOISE, marks.places.shape)) * size
    places[:, 1:] += rng.normal(0, _MISTAKEN_BY, places[:, 1:].shape) * (
        rng.random(places[:, 1:, :1].shape) < _MISTAKEN
    )
    missing = _MOST_MISSED * rng.random((len(hands), 1)) ** 2
    missed = (rng.random((len(hands), MARKS)) < missing) | np.isnan(places[..., 0])
    missed[missed.all(axis=1), BAND] = False
    places[missed] = np.nan
    given, origin = described(Marks(places, marks.turn * rng.lognormal(0, _AREA_NOISE, len(hands))))
    wanted = hands * size
    wanted[..., :2] -= origin
    return given, (wanted * POINT_SCALE).reshape(len(hands), -1).astype(np.float32)
