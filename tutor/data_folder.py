"""Where this computer keeps its users' records and settings."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    return Path(os.environ.get("SIGN_TUTOR_DATA") or platformdirs.user_data_dir("sign-tutor", False))
