"""The `mhi` engine stream by stream: `python -m benchmarks.mhi`. With `--own`, it trains all eight on videos first."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import typer

from research.evaluation.protocols import FROM_PIXELS, read_protocol
from research.options import DEFAULT_DATA
from tutor.engines.mhi.engine import MhiEngine
from tutor.engines.mhi.pictures import BODY_STREAMS, FACE_STREAMS, HAND_STREAMS, STREAMS
from tutor.engines.weights import shipped_model
from tutor.evaluation.episodes import Episode
from tutor.evaluation.figures import Rate
from tutor.evaluation.markdown import table
from tutor.model.lexicon import Blob
from tutor.signing.extract import signing_of
from tutor.training.job import Job, train_model

_PROTOCOLS = ("lsa64-signers-5-10", "new-signers-250", "new-signs-1-example")
_GROUPS = {"four hand streams": HAND_STREAMS, "two body streams": BODY_STREAMS, "two face streams": FACE_STREAMS}
_OWN_WORDS, _OWN_STEPS = 20, 150


def main(data: Path = DEFAULT_DATA, own: bool = False, tracked: Path | None = None) -> None:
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
    cells = ([name, *(_top1(MhiEngine(model, streams), e) for e in columns.values())] for name, streams in rows.items())
    print(table(("Stream", *columns), cells))


def _first_words(episode: Episode) -> Episode:
    references = dict(sorted(episode.references.items())[:_OWN_WORDS])
    return replace(episode, references=references, attempts=[a for a in episode.attempts if a.expected in references])


def _top1(engine: MhiEngine, episodes: Sequence[Episode]) -> Rate:
    right = 0
    for episode in episodes:
        scorer = engine.load(engine.fit(episode.signings()))
        right += sum(scorer.score(signing_of(a.clip)).argmax() == episode.places[a.expected] for a in episode.judgeable)
    return Rate(right, sum(len(episode.attempts) for episode in episodes))


if __name__ == "__main__":
    typer.run(main)
