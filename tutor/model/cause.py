"""The reasons for which a sign is not seen."""

from enum import StrEnum

from tutor.model.message import Message
from tutor.text import mark, tr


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
    HIDDEN_FINGERS = "hidden-fingers"
    NO_JOINTS = "no-joints"

    @property
    def reason(self) -> str:
        """The cause in a few words, for a teacher whose clip shows no sign."""
        return tr(_REASONS[self])

    @property
    def message(self) -> Message:
        """The hint for a learner whose attempt was not seen."""
        return Message(f"unseen.{self}")

    @property
    def advice(self) -> str:
        return str(self.message)


_REASONS = {
    Cause.NOBODY: mark("nobody is in the picture"),
    Cause.TOO_DARK: mark("it is too dark"),
    Cause.TOO_FAR: mark("the signer is too far away"),
    Cause.OUT_OF_PICTURE: mark("the hands are out of the picture"),
    Cause.NO_GLOVES: mark("no eight-colour gloves were seen"),
    Cause.NO_SIGN: mark("the hands stay at rest"),
    Cause.BACKLIT: mark("the light is behind the signer"),
    Cause.UNEVEN_LIGHT: mark("coloured or uneven light falls on the signer"),
    Cause.SLOW_PICTURE: mark("the picture is too slow for the hands"),
    Cause.FROZEN: mark("the picture freezes"),
    Cause.CROWDED: mark("someone else is in view"),
    Cause.HIDDEN_FINGERS: mark("the fingers hide each other"),
    Cause.NO_JOINTS: mark("the fingers' joints were not measured"),
}
