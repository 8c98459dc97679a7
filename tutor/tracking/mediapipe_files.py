"""Files inside the mediapipe wheel, found without importing it, which takes a second."""

import runpy
from functools import cache
from importlib.metadata import distribution
from pathlib import Path


@cache
def mediapipe_file(relative_path: str) -> Path:
    return Path(str(distribution("mediapipe").locate_file(f"mediapipe/{relative_path}")))


@cache
def connections(module: str, name: str) -> list[tuple[int, int]]:
    """Pairs of joined points, from one of the wheel's modules that hold nothing but such tables."""
    return sorted(runpy.run_path(str(mediapipe_file(f"python/solutions/{module}.py")))[name])
