from dataclasses import replace

import numpy as np
import pytest

from tests.takes import BOOK, DRINK, wlasl
from tutor.engines.engine import create_engine
from tutor.engines.graph.key_frames import key_frames, key_times
from tutor.engines.graph.skeleton import KEY_FRAMES, SHOULDER, adjacency, skeletons_of
from tutor.engines.weights import pack_weights
from tutor.errors import TutorError
from tutor.model.landmarks import WRIST
from tutor.model.lexicon import Blob
from tutor.model.signing import flip_hands
from tutor.signing.extract import signing_of


def test_each_scale_joins_the_joints_that_are_so_many_bones_apart():
    def joined(scale, joint):
        return {divmod(node, 2) for node in np.flatnonzero(adjacency()[scale, 2 * joint])} - {(joint, 0)}

    assert [joined(scale, 8) for scale in range(4)] == [set(), {(7, 0)}, {(6, 0)}, {(5, 0)}]
    assert joined(1, SHOULDER) == {(WRIST, 0), (SHOULDER, 1)}
    assert (WRIST, 1) in joined(3, WRIST)
    np.testing.assert_allclose(np.linalg.eigvalsh(adjacency()).max(axis=1), 1, atol=1e-5)


def test_key_frames_hurry_through_a_hold(data):
    signing = wlasl(data)[BOOK].signing
    frames = np.r_[: len(signing), [-1] * len(signing)]
    held = replace(signing, times=np.arange(len(frames)) / 30, hands=signing.hands[frames])
    times = key_times(held, 40)
    assert (np.diff(times) > 0).all() and (times[0], times[-1]) == (0, held.times[-1])
    assert (times > held.times[len(signing)]).mean() < 0.35
    still = replace(held, hands=held.hands[[-1] * len(frames)])
    np.testing.assert_allclose(key_times(still, 5), np.linspace(0, held.times[-1], 5), atol=0.01)


@pytest.mark.parametrize("clip", [BOOK, DRINK])
def test_both_sides_are_described_alike(data, clip):
    hands = key_frames(wlasl(data)[clip].signing, KEY_FRAMES)[None]
    nodes, mirrored = skeletons_of(hands).nodes, skeletons_of(flip_hands(hands)).nodes
    assert np.isfinite(nodes).all()
    np.testing.assert_allclose(nodes[:, ::2], mirrored[:, 1::2], atol=1e-5)


def test_weights_of_another_network_are_refused():
    with pytest.raises(TutorError, match="does not fit the graph engine"):
        create_engine("graph", Blob.of(pack_weights("graph", {"graph0.weight": np.ones((3, 3))})))


def test_the_shipped_network_knows_new_signs_from_one_example(episode):
    engine = create_engine("graph")
    scorer = engine.load(engine.fit([[signing_of(sign.examples[0])] for sign in episode.lexicon.signs]))
    assert not engine.needs_face
    assert (
        np.mean([scorer.score(signing_of(a.clip)).argmax() == episode.places[a.expected] for a in episode.attempts])
        > 0.75
    )
