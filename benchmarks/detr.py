"""The `detr` engine beside the default ones, on videos laid out as FOLDER/word/*.mp4.

python -m benchmarks.detr PACK FOLDER
"""

import io
import time
from contextlib import redirect_stdout
from pathlib import Path

import numpy as np
import typer
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from tutor.assessment.judge import Judge
from tutor.engines.detr.view import Playhead, View
from tutor.evaluation.figures import Rate
from tutor.evaluation.markdown import table
from tutor.lexicon.folder import find_takes
from tutor.lexicon.pack import read_lexicon
from tutor.model.feedback import Verdict
from tutor.model.lexicon import Example
from tutor.signing.extract import find_signings
from tutor.tracking.clips import load_clips
from tutor.training.detr.frames import label

_ENGINES = ("detr", "all", "embedding", "ensemble")
_PIXELS = 1000


def average_precisions(truths: list[dict], detections: list[dict], frames: int, signs: int) -> tuple[float, ...]:
    """COCO's AP, AP50 and AP75, in percent."""
    with redirect_stdout(io.StringIO()):
        wanted = COCO()
        wanted.dataset = {
            "images": [{"id": frame} for frame in range(frames)],
            "categories": [{"id": sign} for sign in range(signs)],
            "annotations": [truth | {"id": place, "iscrowd": 0, "area": 1} for place, truth in enumerate(truths, 1)],
        }
        wanted.createIndex()
        scoring = COCOeval(wanted, wanted.loadRes(detections), "bbox")
        scoring.evaluate()
        scoring.accumulate()
        scoring.summarize()
    return tuple(100 * scoring.stats[:3])


def _entry(frame: int, sign: int, box: np.ndarray) -> dict:
    corner_and_size = np.hstack([box[:2], box[2:] - box[:2]]) * _PIXELS
    return {"image_id": frame, "category_id": int(sign), "bbox": corner_and_size.tolist()}


def _detection(judge: Judge, attempts: list) -> str:
    truths, detections, frames, seconds = [], [], 0, 0.0
    for gloss, clip in attempts:
        if not find_signings(clip):
            continue
        times, boxes, body = label(Example.of(gloss, clip))
        playhead = Playhead(clip.video)
        shown = [(playhead.picture_at(moment), View.of(body)) for moment in times]
        started = time.process_time()
        detected = judge.words.scorers["detr"].detect(shown)
        seconds += time.process_time() - started
        for box, chances, found in zip(boxes, *detected, strict=True):
            if np.isfinite(box).all():
                truths.append(_entry(frames, judge.lexicon.index_of(gloss), box))
            detections.append(_entry(frames, chances.argmax(), found) | {"score": float(chances.max())})
            frames += 1
    precisions = average_precisions(truths, detections, frames, len(judge.lexicon.signs))
    return "AP {:.1f}, AP50 {:.1f}, AP75 {:.1f}".format(*precisions) + (
        f" on {frames} frames, {len(truths)} with a sign. The detector alone: {frames / seconds:.0f} frames a second."
    )


def main(pack: Path, folder: Path) -> None:
    """Speeds are frames of video for each second of processor time, tracking included."""
    lexicon, takes = read_lexicon(pack), find_takes(folder)
    started = time.process_time()
    attempts = list(zip((take.gloss for take in takes), load_clips(take.path for take in takes), strict=True))
    tracking, frames = time.process_time() - started, sum(len(clip) for _, clip in attempts)
    rows = []
    judges = {engine: Judge(lexicon, engine) for engine in _ENGINES}
    for engine, judge in judges.items():
        next(clip for _, clip in attempts if judge.judge(clip).verdict != Verdict.NOT_SEEN)  # Loads the libraries.
        started = time.process_time()
        ranks = [judge.judge(clip, gloss).rank or np.inf for gloss, clip in attempts]
        speed = frames / (tracking + time.process_time() - started)
        rows.append((engine, *(Rate.of(rank <= most for rank in ranks) for most in (1, 3)), f"{speed:.0f}"))
    print(table(("Engine", "Top-1", "Top-3", "Frames a second"), rows))
    print(f"\n{_detection(judges['detr'], attempts)}")


if __name__ == "__main__":
    typer.run(main)
