"""Dynamic time warping."""

import numpy as np

from tutor.model.landmarks import Array


def warp_costs(costs: Array) -> Array:
    """(steps, others, ...) the cheapest total cost of reaching each pair, for any number of cost tables at once.

    A diagonal move counts twice, so every path to the end weighs steps + others.
    """
    totals = np.empty_like(costs)
    totals[0] = costs[0, 0] + np.cumsum(costs[0], axis=0)
    for step in range(1, len(costs)):
        row = costs[step]
        entering = totals[step - 1] + row
        entering[1:] = np.minimum(entering[1:], totals[step - 1, :-1] + 2 * row[1:])
        # Moves along the row are a running minimum once the row's own costs are taken out.
        along = np.cumsum(row, axis=0)
        totals[step] = along + np.minimum.accumulate(entering - along, axis=0)
    return totals


def warp_distance(costs: Array) -> Array:
    """(...) the mean cost along the cheapest path through (steps, others, ...) costs."""
    return warp_costs(costs)[-1, -1] / (costs.shape[0] + costs.shape[1])


def warp_path(costs: Array) -> Array:
    """(length, 2) the pairs on the cheapest path through (steps, others) costs."""
    totals = warp_costs(costs)
    path = [(costs.shape[0] - 1, costs.shape[1] - 1)]
    while path[-1] != (0, 0):
        step, other = path[-1]
        moves = {(step - 1, other - 1): costs[step, other], (step - 1, other): 0, (step, other - 1): 0}
        path.append(min((totals[pair] + extra, pair) for pair, extra in moves.items() if min(pair) >= 0)[1])
    return np.array(path[::-1])
