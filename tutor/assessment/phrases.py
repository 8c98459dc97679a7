"""Every sentence that a hint can be. They are whole and finite in number, so that each can be translated."""

from itertools import combinations, product

from tutor.assessment import expression
from tutor.model.cause import Cause
from tutor.model.feedback import NOT_MEASURED
from tutor.model.landmarks import FINGER_NAMES

SIDES = ("left", "right")
DIRECTIONS = ("to your left", "to your right", "up", "down", "forward", "towards you")

LEVELS = {
    "forehead": -0.8,
    "eyes": -0.665,
    "nose": -0.563,
    "mouth": -0.448,
    "chin": -0.33,
    "shoulders": -0.08,
    "chest": 0.25,
    "stomach": 0.7,
}
"""Heights on the usual body, in shoulder widths below the shoulders."""

HEIGHT_VERBS = {"height": "Sign", "start-height": "Start", "end-height": "Finish"}

LESS_AND_MORE = {
    "thumb": ("Tuck your thumb in.", "Stick your thumb out."),
    "spread": ("Keep your fingers together.", "Spread your fingers apart."),
    "pinch": ("Bring the tips of your thumb and index finger together.", "Keep your thumb and index finger apart."),
    "opening": ("Close your hand as you sign.", "Open your hand as you sign."),
    "gap": ("Bring your hands closer together.", "Keep your hands further apart."),
    "size": ("Make the movement smaller.", "Make the movement bigger."),
    "repeats": ("Make one clear movement, without going back and forth.", "Repeat the movement."),
    "circling": ("Move in a straight line, without circling.", "Move your hand in a curve or circle."),
    "twist": ("Keep your wrist steady.", "Turn your wrist more as you sign."),
}
"""What to say where a measure is too high, and where it is too low."""

KEEP_SHAPE = "Keep the same handshape all the way through."
STAY_IN_PLACE = "Keep your hand in the same place."
BOTH_HANDS = "Use both hands, and keep both in the picture."
ONE_HAND = "Use one hand only, and rest the other."
WHOLE_SIGN = "Make the sign's whole movement before you lower your hands."


def fingers(names: tuple[str, ...], straighten: bool) -> str:
    listed = " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
    named = "all four fingers" if len(names) == 4 else f"your {listed} finger{'s' * (len(names) > 1)}"
    return f"Straighten {named}." if straighten else f"Keep {named} bent."


def height(verb: str, higher: bool, level: str | None) -> str:
    return f"{verb} {'higher' if higher else 'lower'}" + (f", level with your {level}." if level else ".")


def across(direction: str) -> str:
    return f"Sign further {direction}."


def travel(direction: str) -> str:
    return f"Move your hand {direction} as you sign."


def palm(direction: str) -> str:
    return f"Turn your palm to face {direction}."


def pointing(direction: str) -> str:
    return f"Tilt your hand so that your knuckles point {direction}."


def for_side(side: str, sentence: str) -> str:
    return f"{side.capitalize()} hand: {sentence[0].lower()}{sentence[1:]}"


def another_sign(gloss: str) -> str:
    return f'That looked like the sign for "{gloss}".'


UNLIKE = "That was a different sign. Watch it again, then copy it."


def all_sentences() -> list[str]:
    """For translators. `another_sign` is left out, as it holds a gloss: use `Feedback.instead`."""
    groups = [names for count in range(1, 5) for names in combinations(FINGER_NAMES[1:], count)]
    of_a_hand = [
        *(fingers(names, straighten) for names, straighten in product(groups, (True, False))),
        *(height(*words) for words in product(HEIGHT_VERBS.values(), (True, False), (None, *LEVELS))),
        *map(across, DIRECTIONS[:2]),
        *(phrase(direction) for phrase in (travel, palm, pointing) for direction in DIRECTIONS),
        *(sentence for pair in LESS_AND_MORE.values() for sentence in pair),
        KEEP_SHAPE,
        STAY_IN_PLACE,
    ]
    sided = [for_side(side, sentence) for side, sentence in product(SIDES, of_a_hand)]
    others = [BOTH_HANDS, ONE_HAND, WHOLE_SIGN, UNLIKE, *expression.SENTENCES, *NOT_MEASURED.values()]
    return [*of_a_hand, *sided, *others, *(cause.advice for cause in Cause)]
