import numpy as np

from benchmarks.tracking_agreement import agreement, data_set_hands, mistakes


def test_the_benchmark_notices_wrong_hands(data, tracked):
    clip = tracked("00623")
    (truth,) = data_set_hands(data, ["00623"])
    doubled = np.repeat(clip.hands[:, 1:], 2, axis=1)
    assert mistakes(clip.hands, truth, clip.body).total() < 5
    assert mistakes(clip.hands[:, ::-1], truth, clip.body)["swaps"] > 80
    assert mistakes(clip.hands + 1, truth, clip.body)["phantoms"] > 80
    assert mistakes(doubled, truth, clip.body)["doubles"] == clip.hands_found[:, 1].sum()


def test_extra_hands_do_not_make_up_for_missed_ones(tracked):
    clip = tracked("00623")
    counts = agreement(clip[::-1], clip)
    assert counts["both"] < counts["ours"] == counts["holistic"]
