import pytest

from research.datasets import read_wlasl
from research.starter.tables import read_forms


@pytest.fixture(scope="session")
def clips(data):
    return read_wlasl(data)


@pytest.fixture(scope="session")
def forms(clips):
    """The shipped table of forms."""
    return read_forms(clips)
