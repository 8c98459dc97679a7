"""Every speed and memory target in one table: `python -m benchmarks [DATA]`, on a quiet machine with a display."""

import ui.launch  # noqa: F401  # isort: skip  # First, as in the real program: it sets the environment up.

import sys
from pathlib import Path

from benchmarks import gloves, tracking, verdict, window
from benchmarks.table import as_markdown

data = Path(sys.argv[1] if len(sys.argv) > 1 else "../shared/data")
print(as_markdown([row for part in (tracking, gloves, verdict, window) for row in part.measure(data)]))
