import pytest

from research.starter.tables import read_wlasl


@pytest.fixture(scope="session")
def signing(data):
    """A real clip's sign, by its clip number."""
    return lambda clip: read_wlasl(data)[clip].signing


@pytest.fixture(scope="session")
def pose(signing):
    """The middle frame of a real clip's sign."""
    return lambda clip: signing(clip).sampled(3)[1]
