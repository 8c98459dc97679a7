"""The tables that `evaluate` prints."""

from collections.abc import Iterator, Mapping

from tutor.engines.ensemble.classifiers import CLASSIFIERS
from tutor.engines.ensemble.features import FEATURES
from tutor.evaluation.conditions import NON_SIGNS
from tutor.evaluation.figures import Figures
from tutor.evaluation.markdown import table
from tutor.text import tr


def figure_tables(name: str, figures: Figures, altered: Mapping[str, Figures], engine: str) -> str:
    parts = ["## " + tr("{name} (percent, with 95% intervals)", name=name), _rankings(figures), _verdicts(figures)]
    if figures.cells:
        rows = ((f, *map("{:.1f}".format, r)) for f, r in zip((*FEATURES, tr("all six")), figures.cells, strict=True))
        parts.append(table((tr("Ensemble top-1"), *CLASSIFIERS, tr("all six")), rows))
    if altered:
        parts += _conditions(altered, engine)
    return "\n\n".join(parts) + "\n"


def _rankings(figures: Figures) -> str:
    header = tr("Engine"), tr("Top-1"), tr("Top-3"), tr("Macro precision"), tr("Macro recall"), tr("Macro F1")
    ranked = figures.rankings.items()
    return table(header, ((e, r.top1, r.top3, *map("{:.1f}".format, (r.precision, r.recall, r.f1))) for e, r in ranked))


def _verdicts(figures: Figures) -> str:
    rates = {
        tr("Right attempts called correct"): figures.right_accepted,
        tr("Right attempts given a correction"): figures.right_corrected,
        tr("Right attempts not seen"): figures.not_seen,
        tr("Other signs called correct"): figures.others_accepted,
        tr("Near misses called correct"): figures.near_misses_accepted,
    }
    rows = ((what, r, tr("{count} of {total}", count=r.count, total=r.total)) for what, r in rates.items() if r.total)
    return table((tr("Verdicts"), tr("Rate"), tr("Count")), rows)


def _conditions(altered: Mapping[str, Figures], engine: str) -> Iterator[str]:
    signs, non_signs = [], []
    for name, f in altered.items():
        others, right, unseen = f"{f.others_accepted.percent:.2f}", f.right_accepted.percent, f.not_seen.percent
        if name in NON_SIGNS:
            non_signs.append((tr(name), others, f"{right:.1f}", f"{unseen:.1f}"))
        elif ranked := f.rankings.get(engine):
            percents = ranked.top1.percent, ranked.top3.percent, right, unseen
            signs.append((tr(name), *map("{:.1f}".format, percents), others))
    verdicts = tr("Correct"), tr("Not seen"), tr("Other signs correct")
    yield table((tr("Synthetic condition"), tr("Top-1"), tr("Top-3"), *verdicts), signs)
    verdicts = tr("Correct for any sign"), tr("Correct for the sign it was cut from"), tr("Not seen")
    yield table((tr("Synthetic non-sign"), *verdicts), non_signs)
