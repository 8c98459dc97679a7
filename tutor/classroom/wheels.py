"""Packs installed distributions back into wheels, so that a bundle is made without a network."""

import base64
import csv
import email
import hashlib
import io
import tomllib
import zipfile
from importlib.metadata import Distribution, PackageNotFoundError, distribution
from pathlib import Path

from packaging.requirements import Requirement
from packaging.tags import parse_tag, sys_tags
from packaging.utils import canonicalize_name

from tutor.errors import TutorError
from tutor.files import ASSETS, STARTER_LEXICON, TRAINED, replacing
from tutor.text import tr

PROJECT = "sign-tutor"
_ROOT = Path(__file__).parents[2]
_INSTALLERS_OWN = {"RECORD", "INSTALLER", "REQUESTED", "direct_url.json", "uv_cache.json", "uv_build.json"}


def needed_distributions(name: str) -> list[Distribution]:
    """The named distribution and all that it needs on this system."""
    found: dict[str, Distribution] = {}
    seen: set[tuple[str, str]] = set()
    wanted = [(name, "")]
    while wanted:
        name, extra = wanted.pop()
        name = canonicalize_name(name)
        if (name, extra) in seen:
            continue
        seen.add((name, extra))
        try:
            found[name] = distribution(name)
        except PackageNotFoundError as error:
            raise TutorError(tr("{name} is not installed. Install Sign Tutor again with pip.", name=name)) from error
        for needed in map(Requirement, _requirements(found[name])):
            if needed.marker is None or needed.marker.evaluate({"extra": extra}):
                wanted += [(needed.name, extra) for extra in ("", *needed.extras)]
    return [found[name] for name in sorted(found)]


def repack(installed: Distribution, folder: Path) -> Path:
    """Write a distribution's wheel into the folder."""
    own, files = canonicalize_name(installed.name), _files_of(installed)
    about = next((name for name in files if name.endswith(".dist-info/WHEEL") and name.count("/") == 1), None)
    if about is None:
        raise TutorError(tr("{name} was not installed from a wheel. Install Sign Tutor with pip, in a venv.", name=own))
    info = about.removesuffix("/WHEEL")
    if own == PROJECT:
        # An editable install lists only a pointer to the checkout.
        files = _program_files() | {name: path for name, path in files.items() if name.startswith(info)}
    wheel = folder / f"{own.replace('-', '_')}-{installed.version}-{_tag(files[about])}.whl"
    record = io.StringIO()
    rows = csv.writer(record, lineterminator="\n")
    with replacing(wheel) as file, zipfile.ZipFile(file, "w") as archive:
        for name, path in files.items():
            if not path.is_file():
                raise TutorError(tr("{name} has lost its file {file}. Install it again with pip.", name=own, file=name))
            data = path.read_bytes()
            entry = zipfile.ZipInfo.from_file(path, name, strict_timestamps=False)
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED, compresslevel=1)
            digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
            rows.writerow([name, f"sha256={digest}", len(data)])
        rows.writerow([f"{info}/RECORD", "", ""])
        archive.writestr(f"{info}/RECORD", record.getvalue())
    return wheel


def _requirements(installed: Distribution) -> list[str]:
    """What a distribution needs. A checkout's list can have changed since it was installed."""
    if canonicalize_name(installed.name) == PROJECT and ASSETS.parent == _ROOT:
        return tomllib.loads((_ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    return installed.requires or []


def _files_of(installed: Distribution) -> dict[str, Path]:
    """A distribution's files within site-packages. That leaves out commands, which pip writes anew, and manuals."""
    return {
        file.as_posix(): Path(file.locate())
        for file in installed.files or []
        if file.parts[0] != ".."
        and "__pycache__" not in file.parts
        and not (file.parent.suffix == ".dist-info" and file.name in _INSTALLERS_OWN)
    }


def _program_files() -> dict[str, Path]:
    folders = {"tutor": _ROOT / "tutor", "ui": _ROOT / "ui"}
    folders |= {f"tutor/shipped/{folder.name}": folder for folder in (ASSETS, TRAINED, STARTER_LEXICON.parent)}
    return {
        f"{prefix}/{path.relative_to(folder).as_posix()}": path
        for prefix, folder in folders.items()
        for path in sorted(folder.rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith(".")
    }


def _tag(about: Path) -> str:
    """The widest of a wheel's tags that this system takes. Some wheels name none, and those get the system's own."""
    own = {tag for line in email.message_from_bytes(about.read_bytes()).get_all("Tag", []) for tag in parse_tag(line)}
    taken = list(sys_tags())
    return str(next((tag for tag in reversed(taken) if tag in own), taken[0]))
