"""Figures as Markdown tables, which read well in a terminal and paste into the docs."""

from collections.abc import Iterable, Mapping, Sequence

from tutor.engines.ensemble.classifiers import CLASSIFIERS
from tutor.engines.ensemble.features import FEATURES
from tutor.evaluation.conditions import NON_SIGNS
from tutor.evaluation.figures import Figures, Rate


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    grid = [header, *rows]
    widths = [max(len(row[column]) for row in grid) for column in range(len(header))]
    grid.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in grid)


def figure_tables(name: str, figures: Figures, altered: Mapping[str, Figures], engine: str) -> str:
    parts = [f"## {name} (percent, with 95% intervals)", _rankings(figures), _verdicts(figures)]
    if figures.cells:
        rows = zip((*FEATURES, "all six"), figures.cells, strict=True)
        parts.append(
            table(("Ensemble top-1", *CLASSIFIERS, "all six"), ([f, *(f"{c:.1f}" for c in r)] for f, r in rows))
        )
    if altered:
        parts += _conditions(altered, engine)
    return "\n\n".join(parts) + "\n"


def _rankings(figures: Figures) -> str:
    rows = (
        (engine, _rate(r.top1), _rate(r.top3), f"{r.precision:.1f}", f"{r.recall:.1f}", f"{r.f1:.1f}")
        for engine, r in figures.rankings.items()
    )
    return table(("Engine", "Top-1", "Top-3", "Macro precision", "Macro recall", "Macro F1"), rows)


def _verdicts(figures: Figures) -> str:
    rates = {
        "Right attempts called correct": figures.right_accepted,
        "Right attempts given a correction": figures.right_corrected,
        "Right attempts not seen": figures.not_seen,
        "Other signs called correct": figures.others_accepted,
        "Near misses called correct": figures.near_misses_accepted,
        "Near misses whose first hint names the difference": figures.first_hint_right,
    }
    rows = ((what, _rate(rate), f"{rate.count} of {rate.total}") for what, rate in rates.items() if rate.total)
    return table(("Verdicts", "Rate", "Count"), rows)


def _conditions(altered: Mapping[str, Figures], engine: str) -> list[str]:
    signs = [
        (
            name,
            *(
                f"{rate.percent:.1f}"
                for rate in (f.rankings[engine].top1, f.rankings[engine].top3, f.right_accepted, f.not_seen)
            ),
            f"{f.others_accepted.percent:.2f}",
        )
        for name, f in altered.items()
        if name not in NON_SIGNS and f.rankings
    ]
    non_signs = [
        (name, f"{f.others_accepted.percent:.2f}", f"{f.right_accepted.percent:.1f}", f"{f.not_seen.percent:.1f}")
        for name, f in altered.items()
        if name in NON_SIGNS
    ]
    return [
        table(("Synthetic condition", "Top-1", "Top-3", "Correct", "Not seen", "Other signs correct"), signs),
        table(
            ("Synthetic non-sign", "Correct for any sign", "Correct for the sign it was cut from", "Not seen"),
            non_signs,
        ),
    ]


def _rate(rate: Rate) -> str:
    digits = 2 if 0 < rate.percent < 1 else 1
    low, high = rate.interval
    return f"{rate.percent:.{digits}f} ({low:.{digits}f} to {high:.{digits}f})"
