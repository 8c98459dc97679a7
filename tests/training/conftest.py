import pytest


@pytest.fixture(scope="session", autouse=True)
def _one_thread():
    """On a busy machine, threads this short mostly wait for each other."""
    pytest.importorskip("torch", reason="training needs the train extra").set_num_threads(1)


@pytest.fixture(autouse=True)
def _seeded():
    """Otherwise torch's draws depend on which tests this worker ran before."""
    pytest.importorskip("torch").manual_seed(0)
