"""The verdict on one sign, and its rank among a lexicon's words."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from tutor.assessment.accepted import Accepted, WiderSign, rival_of, widened
from tutor.assessment.expression import with_expression
from tutor.assessment.grader import Grade, Grader
from tutor.assessment.mixed_detail import RoughSigns
from tutor.assessment.recogniser import Recogniser
from tutor.assessment.visibility import not_seen, unless_unseen
from tutor.engines.engine import ALL
from tutor.engines.fitting import engine_for
from tutor.lexicon.likeness import SAME_FORM
from tutor.model.description import FREE, Part
from tutor.model.feedback import Candidate, Feedback, Hint, Parameter, Verdict
from tutor.model.landmarks import Array, Detail, Landmarks
from tutor.model.lexicon import Example, Lexicon, Sign
from tutor.model.message import Message
from tutor.model.notated_parts import form_of
from tutor.model.signing import Signing
from tutor.signing.ability import FULL_ABILITY, Ability
from tutor.signing.extract import extract_signing
from tutor.signing.unseen import NotSeenError

_CLEAR_LEAD = 0.04, 0.2
"""How much better another sign must fit to be named: where both have many takes, and where both have one."""
_UNRELATED_LIKENESS = 0.2
_MUCH_ELSE_WRONG = 6


class WordJudge:
    """Ranks an attempt with the chosen engines, and gives a verdict from its likeness to the expected sign."""

    def __init__(self, lexicon: Lexicon, engine: str = ALL, ability: Ability = FULL_ABILITY) -> None:
        self.lexicon = lexicon
        self._engine, self._ability = engine, ability
        self._details = [max(example.detail for example in sign.examples) for sign in lexicon.signs]
        self._best_detail = max(self._details)
        self._recognisers: dict[Ability, Recogniser] = {}
        self._variants: dict[tuple[Example, ...], WordJudge] = {}
        self.accepted: Accepted = {}
        usual = self.recogniser_for(Detail.JOINTS)
        self.scorers, self.matcher, self.grader = usual.scorers, usual.grader.matcher, usual.grader
        marked = ability.head and any(sign.marks for sign in lexicon.signs)
        self.needs_face = marked or any(engine_for(name, lexicon).needs_face for name in usual.scorers)
        """Whether attempts must be tracked with the face."""

    def recogniser_for(self, detail: Detail, sign: int | None = None) -> Recogniser:
        """What compares an attempt of this detail with one sign, or with all, on what both have measured."""
        detail = min(detail, self._best_detail if sign is None else self._details[sign])
        takes = () if sign is None else self.lexicon.signs[sign].examples
        freed = {part for part in Part if takes and all((part, FREE) in take.described for take in takes)}
        two_hands, fingers = self._ability.two_hands, self._ability.fingers
        ability = Ability(two_hands and Part.HANDS not in freed, fingers and Part.HANDSHAPE not in freed, detail)
        if ability not in self._recognisers:
            rough = [self._rough_signs(less) for less in set(self._details) if less < detail]
            self._recognisers[ability] = Recogniser(self.lexicon, self._engine, ability, rough)
        return self._recognisers[ability]

    def judge(self, landmarks: Landmarks, expected: str | None = None) -> Feedback:
        """Judge one attempt. With nothing expected, the verdict is about the sign that ranks first, if any fits."""
        target = None if expected is None else self.lexicon.index_of(expected)
        gloss = None if target is None else self.lexicon.signs[target].gloss
        try:
            signing = extract_signing(landmarks)
        except NotSeenError as unseen:
            return not_seen(gloss, unseen.cause)
        ranking = self.recogniser_for(signing.detail)
        attempt = ranking.ability.reduce(signing)
        fused, scores = ranking.scores(attempt)
        order = np.argsort(-fused, kind="stable")
        target = int(order[0]) if target is None else target
        sign, grading = self.lexicon.signs[target], self.recogniser_for(signing.detail, target)
        graded = attempt if grading is ranking else grading.ability.reduce(signing)
        grade = grading.grader.grade(graded, target, self.lexicon.strictness_of(sign))
        instead = self._signed_instead(grading, graded, int(order[0]), target)
        takes: Sequence[Example] = grading.signs[target].examples
        if grade.verdict != Verdict.CORRECT and not instead and (wider := self._widened(target, grading)):
            own = wider.grader.grade(graded, 0, self.lexicon.strictness_of(sign))
            grade, takes = (own, wider.takes) if own.verdict == Verdict.CORRECT else (grade, takes)
        verdict = Verdict.CLOSE if instead and grade.verdict == Verdict.CORRECT else grade.verdict
        match = grade.comparison.match
        shown = signing.flipped() if match.flipped else signing

        @cache
        def plausible(other: int) -> bool:
            return ranking.grader.thresholds.verdict(ranking.matcher.match(attempt, other)) != Verdict.WRONG

        feedback = Feedback(
            expected=gloss,
            verdict=verdict,
            top=self._top_three(fused, plausible),
            rank=None if gloss is None else int(np.flatnonzero(order == target)[0]) + 1,
            hints=() if verdict == Verdict.CORRECT or gloss is None else self._hints(grading.grader, grade, instead),
            engines={name: self._top_three(own, plausible) for name, own in scores.items()},
            instead=instead,
            detail=grading.ability.detail,
            replay=grade.comparison.replay(shown, takes[match.example]),
            signing=signing,
        )
        if grade.verdict != Verdict.CORRECT and not instead and (variant := self._as_rough_variant(landmarks, sign)):
            feedback = replace(variant, expected=gloss, top=feedback.top, rank=feedback.rank, engines=feedback.engines)
        if gloss is None and match.likeness < grading.unprompted_height(target, match):
            feedback = _unknown(feedback)
        feedback = with_expression(feedback, sign.marks, landmarks) if self._ability.head else feedback
        return unless_unseen(feedback, grade, signing, landmarks)

    def lookalikes(self, gloss: str, count: int) -> list[str]:
        """The signs most like this one, but for those that share its form."""
        sign = self.lexicon.index_of(gloss)
        resemblance = self.matcher.resemblance(sign)
        others = [other for other in np.argsort(-resemblance) if resemblance[other] < SAME_FORM and other != sign]
        return [self.lexicon.signs[other].gloss for other in others[:count]]

    def rival_of(self, form: Example, gloss: str) -> str | None:
        """The other sign that would pass as this one if the form were accepted. Raises TutorError."""
        sign = self.lexicon.index_of(gloss)
        recogniser = self.recogniser_for(form.detail, sign)
        wider = self._widened(sign, recogniser, form)
        rival = rival_of(form, sign, wider, recogniser) if wider else None
        return None if rival is None else self.lexicon.signs[rival].gloss

    def _widened(self, sign: int, recogniser: Recogniser, *more: Example) -> WiderSign | None:
        own, ability = recogniser.signs[sign], recogniser.ability
        forms = [form for form in (*self.accepted.get(own.id, ()), *more) if form.detail >= ability.detail]
        return widened((*own.examples, *forms), ability) if forms else None

    def _rough_signs(self, detail: Detail) -> RoughSigns:
        recogniser = self.recogniser_for(detail)
        signs = [sign for sign, best in enumerate(self._details) if best == detail]
        return RoughSigns(signs, recogniser.ability, recogniser.grader.matcher, recogniser.grader.thresholds)

    def _as_rough_variant(self, landmarks: Landmarks, sign: Sign) -> Feedback | None:
        """A pass as a variant that the teacher has named, and of which there are only takes too rough to compare."""
        detail = min(landmarks.detail, max(take.detail for take in sign.examples))
        compared = {"", *(take.variant for take in sign.examples if take.detail >= detail)}
        if not (takes := tuple(take for take in sign.examples if take.variant not in compared)):
            return None
        if takes not in self._variants:
            alone = replace(self.lexicon, signs=(replace(sign, examples=takes, marks=frozenset()),))
            self._variants[takes] = WordJudge(alone, "embedding", self._ability)
        feedback = self._variants[takes].judge(landmarks, sign.gloss)
        return feedback if feedback.verdict == Verdict.CORRECT else None

    def _signed_instead(self, recogniser: Recogniser, attempt: Signing, best: int, target: int) -> str | None:
        """The first-ranked sign, where it passes by itself, fits clearly better, and is not the same form."""
        if best == target or self._details[best] < recogniser.ability.detail:
            return None
        rival, expected = (recogniser.matcher.match(attempt, sign) for sign in (best, target))
        notation = recogniser.signs[best].examples[rival.example].notation
        if notation and form_of(notation) in (form_of(form.notation) for form in recogniser.signs[target].examples):
            return None
        # Two lone takes of one form differ by chance. Forms that many takes define differ only in earnest.
        chance = (1 / max(rival.takes, 1) + 1 / max(recogniser.matcher.takes(target), 1)) / 2
        if rival.likeness - expected.likeness <= np.interp(chance, (0, 1), _CLEAR_LEAD):
            return None
        distinct = recogniser.matcher.resemblance(target)[best] < 1 - (1 - SAME_FORM) * chance
        return self.lexicon.signs[best].gloss if distinct and recogniser.grader.passes(attempt, best) else None

    def _hints(self, grader: Grader, grade: Grade, instead: str | None) -> tuple[Hint, ...]:
        """The hints for a miss. One change can turn a sign into its neighbour, and is worth naming. Many are not."""
        hints = grader.hints(grade)
        other = Hint(Parameter.SIGN, Message.of("sign.other", gloss=instead) if instead else Message("sign.unlike"))
        beside_the_worst = sum(sorted(fault.severity for fault in grader.faults(grade))[:-1])
        much_else_wrong = beside_the_worst > _MUCH_ELSE_WRONG or (grade.comparison.extra_hands and len(hints) > 1)
        if not hints or (grade.comparison.match.likeness < _UNRELATED_LIKENESS and much_else_wrong):
            return (other,)
        return (hints[0], other) if instead else tuple(hints)

    def _top_three(self, scores: Array, plausible: Callable[[int], bool]) -> tuple[Candidate, ...]:
        return tuple(
            Candidate(self.lexicon.signs[sign].gloss, float(np.clip(scores[sign], 0, 1)), plausible(sign))
            for sign in np.argsort(-scores, kind="stable")[:3].tolist()
        )


def _unknown(feedback: Feedback) -> Feedback:
    """With nothing expected, and no sign that fits well enough. The nearest are still listed."""
    top = tuple(replace(candidate, plausible=False) for candidate in feedback.top)
    return replace(feedback, verdict=Verdict.WRONG, top=top, hints=(Hint(Parameter.SIGN, Message("sign.unknown")),))
