"""The libraries that only `pip install ".[train]"` brings."""

from importlib.util import find_spec

from tutor.errors import TutorError
from tutor.text import tr


def require_extra(purpose: str) -> None:
    if not (find_spec("torch") and find_spec("transformers")):
        advice = tr("In the project's folder, run: {command}", command='pip install ".[train]"')
        raise TutorError(tr("{purpose} needs the train extra. {advice}", purpose=purpose, advice=advice))
