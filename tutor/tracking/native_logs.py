"""Keep native libraries' start-up notices off the user's terminal. They offer no setting for it."""

import os
import re
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_STDERR = 2
_NOTICE = re.compile(
    rb"(INFO: Created TensorFlow Lite|WARNING: All log messages before|[IW]\d{4} \d\d:\d\d:\d+\.\d+ ).*\n"
)
_redirecting = threading.Lock()


@contextmanager
def without_native_notices() -> Iterator[None]:
    """Hold back standard error, then pass on all but the notices: other threads may have real news."""
    with _redirecting, tempfile.TemporaryFile() as held, os.fdopen(os.dup(_STDERR), "wb") as stderr:
        os.dup2(held.fileno(), _STDERR)
        try:
            yield
        finally:
            os.dup2(stderr.fileno(), _STDERR)
            held.seek(0)
            stderr.write(_NOTICE.sub(b"", held.read()))
