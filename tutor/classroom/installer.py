"""Installs the bundle that this file lies in, with no network: python install.py [FOLDER]

It is copied into each bundle and runs before anything is installed, so it imports only the standard library.
"""

import hashlib
import json
import os
import platform
import re
import shlex
import subprocess
import sys
from pathlib import Path

CONTENTS = "contents.json"
_ADOPT = "import sys, pathlib, tutor.classroom.bundle as b; b.adopt_lexicon(pathlib.Path(sys.argv[1]))"
_SHORTCUTS = {"Sign Tutor": [], "Sign Tutor kiosk": ["kiosk"]}


def this_computer() -> str:
    system = {"Darwin": "macOS"}.get(platform.system(), platform.system())
    return f"{system} on {platform.machine()} with Python {sys.version_info.major}.{sys.version_info.minor}"


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def install(bundle: Path, target: Path) -> None:
    contents = json.loads((bundle / CONTENTS).read_bytes())
    if contents["needs"] != this_computer():
        sys.exit(f"This bundle is for {contents['needs']}, and this is {this_computer()}.")
    for name, digest in contents["files"].items():
        if not (bundle / name).is_file() or digest_of(bundle / name) != digest:
            sys.exit(f"{name} is missing or damaged. Copy the bundle again.")
    print(f"Installing into {target}. This takes a minute or two.", flush=True)
    python = target / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    wheels = [name for name in contents["files"] if name.endswith(".whl")]
    pip = ["-m", "pip", "--isolated", "--disable-pip-version-check", "--quiet", "install"]
    subprocess.run([sys.executable, "-m", "venv", target], check=True)
    # These very packages ran on this Python where the bundle was made, whatever range they state.
    options = ["--no-index", "--no-deps", "--ignore-requires-python", "--no-compile", "--force-reinstall"]
    subprocess.run([python, *pip, *options, *wheels], check=True, cwd=bundle)
    if contents["lexicon"]:
        subprocess.run([python, "-I", "-c", _ADOPT, bundle / contents["lexicon"]], check=True)
    for title, arguments in _SHORTCUTS.items():
        print(f"Made {_write_shortcut(title, [str(python.with_name('sign-tutor')), *arguments])}")
    print('Done. Open "Sign Tutor kiosk". The stick is no longer needed.')


def _write_shortcut(title: str, command: list[str]) -> Path:
    if sys.platform == "win32":
        path = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs", f"{title}.bat")
        text = f"@chcp 65001 >nul\n@{subprocess.list2cmdline(command).replace('%', '%%')}\n"
    elif sys.platform == "darwin":
        path, text = Path.home() / "Applications" / f"{title}.command", f"#!/bin/sh\nexec {shlex.join(command)}\n"
    else:
        path = Path.home() / ".local/share/applications" / f"{title.lower().replace(' ', '-')}.desktop"
        # A desktop entry is unescaped twice: as a value, and then as a command.
        quoted = " ".join('"' + re.sub(r'(["`$\\])', r"\\\1", part) + '"' for part in command)
        line = quoted.replace("\\", "\\\\").replace("%", "%%")
        text = f"[Desktop Entry]\nType=Application\nName={title}\nExec={line}\nCategories=Education;\n"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    path.chmod(0o755)
    return path


if __name__ == "__main__":
    chosen = Path(sys.argv[1]) if sys.argv[1:] else Path.home() / "sign-tutor-program"
    try:
        install(Path(__file__).resolve().parent, chosen.resolve())
    except (OSError, subprocess.CalledProcessError) as error:
        cause = error if isinstance(error, OSError) else "The message above says why."
        sys.exit(f"Sign Tutor was not installed. {cause}")
