"""Fixtures for every test."""

import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("seeded")

DATA = Path(__file__).parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def data():
    """The folder of real signing data. CI must have it; elsewhere its tests are skipped."""
    if not DATA.is_dir():
        reason = "the real signing data is not in ../shared/data"
        if os.environ.get("CI") == "true":
            pytest.fail(reason)
        pytest.skip(reason)
    return DATA


@pytest.fixture(scope="session")
def video(data):
    """The path of a WLASL video, by its clip number."""
    return lambda clip: data / "wlasl-videos" / f"{clip}.mp4"
