"""Where the data that comes with the program lives."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries the data folders inside the package; a checkout has them beside it.
SHIPPED = _PACKAGE.parent if (_PACKAGE.parent / "pyproject.toml").is_file() else _PACKAGE / "shipped"
TRANSLATIONS = SHIPPED / "assets" / "translations"
