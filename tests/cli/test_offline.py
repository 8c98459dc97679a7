"""Watches system calls, so that native libraries are covered too."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.takes import DRINK

INTERNET = re.compile(r"AF_INET6?\b")


@pytest.fixture
def traced(tmp_path):
    if not shutil.which("strace"):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("strace is not installed")
    log = tmp_path / "calls.log"
    return ("strace", "--follow-forks", "--seccomp-bpf", "--trace=%network", "--output", str(log)), log


def test_the_trace_would_show_a_socket(traced):
    strace, log = traced
    subprocess.run([*strace, sys.executable, "-c", "import socket; socket.socket().close()"], check=True)
    assert INTERNET.search(log.read_text())


@pytest.mark.parametrize("tracker", ["mediapipe", "holistic"])
def test_building_and_checking_open_no_internet_socket(tutor, traced, video, tmp_path, tracker):
    strace, log = traced
    (tmp_path / "words").mkdir()
    for word in ("one", "two"):
        shutil.copyfile(video(DRINK), tmp_path / "words" / f"{word}.mp4")
    for arguments in (
        ("lexicon", "build", tmp_path / "words", "-o", tmp_path / "a.signs"),
        ("check", video(DRINK), "--lexicon", tmp_path / "a.signs"),
    ):
        assert tutor(*arguments, "--tracker", tracker, under=strace).returncode == 0
        assert not INTERNET.search(log.read_text())


def test_the_window_opens_no_internet_socket_while_it_judges(traced, video, tmp_path):
    strace, log = traced
    command = [sys.executable, "-m", "benchmarks.window_driver", "practise", str(video(DRINK)), "5"]
    subprocess.run([*strace, *command], check=True, timeout=200, env=os.environ | {"SIGN_TUTOR_DATA": str(tmp_path)})
    assert not INTERNET.search(log.read_text())


def test_the_default_path_imports_nothing_heavy(tutor, pack, video, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    imported = {
        line.rsplit("|")[-1].strip() for line in tutor("check", video(DRINK), "--lexicon", pack).stderr.splitlines()
    }
    assert "ai_edge_litert" in imported
    assert not imported & {"mediapipe", "torch", "sklearn", "PySide6", "matplotlib"}
