from contextlib import closing

import pytest

from tutor.classroom.store import ClassStore


@pytest.fixture
def store(tmp_path):
    with closing(ClassStore(tmp_path)) as store:
        yield store
