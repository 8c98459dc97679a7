"""Teachers' folders of .pose files, made from real WLASL landmarks."""

from dataclasses import replace

import numpy as np

from tests.takes import take, wlasl
from tutor.model.body_frame import BodyFrame
from tutor.signing.extract import extract_signing
from tutor.tracking.pose_file import write_pose

BOOKS, DRINKS = ("07069", "07070"), ("17709", "17712", "17711")
"""Each sign by different signers."""


def others(data, count):
    """Clips of different signs, none of them a book or a drink."""
    clips = [clip for clip in wlasl(data).values() if clip.split == "train"]
    return [clip.name for clip in clips[100::500][:count]]


def put(data, folder, clips):
    """From {name without its ending: a clip's number, or several to be signed one after another}."""
    for name, clip in clips.items():
        landmarks = take(data, clip) if isinstance(clip, str) else in_a_row([take(data, one) for one in clip])
        write_pose(landmarks, folder / f"{name}.pose")
    return folder


def in_a_row(clips):
    """A synthetic recording: each sign moved to the first signer's place, with 1.1 s of rest after it."""
    first, parts = clips[0], []
    frame = BodyFrame.of(first.body)
    for clip in clips:
        signing = extract_signing(clip)
        signed = clip.hands[(clip.times >= signing.times[0]) & (clip.times <= signing.times[-1])]
        parts += [frame.to_picture(BodyFrame.of(clip.body).to_body(signed)), np.full((33, 2, 21, 3), np.nan)]
    hands = np.concatenate(parts).astype(np.float32)
    return replace(first, times=np.arange(len(hands)) / 30, hands=hands, body=first.body[[0] * len(hands)])


def lessons_of(lexicon):
    """{lesson: {word: how many takes}}"""
    return {name: {sign.gloss: len(sign.examples) for sign in signs} for name, signs in lexicon.lessons.items()}
