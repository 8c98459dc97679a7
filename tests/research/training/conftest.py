from tests.training.conftest import _one_thread, _seeded  # noqa: F401
