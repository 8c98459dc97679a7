"""The sentence for each code of a `Message`. Reword any, but never change what a code or a value means."""

from collections.abc import Mapping, Sequence
from datetime import date
from string import Formatter
from typing import Any

from tutor.text import day_in_words, mark, tr, without_isolates

SENTENCES = {
    # Handshape. A measure's ".less" is said where the attempt has too much of it.
    "fingers.less": mark("Keep {fingers} bent."),
    "fingers.more": mark("Straighten {fingers}."),
    "thumb.less": mark("Tuck your thumb in."),
    "thumb.more": mark("Stick your thumb out."),
    "spread.less": mark("Keep your fingers together."),
    "spread.more": mark("Spread your fingers apart."),
    "pinch.less": mark("Bring the tips of your thumb and index finger together."),
    "pinch.more": mark("Keep your thumb and index finger apart."),
    "opening.less": mark("Close your hand as you sign."),
    "opening.more": mark("Open your hand as you sign."),
    "opening.none": mark("Keep the same handshape all the way through."),
    # Location
    "height.up": mark("Sign higher."),
    "height.up-to": mark("Sign higher, level with {place}."),
    "height.down": mark("Sign lower."),
    "height.down-to": mark("Sign lower, level with {place}."),
    "start-height.up": mark("Start higher."),
    "start-height.up-to": mark("Start higher, level with {place}."),
    "start-height.down": mark("Start lower."),
    "start-height.down-to": mark("Start lower, level with {place}."),
    "end-height.up": mark("Finish higher."),
    "end-height.up-to": mark("Finish higher, level with {place}."),
    "end-height.down": mark("Finish lower."),
    "end-height.down-to": mark("Finish lower, level with {place}."),
    "place.touch": mark("Touch {place}. You were at {seen_place}."),
    "place.near": mark("Sign at {place}. You were at {seen_place}."),
    "place.touch-unseen": mark("Touch {place}. Your face was not measured, so where you were is not known."),
    "place.near-unseen": mark("Sign at {place}. Your face was not measured, so where you were is not known."),
    "across": mark("Sign further {direction}."),
    "gap.less": mark("Bring your hands closer together."),
    "gap.more": mark("Keep your hands further apart."),
    # Movement
    "travel": mark("Move your hand {direction} as you sign."),
    "travel.instead": mark("Move your hand {direction} as you sign. It moved {seen_direction}."),
    "travel.none": mark("Keep your hand in the same place."),
    "size.less": mark("Make the movement smaller."),
    "size.more": mark("Make the movement bigger."),
    "repeats.less": mark("Make one clear movement, without going back and forth."),
    "repeats.more": mark("Repeat the movement."),
    "circling.less": mark("Move in a straight line, without circling."),
    "circling.more": mark("Move your hand in a curve or circle."),
    "twist.less": mark("Keep your wrist steady."),
    "twist.more": mark("Turn your wrist more as you sign."),
    "unfinished": mark("Make the sign's whole movement before you lower your hands."),
    # Orientation
    "palm": mark("Turn your palm to face {direction}."),
    "palm.instead": mark("Turn your palm to face {direction}. It faced {seen_direction}."),
    "pointing.instead": mark("Point your knuckles {direction}. They pointed {seen_direction}."),
    "pointing": mark("Tilt your hand so that your knuckles point {direction}."),
    # The whole sign
    "hands.one": mark("Use one hand only, and rest the other."),
    "hands.both": mark("Use both hands, and keep both in the picture."),
    "sign.other": mark('That looked like the sign for "{gloss}".'),
    "sign.unlike": mark("That was a different sign. Watch it again, then copy it."),
    "sign.unknown": mark("That was no sign I know."),
    # Letters. A "shape" is the key to one of `HANDSHAPES`.
    "shape.a": mark("Rest your thumb against the side of your index finger."),
    "shape.s": mark("Wrap your thumb across the front of your fingers."),
    "shape.t": mark("Put your thumb between your index and middle fingers."),
    "shape.n": mark("Put your thumb between your middle and ring fingers."),
    "shape.m": mark("Put your thumb between your ring and little fingers."),
    "shape.e": mark("Curl your fingertips down to your thumb, and keep your thumb below them."),
    "shape.h": mark("Keep your index and middle fingers together, side by side."),
    "shape.v": mark("Spread your index and middle fingers apart, and keep your thumb on your ring finger."),
    "shape.r": mark("Cross your middle finger over your index finger."),
    "shape.p": mark("Tip your middle finger forward, and put your thumb against it."),
    "shape.d": mark("Round your middle finger to the tip of your thumb."),
    "shape.1": mark("Straighten your index finger, and fold the others under your thumb."),
    "shape.bent_1": mark("Hook your index finger."),
    "shape.g": mark("Hold your thumb out beside your index finger, a little apart."),
    "shape.l": mark("Stick your thumb out, square to your index finger."),
    "shape.i": mark("Straighten your little finger, and keep your thumb in."),
    "shape.y": mark("Stick out your thumb and your little finger."),
    "shape.c": mark("Curve your fingers, and keep your thumb apart from them."),
    "shape.o": mark("Round your fingers until their tips meet your thumb."),
    "shape.f": mark("Touch the tip of your index finger to your thumb."),
    "shape.w": mark("Spread three fingers, and hold your little finger down with your thumb."),
    "shape.closed_b": mark("Keep your fingers together, and fold your thumb across your palm."),
    "fingers.fold": mark("Fold {fingers} down."),
    "fingers.point": mark("Point your fingers {direction}."),
    "letter.contact": mark("Touch your other hand at {spot}."),
    "letter.draw": mark("Draw the letter's whole path with {spot}."),
    "letter.still": mark("Hold the letter still."),
    "letter.double": mark("For a double letter, slide your hand a little to the side, or bounce it."),
    "letter.other": mark('That looked like "{gloss}".'),
    # Phrases and spelt words
    "part.missing": mark('"{gloss}" was missing.'),
    "part.swapped": mark('"{gloss}" came out of order.'),
    "part.instead": mark('"{seen_gloss}" came in place of "{gloss}".'),
    "part.extra": mark('"{gloss}" was extra.'),
    # By `Mark`
    "missing.shake": mark("Shake your head from side to side as you sign."),
    "missing.nod": mark("Nod as you sign: down and straight up again, with your eyes on the screen."),
    "missing.brows": mark("Start with a relaxed face, and raise your eyebrows as you sign."),
    "unchecked.shake": mark("Your hands were right. Your face was not seen well enough to check the head shake."),
    "unchecked.nod": mark("Your hands were right. Your face was not seen well enough to check the nod."),
    "unchecked.brows": mark("Your hands were right. Your face was not seen well enough to check the eyebrows."),
    # By `Cause`
    "unseen.nobody": mark("Nobody was in the picture. Sit so that your head and shoulders show."),
    "unseen.too-dark": mark("It was too dark to see your hands. Turn on a light, or face a window."),
    "unseen.too-far": mark("You were too far away to see your hands. Come closer to the camera."),
    "unseen.out-of-picture": mark(
        "Your hands were out of the picture. Raise them to sign, or move back from the camera."
    ),
    "unseen.other-hand": mark(
        "This sign uses your other hand where the picture does not reach. Move back, or tilt the camera down."
    ),
    "unseen.no-gloves": mark("No eight-colour gloves were seen. Put them on and raise them, or check their colours."),
    "unseen.no-sign": mark("Your hands stayed at rest. Raise them, sign, and lower them again."),
    "unseen.backlit": mark("The light was behind you, so your hands were in shadow. Turn to face the light."),
    "unseen.uneven-light": mark(
        "Coloured or uneven light fell on your hands. Move out of a projector's beam or a patch of sun."
    ),
    "unseen.slow-picture": mark("The picture was too slow to follow your hands. Add light, or sign more slowly."),
    "unseen.frozen": mark("The picture froze during your sign. Sign it again."),
    "unseen.crowded": mark("Someone else was in view. Sit in the middle of the picture, and sign it again."),
    "unseen.hidden-fingers": mark("The camera cannot tell which letter that is. Turn your hand a little to the side."),
    "unseen.no-joints": mark("Spelling is read from the joints of bare fingers, and those were not measured."),
    # The notice of a restored database
    "database.damaged": mark(
        "{file} was damaged. What could still be read of it was saved. It is kept as {kept} until a learner is deleted."
    ),
    "database.missing": mark("{file} was missing. To start afresh, delete {backup} with it."),
    "backup.restored": mark("The backup of {day} was restored. Later work may be lost."),
    "backup.none": mark("There was no backup yet."),
}

