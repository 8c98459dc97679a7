import numpy as np

from tests.takes import DRINK, wlasl
from tutor.guide.motion_picture import motion_pictures
from tutor.model.signing import USUAL_FACE


def test_a_wide_sign_stays_in_the_picture_and_ends_in_white(data):
    hand = wlasl(data)[DRINK].signing.paced(3)[1]
    hand = hand - np.nanmean(hand, axis=(0, 1))
    sweep = hand + np.linspace((1.4, 0, 0), (0, 0, 0), 20)[:, None, None]
    (picture,) = motion_pictures([sweep], USUAL_FACE)
    drawn = np.flatnonzero((picture[..., 0] > 100).any(axis=0))
    assert 0.85 < drawn.max() / len(picture) < 0.98
    assert abs(np.nonzero(picture.min(axis=-1) > 240)[1].mean() / len(picture) - 0.5) < 0.05
