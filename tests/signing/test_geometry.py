from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from tests.takes import DRINK, take
from tutor.model.geometry import handshapes, with_handshapes
from tutor.signing.alignment import warp_distance, warp_path
from tutor.signing.extract import extract_signing


@given(seed=st.integers(0, 1000), scale=st.floats(0.2, 5))
def test_a_handshape_is_free_of_orientation_and_size(data, seed, scale):
    hands = extract_signing(take(data, DRINK)).hands[:, 0]
    turned = hands @ Rotation.random(random_state=seed).as_matrix() * scale + 3
    np.testing.assert_allclose(handshapes(turned), handshapes(hands), atol=1e-3)
    np.testing.assert_allclose(with_handshapes(turned, handshapes(hands)), turned, atol=1e-3)


@given(seed=st.integers(0, 1000), steps=st.integers(1, 7), others=st.integers(1, 7))
def test_warping_finds_the_cheapest_path(seed, steps, others):
    costs = np.random.default_rng(seed).random((steps, others))

    @cache
    def cheapest(i, j):
        if min(i, j) < 0:
            return 0 if i == j else np.inf
        return costs[i, j] + min(cheapest(i - 1, j), cheapest(i, j - 1), cheapest(i - 1, j - 1) + costs[i, j])

    path = warp_path(costs)
    along_path = costs[tuple(path.T)] @ np.diff(path, axis=0, prepend=[(-1, -1)]).sum(axis=1)
    assert warp_distance(costs) * (steps + others) == pytest.approx(cheapest(steps - 1, others - 1))
    assert along_path == pytest.approx(cheapest(steps - 1, others - 1))