_SEEN = {
    "fingers.less": mark("Yours looked straighter."),
    "fingers.more": mark("Yours looked bent."),
    "thumb.less": mark("It stuck out."),
    "thumb.more": mark("It was tucked in."),
    "spread.less": mark("They were spread."),
    "spread.more": mark("They were together."),
    "pinch.less": mark("They were apart."),
    "pinch.more": mark("They came together."),
    "opening.less": mark("It closed too little."),
    "opening.more": mark("It opened too little."),
    "opening.none": mark("Yours changed."),
    **dict.fromkeys(("height.up", "start-height.up", "end-height.up"), mark("You were too low.")),
    **dict.fromkeys(("height.down", "start-height.down", "end-height.down"), mark("You were too high.")),
    "across": mark("You were too far the other way."),
    "gap.less": mark("They were too far apart."),
    "gap.more": mark("They were too close."),
    "travel": mark("It moved too little that way."),
    "travel.none": mark("Yours travelled."),
    "size.less": mark("Yours was too big."),
    "size.more": mark("Yours was too small."),
    "repeats.less": mark("You repeated it."),
    "repeats.more": mark("You made it too few times."),
    "circling.less": mark("Yours curved."),
    "circling.more": mark("Yours was too straight."),
    "twist.less": mark("It turned."),
    "twist.more": mark("It turned too little."),
    "unfinished": mark("Only a part of it was seen."),
    "palm": mark("It was turned too little."),
    "pointing": mark("It was tilted too little."),
    "hands.one": mark("Both were raised."),
    "hands.both": mark("Only one was seen."),
}
"""What follows a hint whose value `seen` is true."""

