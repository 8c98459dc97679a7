"""Paints gloves onto a real video from its tracked landmarks. Whatever is measured on the result is synthetic.

Nearer parts hide further ones, moving hands blur, and the light wanders in brightness and colour.
"""

from collections.abc import Iterable, Iterator, Sequence

import cv2
import numpy as np

from tutor.model.geometry import FLIP_X, blend, length, palm_axes, palm_sizes, unit
from tutor.model.landmarks import FINGERS, LEFT, PALM, Array, Landmarks, found
from tutor.signing.repair import fill_gaps
from tutor.tracking.gloves.marks import (
    BAND_WIDTH,
    FINGER_RADIUS,
    PATCH_RADIUS,
    WRIST_WIDTH,
    band_centres,
    patch_centres,
)
from tutor.tracking.gloves.palette import Palette, Rgb
from tutor.video.frame import Frame

_CLOTH = (38, 36, 40)
_SUBPIXELS = 4
_CIRCLE = np.stack([np.cos(np.arange(16) * np.pi / 8), np.sin(np.arange(16) * np.pi / 8)], axis=1)
_EXPOSED = (-0.25, 0.0, 0.25)
"""The shutter is open for half of each frame's time."""
_NOISE_LEVELS = 3

Shape = tuple[float, Array, Rgb, float]
"""Its depth, its convex outline, its colour, and how well it is lit."""


def painted(frames: Iterable[Frame], clip: Landmarks, palette: Palette, rng: np.random.Generator) -> Iterator[Frame]:
    """`clip` holds the frames' landmarks. `palette` has the left and right gloves' colours, or all eight."""
    hands = fill_gaps(clip.times, clip.hands, 0.2)
    phases, periods = rng.uniform(0, 2 * np.pi, 2), rng.uniform(3, 6, 2)
    grain = None
    for frame in frames:
        at = int(np.abs(clip.times - frame.time).argmin())
        before, now, after = hands[np.clip([at - 1, at, at + 1], 0, len(hands) - 1)] * len(frame.rgb)
        moments = [blend(now, before if share < 0 else after, np.array(abs(share))) for share in _EXPOSED]
        rgb = _with_gloves(frame.rgb, moments, palette)
        level, warmth = np.sin(phases + 2 * np.pi * frame.time / periods)
        gains = (0.85 + 0.25 * level) * (1 + 0.1 * warmth * np.array([1, 0, -1]))
        if grain is None:
            grain = rng.normal(0, _NOISE_LEVELS, (2 * len(rgb), *rgb.shape[1:])).round().astype(np.int8)
        top = rng.integers(len(rgb))
        lit = cv2.transform(rgb, np.diag(gains))
        grainy: Array = cv2.add(lit, grain[top : top + len(rgb)], dtype=cv2.CV_8U)
        yield Frame(frame.time, grainy)


def _with_gloves(rgb: Array, moments: Sequence[Array], palette: Palette) -> Array:
    """`moments` are (2, 21, 3) hands in pixels, all within one exposure."""
    hands = np.stack(moments)
    if not found(hands).any():
        return rgb
    points, margin = hands[found(hands)][..., :2].reshape(-1, 2), np.nanmax(palm_sizes(hands))
    low = np.clip(points.min(axis=0) - margin, 0, None).astype(int)
    high = np.clip(points.max(axis=0) + margin, 0, None).astype(int)
    box = np.s_[low[1] : high[1], low[0] : high[0]]
    if not rgb[box].size:
        return rgb
    exposed = np.zeros(rgb[box].shape, np.float32)
    for moment in hands - np.append(low, 0):
        canvas = rgb[box].copy()
        # Depth is known only within a hand. The higher one is more often the one in front.
        for side in sorted(np.flatnonzero(found(moment)), key=lambda side: -moment[side, :, 1].mean()):
            for _, outline, colour, light in sorted(_shapes(moment[side], side, palette), key=lambda s: -s[0]):
                corners = cv2.convexHull(np.rint(outline * 2**_SUBPIXELS).astype(np.int32))
                cv2.fillConvexPoly(canvas, corners, [light * part for part in colour], cv2.LINE_AA, _SUBPIXELS)
        exposed += canvas
    glove: Array = cv2.GaussianBlur(exposed / len(hands), (0, 0), 0.6)
    if not palette.is_eight:  # The hand's own shading shows through thin cloth.
        grey = cv2.cvtColor(rgb[box], cv2.COLOR_RGB2GRAY).astype(np.float32) + 20
        folds = np.clip(grey / cv2.blur(grey, (9, 9)), 0.6, 1.2)
        glove *= np.where(np.abs(exposed / len(hands) - rgb[box]).max(axis=-1) > 1, folds, 1)[..., None]
    result = rgb.copy()
    result[box] = np.clip(glove, 0, 255)
    return result


def _shapes(hand: Array, side: int, palette: Palette) -> list[Shape]:
    size = float(palm_sizes(hand))
    axes = palm_axes(hand * FLIP_X) * FLIP_X if side == LEFT else palm_axes(hand)
    cloth, band = _CLOTH if palette.is_eight else palette.colours[side], palette.colours[side]
    ring, facing = _CIRCLE * size * FINGER_RADIUS, -float(axes[2, 2])
    wrist = band_centres(hand)
    along = unit(axes[1, :2]) * size * BAND_WIDTH / 2
    across = np.array([along[1], -along[0]]) * WRIST_WIDTH / BAND_WIDTH
    cuff = wrist[:2] + np.array([along + across, along - across, -along - across, across - along])
    palm = hand[[*PALM, 1, 2]]
    depth = float(patch_centres(hand)[2])
    outline = np.concatenate([(palm[:, None, :2] + 1.3 * ring).reshape(-1, 2), cuff])
    shapes: list[Shape] = [(depth, outline, cloth, 0.7 + 0.25 * abs(facing))]
    # A band is hidden only by a hand that points at the camera.
    shapes.append((depth + (1 if axes[1, 2] < -0.85 else -1e-3), cuff, band, 0.9))
    if palette.is_eight and facing > 0:
        patch = patch_centres(hand)[:2] + _CIRCLE @ axes[:2, :2] * size * PATCH_RADIUS
        shapes.append((depth - 2e-3, patch, palette.colours[-1], 0.6 + 0.35 * facing))
    starts, ends = hand[FINGERS[:, :-1]], hand[FINGERS[:, 1:]]
    lights = 0.6 + 0.4 * length(unit(ends - starts)[..., :2])
    outlines = np.concatenate([starts[:, :, None, :2] + ring, ends[:, :, None, :2] + ring], axis=2)
    depths = 0.3 * starts[..., 2] + 0.7 * ends[..., 2]
    for finger, bone in np.ndindex(lights.shape):
        colour = palette.colours[2 + finger] if palette.is_eight and bone == 2 else cloth
        shapes.append((depths[finger, bone], outlines[finger, bone], colour, float(lights[finger, bone])))
    return shapes
