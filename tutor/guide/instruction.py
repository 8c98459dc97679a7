"""A sign's written instruction, made from its notation or, where it has none, from its description."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from tutor.assessment.expression import needs
from tutor.guide.phrases import Hands, shape_sentence, turn_sentence, way_in_words
from tutor.model.description import BODY_PLACES, DIRECTIONS, Description, Part
from tutor.model.handshapes import HANDSHAPES
from tutor.model.letters import SPELT
from tutor.model.lexicon import Example, Lexicon, Question, Sign
from tutor.model.notation import (
    BODY_SPOTS,
    LIMB_SPOTS,
    NOWHERE,
    SPACE,
    TWIN,
    Expression,
    Pairing,
    Posture,
    Segment,
    Vector,
    parse,
)
from tutor.model.wording import TERMS
from tutor.text import mark, tr, without_isolates

_TIMES = {1: mark("once"), 2: mark("twice"), 3: mark("three times")}
_FACES = {
    Expression.BROWS: mark("Raise your eyebrows."),
    Expression.FROWN: mark("Lower your eyebrows."),
    Expression.NOD: mark("Nod as you sign."),
    Expression.SHAKE: mark("Shake your head as you sign."),
}
_QUESTIONS = {
    Question.NONE: "",
    Question.YES_OR_NO: mark("It asks for yes or no, so raise your eyebrows."),
    Question.OPEN: mark("It asks for more than yes or no, so lower your eyebrows."),
}
_PAIRINGS = {
    Pairing.ALTERNATING: mark("The hands take turns."),
    Pairing.ALONG: mark("The hands move as one."),
}
_BESIDE = (
    (mark("Hold {part} beside {place}."),) * 2,
    (mark("Hold {part} below {place}."), mark("Hold {part} above {place}.")),
    (mark("Hold {part} behind {place}."), mark("Hold {part} in front of {place}.")),
)
_SHAKES = (mark("from side to side"), mark("up and down"), mark("forward and back"))
_CIRCLES = (mark("a small circle like a wheel's"), mark("a small level circle"), mark("a small upright circle"))
"""By the axis that each goes round."""
_PATHS = {
    "curved": mark("Move in a curve."),
    "circle": mark("Move in a circle."),
    "zigzag": mark("Move to and fro."),
    "straight": mark("Move in a straight line."),
}
_PAIRS = {
    "two": mark("Your other hand takes part too."),
    "alike": mark("Both hands move alike."),
    "base": mark("Hold your other hand still."),
}
_AS_GOOD_AS_TOUCHING, _WORTH_SAYING, _A_LITTLE = 0.07, 0.095, 0.17


def instruction_for(sign: Sign, form: Example, description: Description | None, left_handed: bool = False) -> str:
    """`description` is needed only for a form with no notation. Raises TutorError."""
    dominant, other = (Hands.LEFT, Hands.RIGHT) if left_handed else (Hands.RIGHT, Hands.LEFT)
    sentences: list[str] = []
    if form.notation:
        for segment in parse(form.notation):
            sentences += [tr("Now the next part.")] * bool(sentences) + list(_segment(segment, dominant, other))
    elif description:
        sentences += _described(description, dominant)
    sentences = sentences or [tr("Watch the sign, and copy it.")]
    return without_isolates(" ".join([*sentences, *map(tr, needs(sign.marks))]))


def phrase_instruction(phrase: Sign, lexicon: Lexicon) -> str:
    def said(gloss: str) -> str:
        word = gloss.removeprefix(SPELT)
        return gloss.upper() if word == gloss else tr("spell {word}", word=word) if word else tr("spell your name")

    if phrase.spelt:
        return tr("Make one letter after another, and keep your hand up. Slide it aside for a double letter.")
    order = tr(
        "Go straight through, without lowering your hands: {signs}.",
        signs=", ".join(map(said, lexicon.glosses_in(phrase))),
    )
    return without_isolates(" ".join([order, tr(_QUESTIONS[phrase.question])]).strip())


def _segment(segment: Segment, dominant: Hands, other: Hands) -> Iterator[str]:
    hands = Hands.BOTH if segment.is_mirrored else dominant
    is_base = any(posture.place in LIMB_SPOTS for posture in segment.dominant)
    if is_base:
        yield from (_shape_and_turn if segment.other[0].place == SPACE else _start)(segment.other[0], other)
    first, flourish = segment.dominant[0], segment.flourish
    is_tap = flourish is not None and flourish.kind == "tap"
    yield from _start(first, hands, segment.times if is_tap else 0)
    if segment.other and not is_base:
        yield from _start(segment.other[0], other)
    for postures, own in ((segment.dominant, hands), (segment.other, other)):
        for before, after in pairwise(postures):
            yield from _move(before, after, own)
    times = tr(_TIMES[segment.times])
    if flourish and flourish.kind == "shake":
        way = tr(_SHAKES[_main_axis(flourish.ways[0])])
        yield tr("Move {hands} {way}, a little, {times}.", hands=hands.words, way=way, times=times)
    elif flourish and flourish.kind == "circle":
        circle = tr(_CIRCLES[3 - sum(map(_main_axis, flourish.ways))])
        yield tr("Move {hands} in {circle}, {times}.", hands=hands.words, circle=circle, times=times)
    elif segment.times > 1 and not is_tap:
        yield tr("Make that movement {times}.", times=times)
    if segment.wiggles:
        yield tr("Wiggle your fingers.")
    if segment.pairing in _PAIRINGS:
        yield tr(_PAIRINGS[segment.pairing])
    elif segment.pairing == Pairing.BOTH and segment.other:
        yield tr("Move {hands} in the same way.", hands=other.words)
    if segment.expression:
        yield tr(_FACES[segment.expression])


def _shape_and_turn(posture: Posture, hands: Hands) -> Iterator[str]:
    yield shape_sentence(posture.shape, hands)
    yield turn_sentence(posture.shape, posture.palm, posture.pointing, hands)


def _start(posture: Posture, hands: Hands, taps: int = 0) -> Iterator[str]:
    yield from _shape_and_turn(posture, hands)
    words, times = _part_and_place(posture), tr(_TIMES.get(taps, ""))
    if posture.place == SPACE:
        yield tr("Hold {hands} in front of you.", hands=hands.words)
    elif posture.place == TWIN and taps > 1:
        yield tr("Tap the hands together {times}, at {part}.", times=times, **words)
    elif posture.place == TWIN:
        yield tr("Let the hands meet at {part}.", **words) if posture.touches else tr("Hold the hands close together.")
    elif taps > 1:
        yield tr("Tap {part} on {place} {times}.", times=times, **words)
    elif math.hypot(*posture.shift) < _AS_GOOD_AS_TOUCHING:
        yield tr("Touch {place} with {part}.", **words)
    else:
        axis = _main_axis(posture.shift)
        yield tr(_BESIDE[axis][posture.shift[axis] < 0], **words)


def _move(before: Posture, after: Posture, hands: Hands) -> Iterator[str]:
    words, size = {"hands": hands.words, **_part_and_place(after)}, math.hypot(*after.shift)
    stays = (before.part, before.place, before.shift) == (after.part, after.place, after.shift) and after.place
    moves = not stays and (after.place or size > _WORTH_SAYING)
    if moves and not after.place:
        way = way_in_words(after.shift, hands)
        sentence = mark("Move {hands} {way}.") if size > _A_LITTLE else mark("Move {hands} a little {way}.")
        yield tr(sentence, way=way, **words)
    elif moves and after.place == SPACE:
        yield tr("Bring {hands} in front of you.", **words)
    elif moves and after.place == TWIN:
        yield tr("Bring the hands together at {part}.", **words)
    elif moves and _slides(before, after):
        yield tr("Slide {part} to {place}.", **words)
    elif moves:
        yield tr("Bring {part} onto {place}.", **words) if after.touches else tr("Bring {part} near {place}.", **words)
    if after.arc != NOWHERE:
        yield tr("Let the path curve {way}.", way=way_in_words(after.arc, hands))
    if not (moves or after.shape != before.shape or _is_turned(before.palm, after.palm)):
        yield _slight_turn(before, after, hands)
    elif _is_turned(before.palm, after.palm):
        yield tr("Turn the palm {way}.", way=way_in_words(after.palm, hands))
    elif _is_turned(before.pointing, after.pointing):
        yield tr("Tilt the hand to point {way}.", way=way_in_words(after.pointing, hands))
    if after.shape != before.shape:
        how = tr(HANDSHAPES[after.shape].how)
        yield tr("As you do, {how}.", how=how) if moves else tr("Then {how}.", how=how)


def _slides(before: Posture, after: Posture) -> bool:
    on_one_thing = (before.place in BODY_SPOTS) == (after.place in BODY_SPOTS) and before.place not in ("", SPACE)
    touching = max(math.hypot(*before.shift), math.hypot(*after.shift)) < _AS_GOOD_AS_TOUCHING
    return on_one_thing and touching and before.part == after.part and after.arc == NOWHERE


def _slight_turn(before: Posture, after: Posture, hands: Hands) -> str:
    """For a move that is nothing but a turn."""
    if after.pointing == before.pointing:
        return tr("Turn the palm {way}.", way=way_in_words(after.palm, hands))
    x, y, z = (
        now / math.hypot(*after.pointing) - then / math.hypot(*before.pointing)
        for then, now in zip(before.pointing, after.pointing, strict=True)
    )
    return tr("Tip {hands} {way}, from the wrist.", hands=hands.words, way=way_in_words((x, y, z), hands))


def _is_turned(before: Vector, after: Vector) -> bool:
    """By more than the eighth of a turn that a wrist adds by itself."""
    return sum(a * b for a, b in zip(before, after, strict=True)) < 0.6 * math.hypot(*before) * math.hypot(*after)


def _part_and_place(posture: Posture) -> dict[str, str]:
    place = BODY_SPOTS[posture.place][0] if posture.place in BODY_SPOTS else LIMB_SPOTS.get(posture.place, ("", ""))[1]
    return {"part": tr(LIMB_SPOTS[posture.part][0]), "place": tr(place)}


def _main_axis(way: Sequence[float]) -> int:
    return max(range(3), key=lambda axis: abs(way[axis]))


def _described(description: Description, dominant: Hands) -> Iterator[str]:
    pair, place = description[Part.HANDS], description[Part.PLACE]
    hands = Hands.BOTH if pair == "alike" else dominant
    if shape := description[Part.HANDSHAPE]:
        yield shape_sentence(shape, hands)
    elif pair == "one":
        yield tr("Use {hands}.", hands=dominant.words)
    if pair in _PAIRS:
        yield tr(_PAIRS[pair])
    if palm := description[Part.PALM]:
        yield tr("Face the palm {way}.", way=way_in_words(_way_of(palm), hands))
    if place in (*BODY_PLACES, "arm", "hand"):
        places = TERMS["place"] | {
            "eye": mark("your eye"),
            "arm": mark("your other arm"),
            "hand": LIMB_SPOTS["hand"][1],
        }
        sentence = mark("Touch {place}.") if description[Part.CONTACT] == "touch" else mark("Sign near {place}.")
        yield tr(sentence, place=tr(places[place]))
    elif place:
        yield tr("Sign in front of you.")
    if direction := description[Part.DIRECTION]:
        yield tr("Move {hands} {way}.", hands=hands.words, way=way_in_words(_way_of(direction), hands))
    if (path := description[Part.MOVEMENT]) in _PATHS and not (direction and path == "straight"):
        yield tr(_PATHS[path])
    if description[Part.REPEAT] == "repeated":
        yield tr("Repeat the movement.")


def _way_of(direction: str) -> Vector:
    axis, against = divmod(DIRECTIONS.index(direction), 2)
    x, y, z = ((-1 if against else 1) * (own == axis) for own in range(3))
    return x, y, z
