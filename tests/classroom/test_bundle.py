"""With a small distribution in place of all of them. prove_bundle.sh does the whole thing."""

import json
import subprocess
import sys
import zipfile
from importlib.metadata import distribution

import pytest

from tutor.classroom import bundle, installer
from tutor.classroom.wheels import PROJECT, needed_distributions, repack
from tutor.errors import FileError


@pytest.fixture
def stick(tmp_path, monkeypatch):
    monkeypatch.setattr(bundle, "PROJECT", "platformdirs")
    for name in ("HOME", "USERPROFILE", "APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    bundle.make_bundle(tmp_path / "USB stick", None, lambda *_: None)
    return tmp_path / "USB stick"


def test_the_programs_wheel_has_its_data_and_no_pointer_to_a_checkout(tmp_path):
    needed = {each.name.lower() for each in needed_distributions(PROJECT)}
    assert {"mediapipe", "openpyxl", "shiboken6", "filelock", "jinja2", "markupsafe"} <= needed and not needed & {
        "torch",
        "pytest",
    }
    with zipfile.ZipFile(repack(distribution(PROJECT), tmp_path)) as wheel:
        names = wheel.namelist()
    assert {"ui/launch.py", "tutor/shipped/lexicon/starter.signs", "tutor/shipped/assets/style.qss"} <= set(names)
    assert {"tutor/learning/old_sentences.toml", "tutor/shipped/assets/report.html"} <= set(names)
    assert not [name for name in names if name.endswith((".pth", ".pyc", "direct_url.json"))]


@pytest.mark.skipif(sys.platform != "linux", reason="runs the script for Linux")
def test_pip_installs_a_repacked_wheel(stick, tmp_path):
    subprocess.run(["sh", "-n", stick / "install-linux.sh"], check=True)
    subprocess.run([sys.executable, stick / "install.py"], check=True)
    program = tmp_path / "home" / "sign-tutor-program"
    subprocess.run([program / "bin" / "python", "-I", "-c", "import platformdirs"], check=True)
    entry = (tmp_path / "home/.local/share/applications/sign-tutor-kiosk.desktop").read_text()
    assert f'Exec="{program}/bin/sign-tutor" "kiosk"' in entry


def test_a_bad_copy_or_another_kind_of_computer_installs_nothing(stick, tmp_path):
    next((stick / "wheels").iterdir()).write_bytes(b"cut short")
    with pytest.raises(SystemExit, match="missing or damaged"):
        installer.install(stick, tmp_path / "program")
    (stick / installer.CONTENTS).write_text(json.dumps({"needs": "another system"}))
    with pytest.raises(SystemExit, match="This bundle is for another system"):
        installer.install(stick, tmp_path / "program")
    assert not (tmp_path / "program").exists()
    with pytest.raises(FileError, match="is there already"):
        bundle.make_bundle(stick, None, lambda *_: None)
