"""Fixtures for every test."""

import ui.launch  # noqa: F401  # isort: skip  # First, as in the real program: it sets the environment up.

import os
from pathlib import Path

import pytest
from hypothesis import settings

from research.datasets import train_split
from research.validation import new_sign_episodes
from tutor.evaluation.episodes import Episode
from tutor.evaluation.run import judge_for
from tutor.text import isolate_values, use_languages

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("seeded")

os.environ["SIGN_TUTOR_LANGUAGE"] = "en"  # For the programs that tests start.

DATA = Path(__file__).parents[2] / "shared" / "data"


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """Text is English, with direction marks only in the window's tests, whichever test ran before."""
    use_languages(["en"])
    isolate_values(item.path.is_relative_to(Path(__file__).parent / "ui"))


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


@pytest.fixture(scope="session", autouse=True)
def _private_cache(tmp_path_factory):
    """Engines that tests fit stay out of the user's cache, in this process and in those that it starts."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SIGN_TUTOR_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def episode(data):
    """Forty validation signs, with one example each and other signers' attempts."""
    full = new_sign_episodes(train_split(data), 1, 1)[0]
    references = dict(list(full.references.items())[:40])
    return Episode(references, [attempt for attempt in full.attempts if attempt.expected in references])


@pytest.fixture(scope="session")
def judge(episode):
    return judge_for(episode)
