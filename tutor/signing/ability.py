"""What a learner's hands can do and a tracker can measure, so that they are judged on that alone."""

from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from tutor.model.geometry import as_right_hands, with_handshapes
from tutor.model.landmarks import HAND_POINTS, Array, Detail
from tutor.model.lexicon import Lexicon, Sign
from tutor.model.signing import OTHER, Signing
from tutor.tracking.gloves.marks import as_tips
from tutor.tracking.skin.keypoints import as_outline


def _flat_hand() -> Array:
    """(21, 3) a plain open hand, along `palm_axes` in palm sizes."""
    bases = np.array([(0.25, 0.2), (0.28, 1.0), (0.0, 1.03), (-0.22, 0.97), (-0.42, 0.86)])
    directions = np.array([(0.55, 0.75), (0.05, 1), (0, 1), (-0.05, 1), (-0.1, 0.8)])
    points = np.zeros((HAND_POINTS, 3), dtype=np.float32)
    points[1:, :2] = (bases[:, None] + directions[:, None] * np.array([0, 0.4, 0.65, 0.85])[:, None]).reshape(-1, 2)
    return points


FLAT_HAND = _flat_hand()


@dataclass(frozen=True)
class Ability:
    two_hands: bool = True
    fingers: bool = True
    """False for limited finger movement."""
    detail: Detail = Detail.JOINTS
    """The most that was measured of both the attempt and the examples."""
    head: bool = True
    """False for limited head or face movement: no nod, shake or raised brows are asked for."""

    @property
    def name(self) -> str:
        hands = f"{'two-hands' if self.two_hands else 'one-hand'}{'' if self.fingers else '-no-fingers'}"
        return hands if self.detail == Detail.JOINTS else f"{hands}-{self.detail.name.lower()}"

    def best_takes(self, lexicon: Lexicon) -> Lexicon:
        """Without the takes of less than this detail, wherever their sign has a better one."""

        def best(sign: Sign) -> Sign:
            least = min(self.detail, max((example.detail for example in sign.examples), default=self.detail))
            return replace(sign, examples=tuple(example for example in sign.examples if example.detail >= least))

        if all(example.detail >= self.detail for sign in lexicon.signs for example in sign.examples):
            return lexicon
        return replace(lexicon, signs=tuple(map(best, lexicon.signs)))

    def reduce(self, signing: Signing) -> Signing:
        """Take from an attempt or an example what this learner is not judged on."""
        if self == FULL_ABILITY:
            return signing
        hands = signing.hands.copy()
        if self.detail == Detail.OUTLINE:
            hands = as_outline(hands)
        elif self.detail < signing.detail:
            hands = as_tips(hands)
        if not self.two_hands:
            hands[:, OTHER] = np.nan
        if not self.fingers:
            hands = as_right_hands(with_handshapes(as_right_hands(hands), FLAT_HAND))
        return replace(signing, hands=hands, centres={}, detail=min(self.detail, signing.detail))


FULL_ABILITY = Ability()
ABILITIES = tuple(
    Ability(two_hands, fingers, detail)
    for detail, two_hands, fingers in product(reversed(Detail), (True, False), (True, False))
)
"""Within each detail, the learner without limits comes first."""
