"""Aligns what was seen in an attempt with the signs or letters that were expected, and names what differs."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tutor.model.feedback import Feedback, Hint, Parameter, PartFeedback, Verdict
from tutor.model.message import Message


class Sighting(NamedTuple):
    """A stretch of an attempt that may be this sign or letter. Sightings may overlap."""

    gloss: str
    start: float
    end: float
    if_expected: float
    """What it is worth where it is expected. One that is worth nothing is never chosen."""
    otherwise: float


@dataclass(frozen=True)
class Alignment:
    matched: list[Sighting | None]
    """For each that was expected."""
    instead: dict[int, Sighting]
    """By the place of one that was not matched."""
    swapped: dict[int, Sighting]
    """By the place of one that was made elsewhere."""
    extra: list[Sighting]


def align(
    expected: Sequence[str],
    sightings: Sequence[Sighting],
    belongs: Callable[[Sighting, list[Sighting]], bool] = lambda other, neighbours: False,
) -> Alignment:
    """The sightings that are worth most, without overlap. `belongs` tells what is only a part of its neighbours."""
    chosen = _best_choice(expected, sightings)
    matched: list[Sighting | None] = [None] * len(expected)
    for sighting, place in chosen:
        if place is not None:
            matched[place] = sighting
    others: list[tuple[Sighting, range]] = []
    for turn, (sighting, place) in enumerate(chosen):
        before = next((own for _, own in reversed(chosen[:turn]) if own is not None), -1)
        after = next((own for _, own in chosen[turn:] if own is not None), len(expected))
        neighbours = list(filter(None, (matched[own] for own in (before, after) if 0 <= own < len(expected))))
        if place is None and not belongs(sighting, neighbours):
            others.append((sighting, range(before + 1, after)))
    alignment, lacking = Alignment(matched, {}, {}, []), [place for place, own in enumerate(matched) if own is None]
    for sighting, gap in sorted(others, key=lambda other: other[0].gloss not in [expected[n] for n in lacking]):
        if own := [place for place in lacking if expected[place] == sighting.gloss and place not in gap]:
            alignment.swapped[own[0]] = sighting
        elif own := [place for place in lacking if place in gap]:
            alignment.instead[own[0]] = sighting
        else:
            alignment.extra.append(sighting)
        lacking = [place for place in lacking if place not in own[:1]]
    return alignment


def unmatched(alignment: Alignment, place: int, gloss: str) -> PartFeedback:
    if other := alignment.instead.get(place):
        return replaced(gloss, other.gloss)
    return missing(gloss, "part.swapped") if place in alignment.swapped else missing(gloss)


def replaced(gloss: str, other: str) -> PartFeedback:
    hint = Hint(Parameter.SIGN, Message.of("part.instead", gloss=gloss, seen_gloss=other))
    return PartFeedback(gloss, Verdict.WRONG, hint, other)


def missing(gloss: str, code: str = "part.missing") -> PartFeedback:
    return PartFeedback(gloss, Verdict.WRONG, Hint(Parameter.ORDER, Message.of(code, gloss=gloss)))


def extra_hint(gloss: str) -> Hint:
    return Hint(Parameter.ORDER, Message.of("part.extra", gloss=gloss))


def overall(expected: str, parts: Sequence[PartFeedback], extra: Sequence[Hint]) -> Feedback:
    """`correct` needs every part and nothing more. `close` needs at least half of them to be recognisable."""
    verdicts = [part.verdict for part in parts]
    faults = sorted((part for part in parts if part.hint), key=lambda part: _URGENCY.index(part.verdict))
    hints = [_naming(part) for part in faults if part.verdict != Verdict.NOT_SEEN] + list(extra)
    if not hints:
        verdict = Verdict.NOT_SEEN if Verdict.NOT_SEEN in verdicts else Verdict.CORRECT
    else:
        verdict = Verdict.WRONG if 2 * verdicts.count(Verdict.WRONG) > len(parts) else Verdict.CLOSE
    hints += [_naming(part) for part in faults if part.verdict == Verdict.NOT_SEEN]
    return Feedback(expected, verdict, hints=tuple(hints[:_MOST_HINTS]), parts=tuple(parts))


_MOST_HINTS = 3
_URGENCY = Verdict.WRONG, Verdict.CLOSE, Verdict.NOT_SEEN, Verdict.CORRECT


def _naming(part: PartFeedback) -> Hint:
    assert part.hint
    message = part.hint.message
    if message.code.startswith("part."):
        return part.hint
    return Hint(part.hint.parameter, Message.of(message.code, **message.values, part=part.expected))


def _best_choice(expected: Sequence[str], sightings: Sequence[Sighting]) -> list[tuple[Sighting, int | None]]:
    """In order, each with the place that it fills."""
    ordered = sorted(sightings, key=lambda sighting: (sighting.end, sighting.start))
    ends = [sighting.end for sighting in ordered]
    # For the first so many sightings and the first so many places: the best total, and its choices as a chain.
    rows: list[list[tuple[float, tuple]]] = [[(0.0, ())] * (len(expected) + 1)]
    for count, sighting in enumerate(ordered):
        earlier, row = rows[min(bisect_right(ends, sighting.start), count)], list(rows[-1])
        for places, (total, chain) in enumerate(earlier):
            options = [row[places], (total + sighting.otherwise, (chain, sighting, None))]
            if places and expected[places - 1] == sighting.gloss:
                total, chain = earlier[places - 1]
                options.append((total + sighting.if_expected, (chain, sighting, places - 1)))
            # Among equals the earliest place wins, so the first of a double letter is filled first.
            row[places] = max([row[places - 1]] * bool(places) + options, key=lambda option: option[0])
        rows.append(row)
    chosen, chain = [], rows[-1][-1][1]
    while chain:
        chain, sighting, place = chain
        chosen.append((sighting, place))
    return chosen[::-1]
