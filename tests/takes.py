"""Real takes for tests, and ways to alter them."""

from dataclasses import replace

import numpy as np

from research.datasets import by_sign
from research.datasets import read_wlasl as wlasl
from research.validation import train_without_validation
from tutor.model.body_frame import BodyFrame
from tutor.model.geometry import interpolate
from tutor.model.landmarks import Observation
from tutor.model.lexicon import Lexicon, Sign

BOOK, DRINK = "07069", "17709"
"""A two-handed and a one-handed sign by right-handers, from rest to rest."""


def most_filmed_signs(data, count):
    """The training clips of the signs that have most."""
    return sorted(by_sign(train_without_validation(data)).values(), key=len, reverse=True)[:count]


def take(data, clip):
    return wlasl(data)[clip].landmarks


def lexicon_of(data, clips):
    """A lexicon from {gloss: clip numbers}."""
    return Lexicon("test", tuple(Sign(g, tuple(wlasl(data)[c].example for c in names)) for g, names in clips.items()))


def in_body_frame(clip, change):
    """The clip with `change` applied to its (frames, 2, 21, 3) hands, in shoulder widths from the neck."""
    frame = BodyFrame.of(clip.body)
    return replace(clip, hands=frame.to_picture(change(frame.to_body(clip.hands))))


def at_fps(clip, fps):
    times = np.arange(clip.times[0], clip.times[-1] + 1e-6, 1 / fps)
    hands, body = (interpolate(clip.times, part, times) for part in (clip.hands, clip.body))
    return replace(clip, times=times, hands=hands, body=body, flaws=None)


def padded(clip, before, after):
    """With its first and last frames held for so many more frames."""
    frames = np.clip(np.arange(-before, len(clip) + after), 0, len(clip) - 1)
    return replace(clip[frames], times=np.arange(len(frames)) / 30)


def resting_at(clip, height):
    """Wherever a hand is missing or lower, it lies flat at this height instead, as on a desk or in the lap."""

    def rest(hands):
        seen = hands[~np.isnan(hands[:, 1, 0, 0]), 1][0]
        flat = (seen - seen[0]) * (0.5, 0.1, 1)
        lying = np.stack([flat * (-1, 1, 1) + (0.4, height, 0), flat + np.array([-0.4, height, 0])])
        down = ~(hands[:, :, [0, 5, 9, 13, 17], 1].mean(axis=-1) < height)
        return np.where(down[..., None, None], lying, hands)

    return in_body_frame(clip, rest)


def observations(clip):
    return [
        Observation(time, hands, body, None, clip.frame_wh, 0.5)
        for time, hands, body in zip(clip.times, clip.hands, clip.body, strict=True)
    ]
