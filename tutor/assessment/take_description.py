"""The description of one take of one sign, with no lexicon around it."""

from tutor.assessment.calibration import shipped_calibration
from tutor.assessment.forms import Forms
from tutor.engines.embedding.engine import EmbeddingEngine
from tutor.model.description import Description
from tutor.model.lexicon import Example, Sign
from tutor.signing.ability import Ability
from tutor.signing.extract import signing_of


def describe_take(sign: Sign, take: Example) -> tuple[Description, list[Example]]:
    """What the judge holds attempts to, and the sign's takes that show the same form. Raises TutorError."""
    ability, engine = Ability(detail=take.detail), EmbeddingEngine()
    takes = [take, *(other for other in sign.examples if other.detail >= take.detail and other != take)]
    matcher = engine.load(engine.fit([[ability.reduce(signing_of(example)) for example in takes]]))
    forms = Forms(matcher, lambda _, place: takes[place], ability, shipped_calibration().temperatures)
    return forms.of(0, 0).description, [takes[place] for place in matcher.kindred(0, 0)]
