from contextlib import closing
from dataclasses import replace

import pytest

from tutor.errors import FileError
from tutor.learning.profile_file import export_profile, import_profile
from tutor.learning.store import Store


@pytest.fixture
def exported(learner, store, tmp_path):
    learner.sign("a", "not-seen", "wrong").override()
    export_profile(store, learner.profile, tmp_path / "sam.json")
    return tmp_path / "sam.json"


def test_a_profile_moves_to_another_computer_and_back_without_doubles(learner, store, exported):
    with closing(Store(None)) as other:
        assert import_profile(other, exported) == learner.profile
        assert other.attempts(learner.profile) == store.attempts(learner.profile)
        other.save_attempt(replace(learner.course.attempts[0], id="made there"))
        export_profile(other, learner.profile, exported)
    store.save_profile(renamed := replace(learner.profile, name="Samuel", head=False))
    assert import_profile(store, exported) == import_profile(store, exported) == renamed
    assert len(store.attempts(renamed)) == 3
    export_profile(store, renamed, exported)
    with closing(Store(None)) as other:
        assert import_profile(other, exported) == renamed


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"schema": 2', '"schema": 3', "newer Sign Tutor"),
        ('"profile"', '"other"', "not an exported profile"),
        ('"wrong"', '"superb"', "attempt 2"),
        ('"2027', '"9999', "attempt 1: .*impossible year"),
        ('"profile_id": "', '"profile_id": "x', "another learner"),
        ('"wrong"', '"close"', "contradicts"),
    ],
)
def test_an_altered_profile_changes_nothing(learner, store, exported, old, new, message):
    before = store.attempts(learner.profile)
    exported.write_text(exported.read_text().replace(old, new))
    with pytest.raises(FileError, match=message):
        import_profile(store, exported)
    assert store.attempts(learner.profile) == before
