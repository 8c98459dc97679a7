import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
def test_kills_full_disks_read_only_folders_twins_and_clocks_lose_nothing():
    """In a process of its own, because forking one with Qt's threads is unsafe."""
    command = [sys.executable, "-m", "benchmarks.faults", "12"]
    result = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, result.stdout + result.stderr
    assert result.stdout.count("0 lost, 0 files of litter") == 5
