"""Builds the starter lexicon from its tables."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from tutor.engines.engine import MEMBERS, Progress, unwatched
from tutor.engines.fitting import with_fitted
from tutor.errors import FileError
from tutor.lexicon.lexicon import Example, Lexicon, Sign
from tutor.lexicon.pack import write_lexicon
from tutor.starter.tables import FORMS, Form, read_forms, read_wlasl, read_words
from tutor.starter.template import as_landmarks, average

STARTER_ID = "starter"
NAME = "Everyday ASL"
CREDIT = (
    "Fitted on WLASL (Li, Rodriguez, Yu and Li, WACV 2020), whose authors ask for academic, non-commercial use. "
    "Hand landmarks from ethanfarah/live-fingering."
)


def build_starter(
    data: Path, output: Path, progress: Progress = unwatched, engines: Iterable[str] = MEMBERS
) -> Lexicon:
    """Average every form, fit the engines and write the lexicon. `progress` starts again for each engine."""
    lexicon = starter_lexicon(read_words(), read_forms(read_wlasl(data)), progress)
    lexicon = with_fitted(lexicon, engines, progress)
    write_lexicon(lexicon, output)
    return lexicon


def starter_lexicon(
    lessons: Mapping[str, str], forms: Mapping[str, Sequence[Form]], progress: Progress = unwatched
) -> Lexicon:
    """A sign for each gloss in `lessons`, with a template for each of its forms."""
    signs = []
    for gloss, lesson in lessons.items():
        if not forms.get(gloss):
            raise FileError(FORMS, f'has no form of "{gloss}"')
        examples = tuple(
            Example.of(f"{gloss}, form {number}", as_landmarks(average(form)), takes=len(form))
            for number, form in enumerate(forms[gloss], 1)
        )
        signs.append(Sign(gloss, examples, lesson=lesson, id=gloss))
        progress(len(signs), len(lessons))
    return Lexicon(NAME, tuple(signs), CREDIT, STARTER_ID)
