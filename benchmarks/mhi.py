"""The `mhi` engine stream by stream: `python -m benchmarks.mhi`. With `--own`, it trains all eight on videos first."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import typer

from research.evaluation.protocols import FROM_PIXELS, read_protocol
from tutor.engines.mhi.engine import MhiEngine
from tutor.engines.mhi.pictures import BODY_STREAMS, FACE_STREAMS, HAND_STREAMS, STREAMS
from tutor.engines.weights import shipped_model
from tutor.evaluation.episodes import Episode, shows_a_sign
from tutor.evaluation.figures import Rate
from tutor.model.lexicon import Blob
from tutor.signing.extract import signing_of
from tutor.training.job import Job, train_model

_PROTOCOLS = ("lsa64-signers-5-10", "new-signers-250", "new-signs-1-example")
_GROUPS = {"four hand streams": HAND_STREAMS, "two body streams": BODY_STREAMS, "two face streams": FACE_STREAMS}
_OWN_WORDS, _OWN_STEPS = 20, 150


def main(data: Path = Path("../shared/data"), own: bool = False, tracked: Path | None = None) -> None:
    """`tracked` holds the videos' .pose files, with the face."""
    rows = {name: [name] for name in STREAMS} | {name: list(group) for name, group in _GROUPS.items()}
    rows["all eight"] = list(STREAMS)
    if own:
        episode = _first_words(read_protocol(data, FROM_PIXELS, tracked=tracked, face=True)[0])
        job = Job(Path("runs", "mhi-own"), _OWN_STEPS, bfloat16=True)
        model, columns = Blob.of(train_model("mhi", episode.lexicon, job)), {f"{_OWN_WORDS} words": [episode]}
    else:
        model, columns = shipped_model("mhi"), {name: read_protocol(data, name) for name in _PROTOCOLS}
        rows = {name: streams for name, streams in rows.items() if HAND_STREAMS.keys() >= set(streams)}
    print("| Stream |", *(f"{name} |" for name in columns))
    for name, streams in rows.items():
        rates = [_top1(MhiEngine(model, streams), episodes) for episodes in columns.values()]
        print(f"| {name} |", *(f"{rate.percent:.1f} of {rate.total} |" for rate in rates))


def _first_words(episode: Episode) -> Episode:
    references = dict(sorted(episode.references.items())[:_OWN_WORDS])
    return replace(episode, references=references, attempts=[a for a in episode.attempts if a.expected in references])


def _top1(engine: MhiEngine, episodes: Sequence[Episode]) -> Rate:
    right = []
    for episode in episodes:
        scorer = engine.load(engine.fit([[signing_of(e) for e in sign.examples] for sign in episode.lexicon.signs]))
        right += [
            shows_a_sign(a.clip) and np.argmax(scorer.score(signing_of(a.clip))) == episode.places.get(a.expected)
            for a in episode.attempts
        ]
    return Rate.of(right)


if __name__ == "__main__":
    typer.run(main)
