"""The figure's colours. A plain, dark top sets off the hands, as interpreters' clothes do."""

from dataclasses import dataclass

from tutor.guide.canvas import Colour

INK: Colour = (66, 38, 30)
FACE: Colour = (196, 140, 102)
FACE_SHADE: Colour = (170, 116, 84)
HAIR: Colour = (58, 42, 42)
LIPS: Colour = (140, 66, 62)
WHITE: Colour = (255, 252, 246)
HAND_BACK: Colour = (222, 164, 118)
HAND_PALM: Colour = (255, 222, 192)
CREASE: Colour = (206, 146, 116)
NAIL: Colour = (255, 236, 230)
MARK: Colour = (255, 196, 0)


@dataclass(frozen=True)
class Theme:
    background: Colour
    halo: Colour
    top: Colour
    sleeve: Colour
    seam: Colour
    panel_edge: Colour


LIGHT = Theme(
    background=(238, 242, 246),
    halo=(222, 231, 239),
    top=(38, 78, 104),
    sleeve=(50, 98, 128),
    seam=(22, 50, 70),
    panel_edge=(255, 255, 255),
)
DARK = Theme(
    background=(30, 35, 43),
    halo=(62, 71, 86),
    top=(44, 92, 120),
    sleeve=(58, 112, 144),
    seam=(18, 42, 60),
    panel_edge=(150, 164, 180),
)
