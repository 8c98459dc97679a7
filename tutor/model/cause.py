"""The reasons for which a sign is not seen."""

from enum import StrEnum


class Cause(StrEnum):
    """Why no sign was seen."""

    NOBODY = "nobody"
    TOO_DARK = "too-dark"
    TOO_FAR = "too-far"
    OUT_OF_PICTURE = "out-of-picture"
    NO_GLOVES = "no-gloves"
    NO_SIGN = "no-sign"
    BACKLIT = "backlit"
    UNEVEN_LIGHT = "uneven-light"
    SLOW_PICTURE = "slow-picture"
    FROZEN = "frozen"
    CROWDED = "crowded"

    @property
    def reason(self) -> str:
        """For a teacher, about a clip."""
        return _WORDING[self][0]

    @property
    def advice(self) -> str:
        """For a learner, about an attempt."""
        return _WORDING[self][1]


_WORDING = {
    Cause.NOBODY: (
        "nobody is in the picture",
        "Nobody was in the picture. Sit so that your head and shoulders show.",
    ),
    Cause.TOO_DARK: (
        "it is too dark",
        "It was too dark to see your hands. Turn on a light, or face a window.",
    ),
    Cause.TOO_FAR: (
        "the signer is too far away",
        "You were too far away to see your hands. Come closer to the camera.",
    ),
    Cause.OUT_OF_PICTURE: (
        "the hands are out of the picture",
        "Your hands were out of the picture. Raise them to sign, or move back from the camera.",
    ),
    Cause.NO_GLOVES: (
        "no eight-colour gloves were seen",
        "No eight-colour gloves were seen. Put them on and raise them, or check their colours.",
    ),
    Cause.NO_SIGN: (
        "the hands stay at rest",
        "Your hands stayed at rest. Raise them, sign, and lower them again.",
    ),
    Cause.BACKLIT: (
        "the light is behind the signer",
        "The light was behind you, so your hands were in shadow. Turn to face the light.",
    ),
    Cause.UNEVEN_LIGHT: (
        "coloured or uneven light falls on the signer",
        "Coloured or uneven light fell on your hands. Move out of a projector's beam or a patch of sun.",
    ),
    Cause.SLOW_PICTURE: (
        "the picture is too slow for the hands",
        "The picture was too slow to follow your hands. Add light, or sign more slowly.",
    ),
    Cause.FROZEN: (
        "the picture freezes",
        "The picture froze during your sign. Sign it again.",
    ),
    Cause.CROWDED: (
        "someone else is in view",
        "Someone else was in view. Sit in the middle of the picture, and sign it again.",
    ),
}
