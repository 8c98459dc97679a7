"""`sign-tutor spot`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from tutor.cli.common import EngineOption, JsonOption, LexiconOption, TrackerOption
from tutor.console import err, out, output_option, progress_bars
from tutor.engines.engine import ALL
from tutor.errors import FileError
from tutor.file_kinds import check_replaceable
from tutor.text import tr
from tutor.tracking.trackers import DEFAULT_TRACKER, check_tracker_name


def spot(
    video: Annotated[Path, typer.Argument(help="A video or a .pose file.")],
    output: Annotated[
        Path | None, output_option(metavar="FILE.mp4", help="Write the video with boxes and glosses.")
    ] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the output if it exists.")] = False,
    lexicon: LexiconOption = None,
    tracker: TrackerOption = DEFAULT_TRACKER,
    engine: EngineOption = ALL,
    as_json: JsonOption = False,
) -> None:
    """List where each sign occurs in a long recording."""
    from tutor.assessment.judge import Judge
    from tutor.engines.detr.engine import FrameScorer
    from tutor.lexicon.pack import read_lexicon
    from tutor.signing.unseen import why_unseen
    from tutor.spotting.recording import load_recording
    from tutor.spotting.spotter import find_spots

    check_tracker_name(tracker)
    _check_files(video, output, overwrite, engine)
    judge = Judge(read_lexicon(lexicon), engine)
    with progress_bars() as stages:
        recording = load_recording(video, tracker, judge.needs_face, stages(tr("Tracking")))
        spots = find_spots(recording, judge, stages(tr("Spotting")))
    if spots and not as_json:
        out.print("{:>9}  {:>9}  {:5}  {}".format(tr("Start"), tr("End"), tr("Score"), tr("Sign")))
    for found in spots:
        row = {"gloss": found.gloss} | {key: round(getattr(found, key), 3) for key in ("start", "end", "score")}
        line = f"{_clock(found.start):>9}  {_clock(found.end):>9}  {found.score:5.2f}  {found.gloss}"
        out.print(json.dumps(row) if as_json else line)
    if not spots:
        why = "" if recording.hands_found.any() else f": {why_unseen(recording).reason}"
        err.print(tr("No sign of the lexicon was found in {video}{why}.", video=video, why=why))
    if output:
        from tutor.spotting.drawing import draw_spots
        from tutor.spotting.lettering import Lettering

        lettering, scorer = Lettering(found.gloss for found in spots), judge.words.scorers.get(engine)
        if missing := " ".join(sorted(lettering.missing)):
            err.print(tr("No font on this computer can draw these characters: {missing}", missing=missing))
        with progress_bars() as stages:
            detector = scorer if isinstance(scorer, FrameScorer) else None
            draw_spots(video, output, spots, lettering, detector, stages(tr("Drawing")))
        err.print(tr("Wrote {path}.", path=output))


def _check_files(video: Path, output: Path | None, overwrite: bool, engine: str) -> None:
    """Refuse a recording or an output that cannot be used, before the long work begins."""
    from tutor.tracking.clips import POSE_SUFFIX

    if video.suffix.lower() == POSE_SUFFIX and (output or engine == "detr"):
        what = "--output" if output else tr("the detr engine")
        raise FileError(video, tr("holds no pictures, which {what} needs", what=what))
    if output is None:
        return
    if output.exists() and video.exists() and output.samefile(video):
        raise FileError(output, tr("is the recording itself. Name another file"))
    if output.suffix.lower() != ".mp4" or output.is_dir():
        raise FileError(output, tr("is not the name of an MP4 file. Name one such as spotted.mp4"))
    check_replaceable(output, ".mp4")
    if output.exists() and not overwrite:
        raise FileError(output, tr("exists. Name another file, or pass --overwrite"))


def _clock(seconds: float) -> str:
    minutes, tenths = divmod(round(seconds * 10), 600)
    return f"{minutes}:{tenths / 10:04.1f}"
