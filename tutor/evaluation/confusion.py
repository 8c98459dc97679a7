"""The confusion plot."""

import warnings
from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure
from sklearn.metrics import confusion_matrix

from tutor.evaluation.figures import UNJUDGED
from tutor.files import replacing
from tutor.text import tr, trn

_MOST_SIGNS_SHOWN = 100


def plot_confusion(signed: Sequence[str], first: Sequence[str], title: str, path: Path) -> None:
    """Of a large lexicon, only the signs that were confused are shown."""
    glosses = sorted({*signed, *first})
    if len(glosses) > _MOST_SIGNS_SHOWN:
        confused = [gloss for pair in zip(signed, first, strict=True) if pair[0] != pair[1] for gloss in pair]
        glosses = sorted(sorted(set(confused) or glosses, key=confused.count)[-_MOST_SIGNS_SHOWN:])
        title = trn(
            "{name} (the most confused sign)", "{name} (the {count} most confused signs)", len(glosses), name=title
        )
    side = 4 + 0.14 * len(glosses)
    figure = Figure(figsize=(side + 1, side), layout="constrained")
    axes = figure.subplots()
    names = [tr("(not seen)") if gloss == UNJUDGED else gloss for gloss in glosses]
    with warnings.catch_warnings(action="ignore"), replacing(path) as file:  # A font may lack a gloss's script.
        counts = confusion_matrix(signed, first, labels=glosses)
        figure.colorbar(axes.imshow(counts, cmap="Blues", vmin=0), label=tr("Attempts"), shrink=0.6)
        axes.set_xticks(range(len(names)), names, rotation=90, fontsize=8, parse_math=False)
        axes.set_yticks(range(len(names)), names, fontsize=8, parse_math=False)
        axes.set(xlabel=tr("Ranked first"), ylabel=tr("Signed"))
        axes.set_title(title, parse_math=False)
        figure.savefig(file, format="png", dpi=100)