TERMS = {
    "direction": {
        "left": mark("to your left"),
        "right": mark("to your right"),
        "up": mark("up"),
        "down": mark("down"),
        "forward": mark("forward"),
        "back": mark("towards you"),
    },
    "place": {
        "head": mark("your head"),
        "trunk": mark("your body"),
        "forehead": mark("your forehead"),
        "eyes": mark("your eyes"),
        "nose": mark("your nose"),
        "cheek": mark("your cheek"),
        "mouth": mark("your mouth"),
        "chin": mark("your chin"),
        "neck": mark("your neck"),
        "shoulders": mark("your shoulders"),
        "chest": mark("your chest"),
        "stomach": mark("your stomach"),
    },
    "spot": {
        "thumb": mark("your thumb"),
        "index": mark("your index finger"),
        "middle": mark("your middle finger"),
        "ring": mark("your ring finger"),
        "little": mark("your little finger"),
        "palm": mark("your palm"),
    },
    "finger": {"index": mark("index"), "middle": mark("middle"), "ring": mark("ring"), "little": mark("little")},
}
"""The words for a value, by the last part of its name: {place} and {seen_place} are both places.

{fingers} is a list of fingers. Any other value, such as {gloss}, is filled in as it is.
"""

_FINGERS = {
    1: mark("your {first} finger"),
    2: mark("your {first} and {second} fingers"),
    3: mark("your {first}, {second} and {third} fingers"),
    4: mark("all four fingers"),
}
_SIDES = {"left": mark("Left hand: {hint}"), "right": mark("Right hand: {hint}")}
"""Any hint can have a `side`, which says the hand that it is for."""
_IN_PART = mark('"{gloss}": {hint}')
"""And a `part`, which says the sign of a phrase or the letter of a word that it is for."""


def sentence_for(code: str, values: Mapping[str, Any]) -> str:
    try:
        names = [name for _, name, _, _ in Formatter().parse(SENTENCES[code]) if name]
        sentence = tr(SENTENCES[code], **{name: _words(name, values[name]) for name in names})
        if values.get("seen"):
            sentence = f"{sentence} {tr(_SEEN[code])}"
        if "side" in values:
            sentence = tr(_SIDES[values["side"]], hint=sentence[0].lower() + sentence[1:])
        if "part" in values:
            sentence = tr(_IN_PART, gloss=values["part"], hint=sentence)
    except (KeyError, TypeError, ValueError):
        sentence = tr("A message from a newer Sign Tutor ({code}).", code=code)
    return without_isolates(sentence)


def _words(name: str, value: Any) -> str:
    kind = name.rpartition("_")[2]
    if kind == "fingers":
        return _fingers(value)
    if kind == "day":
        return day_in_words(date.fromisoformat(value))
    return tr(TERMS[kind][value]) if kind in TERMS else str(value)


def _fingers(fingers: Sequence[str]) -> str:
    named = zip(("first", "second", "third"), fingers, strict=False)
    return tr(_FINGERS[len(fingers)], **{position: _words("finger", finger) for position, finger in named})
