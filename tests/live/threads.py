"""Fixtures and helpers for tests that start threads."""

import threading
import time

import pytest

PATIENCE = 60
"""Seconds. Only a failing test waits this long."""


def leaked_threads(before, grace=10.0):
    started = set(threading.enumerate()) - set(before)
    started = {thread for thread in started if not isinstance(thread, threading._DummyThread)}
    for thread in started:
        thread.join(grace)
    return sorted(thread.name for thread in started if thread.is_alive())


@pytest.fixture(autouse=True)
def no_leaked_threads():
    before = threading.enumerate()
    yield
    assert leaked_threads(before) == []


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)
