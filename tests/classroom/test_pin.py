import time

import pytest

from tutor.classroom.pin import FREE_TRIES, Pin
from tutor.errors import FileError, TutorError


def test_there_is_no_default_and_the_file_is_salted(tmp_path):
    pin = Pin(tmp_path)
    with pytest.raises(TutorError, match="at least 6"):
        pin.choose("1234")
    assert not pin.is_set
    pin.choose("zebra-42")
    first = pin.path.read_text()
    pin.choose("zebra-42")
    assert "zebra" not in first and first != pin.path.read_text()
    assert [pin.accepts(typed) for typed in ("zebra-43", "", "zebra-42")] == [False, False, True]


def test_tries_are_limited_across_restarts_whatever_the_date(tmp_path, monkeypatch):
    def at(uptime):
        return Pin(tmp_path, lambda: uptime)

    at(1000).choose("246810")
    assert not any(at(1000).accepts("000000") for _ in range(FREE_TRIES))
    for date in (0, 4e9):
        monkeypatch.setattr(time, "time", lambda date=date: date)
        assert (at(1010).seconds_to_wait(), at(1010).accepts("246810")) == (20, False)
    assert not at(1030).accepts("000000")
    assert at(1030).seconds_to_wait() == 60
    assert at(20).seconds_to_wait() == 40  # The computer was restarted 20 s ago.
    assert at(60).accepts("246810")
    assert not at(60).accepts("000000") and at(60).seconds_to_wait() == 0


def test_a_damaged_file_stays_locked(tmp_path):
    pin = Pin(tmp_path)
    pin.path.write_text("{}")
    assert pin.is_set
    with pytest.raises(FileError, match="reset the PIN"):
        pin.accepts("")


def test_on_a_full_disk_the_teacher_gets_in_and_misses_still_count(tmp_path, monkeypatch):
    def full(path, data):
        raise FileError(path, "could not be written")

    pin = Pin(tmp_path)
    pin.choose("123456")
    monkeypatch.setattr("tutor.classroom.pin.write_file", full)
    monkeypatch.setattr("tutor.classroom.pin.FREE_TRIES", 1)
    assert pin.accepts("123456")
    assert not pin.accepts("654321") and pin.seconds_to_wait()
