"""The joint angles of each handshape of the inventory."""

from functools import cache

import numpy as np

from tutor.model.landmarks import Array

_BENDS = {
    "s": (2, 2, 2),  # Straight
    "u": (20, 12, 6),  # Cupped
    "c": (18, 40, 26),  # Curved
    "h": (54, 8, 4),  # Half bent, at the base
    "f": (66, 10, 6),  # Flat: bent at the base
    "p": (76, 22, 12),  # Pinching
    "o": (42, 56, 36),  # Round
    "b": (52, 66, 44),  # Bowed, under the thumb
    "k": (10, 86, 62),  # Hooked
    "e": (22, 108, 72),  # Curled
    "t": (50, 80, 30),  # Draped over the thumb
    "x": (78, 106, 56),  # Folded
}
_SPREADS = {
    "together": (-3, 0, 3, 6),
    "loose": (6, 1, -5, -12),
    "spread": (14, 1, -12, -27),
    "v": (15, -11, 0, 3),
    "horns": (6, 0, 0, -16),
    "crossed": (-19, 12, 3, 6),
}
_THUMBS = {
    "out": (18, 46, -8, -14),
    "ajar": (16, 33, 2, -8),
    "aside": (0, 40, -4, -14),
    "up": (14, 50, -10, -20),
    "flush": (2, 23, 4, 26),
    "beside": (16, 26, 17, 12),
    "in": (90, 32, 52, 48),
    "across": (84, 47, 34, 60),
    "on-ring": (100, 46, 30, 38),
    "on-little": (120, 54, 24, 26),
    "to-index": (73, 53, 28, 26),
    "to-middle": (102, 42, 8, 6),
    "to-ring": (121, 52, 14, 12),
    "to-little": (125, 62, 26, 18),
    "to-tips": (90, 49, 11, 18),
    "pinch": (92, 52, 0, 0),
    "opposite": (82, 56, 4, 6),
    "beneath": (84, 62, 0, 0),
    "c": (74, 58, 2, 22),
    "claw": (48, 46, 10, 28),
    "under": (100, 56, 68, 70),
    "between": (72, 25, 20, 16),
    "wrapped": (90, 66, 47, 25),
    "through": (84, 31, 25, -14),
    "through-ring": (118, 37, 28, -5),
    "through-little": (125, 56, 48, -8),
    "key": (45, 26, 8, 14),
}
_SHAPES = {
    "1": ("sxxx", "together", "across"),
    "flat_1": ("fxxx", "together", "across"),
    "curved_1": ("cxxx", "together", "across"),
    "bent_1": ("kxxx", "together", "across"),
    "d": ("sooo", "together", "to-middle"),
    "g": ("fxxx", "together", "beneath"),
    "baby_o": ("oxxx", "together", "to-index"),
    "l": ("sxxx", "together", "out"),
    "curved_l": ("cxxx", "together", "c"),
    "bent_l": ("kxxx", "together", "out"),
    "h": ("ssxx", "together", "on-ring"),
    "open_h": ("ssxx", "together", "out"),
    "flat_h": ("ffxx", "together", "on-ring"),
    "r": ("ssxx", "crossed", "on-ring"),
    "v": ("ssxx", "v", "on-ring"),
    "flat_v": ("ffxx", "v", "on-ring"),
    "curved_v": ("ccxx", "v", "on-ring"),
    "bent_v": ("kkxx", "v", "on-ring"),
    "p": ("shxx", "together", "between"),
    "3": ("ssxx", "v", "out"),
    "w": ("sssb", "spread", "on-little"),
    "4": ("ssss", "spread", "in"),
    "5": ("ssss", "spread", "out"),
    "flatspread_5": ("hhhh", "spread", "opposite"),
    "curved_5": ("cccc", "spread", "claw"),
    "open_b": ("ssss", "together", "ajar"),
    "closed_b": ("ssss", "together", "in"),
    "flat_b": ("ffff", "together", "aside"),
    "c": ("cccc", "together", "c"),
    "o": ("oooo", "together", "to-tips"),
    "flat_o": ("pppp", "together", "pinch"),
    "e": ("eeee", "together", "under"),
    "s": ("xxxx", "together", "wrapped"),
    "a": ("xxxx", "together", "beside"),
    "f": ("osss", "spread", "to-index"),
    "8": ("soss", "spread", "to-middle"),
    "open_8": ("sfss", "spread", "out"),
    "i": ("xxxs", "horns", "across"),
    "y": ("xxxs", "spread", "out"),
    "horns": ("sxxs", "horns", "across"),
    "ily": ("sxxs", "horns", "out"),
    "open_a": ("xxxx", "together", "up"),
    "b": ("ssss", "together", "flush"),
    "cupped_b": ("uuuu", "together", "flush"),
    "flat_c": ("hhhh", "together", "opposite"),
    "flat_4": ("ffff", "together", "in"),
    "curved_4": ("cccc", "spread", "in"),
    "bent_5": ("kkkk", "spread", "claw"),
    "open_e": ("kkkk", "together", "out"),
    "curved_h": ("ccxx", "together", "on-ring"),
    "flat_open_h": ("ffxx", "together", "out"),
    "open_n": ("hhxx", "together", "opposite"),
    "flat_n": ("ppxx", "together", "pinch"),
    "flat_m": ("fffx", "together", "on-ring"),
    "bent_3": ("kkxx", "v", "out"),
    "closed_x": ("exxx", "together", "key"),
    "t": ("txxx", "horns", "through"),
    "n": ("ttxx", "together", "through-ring"),
    "m": ("tttx", "together", "through-little"),
    "6": ("ssso", "spread", "to-little"),
    "7": ("ssos", "spread", "to-ring"),
    "open_f": ("hsss", "spread", "opposite"),
    "relaxed": ("uuuu", "loose", "ajar"),
}
"""Each finger's bend from the index on, their spread, and the thumb."""


@cache
def angles_for(handshape: str) -> Array:
    """(5, 4) as in `hand`."""
    bends, spread, thumb = _SHAPES[handshape]
    fingers = [(aside, *_BENDS[bend]) for bend, aside in zip(bends, _SPREADS[spread], strict=True)]
    angles = np.array([_THUMBS[thumb], *fingers], dtype=float)
    angles[1, 1] += 20 * (spread == "crossed")  # The index finger passes before the middle one.
    return angles
