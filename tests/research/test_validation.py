from research.datasets import train_split
from research.evaluation.protocols import read_protocol
from research.validation import is_validation, new_sign_episodes, new_signer_episodes
from tests.takes import wlasl


def test_calibration_uses_only_attempts_from_train_that_the_encoder_never_saw(data):
    clips = wlasl(data)
    train = train_split(data)
    episodes = [
        *new_sign_episodes(train, 1, 2),
        *new_signer_episodes(train),
        *read_protocol(data, "near-misses-validation"),
    ]
    attempts = [clips[attempt.clip.name] for episode in episodes for attempt in episode.attempts]
    assert len(attempts) > 1500
    assert all(clip.split == "train" and is_validation(clip) for clip in attempts)
