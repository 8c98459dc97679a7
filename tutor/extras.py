"""The libraries that only `pip install ".[train]"` brings."""

from importlib.util import find_spec

from tutor.errors import TutorError


def require_extra(purpose: str) -> None:
    if not (find_spec("torch") and find_spec("transformers")):
        raise TutorError(f'{purpose} needs the train extra. In the project\'s folder, run: pip install ".[train]"')
