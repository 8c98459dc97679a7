"""Synthetic lexicons, for tests that look at no landmarks."""

from tutor.model.lexicon import Blob, Example, Lexicon, Sign


def take(name, video=True):
    return Example(name, Blob.of(name.encode()), video=Blob.of(f"film {name}".encode()) if video else None, source=name)


def words(*glosses, lesson=""):
    """Each sign's id is its gloss."""
    return Lexicon("synthetic", tuple(Sign(g, (take(f"{g}.mp4"),), lesson, id=g) for g in glosses))


def outline(lexicon):
    return {sign.gloss: [example.name for example in sign.examples] for sign in lexicon.signs}
