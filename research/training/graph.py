"""Trains the shipped graph network, from random weights."""

from collections.abc import Sequence

from research.datasets import Clip, takes_by_sign
from tutor.training.graph.train import train_network
from tutor.training.job import Job

_STEPS = 7000


def train(clips: Sequence[Clip], job: Job) -> bytes:
    signs, families = takes_by_sign(clips)
    return train_network(signs, families, job, job.steps or _STEPS, data=sum(map(len, signs)), may_tune=False)
