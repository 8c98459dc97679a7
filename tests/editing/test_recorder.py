import shutil
import time

import pytest

from tests.takes import DRINK
from tutor.editing.importing import Request, gather, land
from tutor.editing.recorder import Recorder
from tutor.errors import FileError
from tutor.progress import no_progress
from tutor.video.reader import read_frames


def test_a_recording_that_was_never_finished_can_be_imported(draft, video, tmp_path):
    frames, recorder = list(read_frames(video(DRINK)))[:85], Recorder(draft.new_recording())
    for frame in frames:
        recorder.add(frame)
    while not recorder._frames.empty():
        time.sleep(0.01)
    as_a_kill_leaves_it = shutil.copyfile(recorder.path, tmp_path / "drink.mkv")
    assert draft.new_recording() != recorder.finish()
    assert [f.time for f in read_frames(recorder.path)] == pytest.approx([f.time for f in frames], abs=1e-3)
    assert len(list(read_frames(as_a_kill_leaves_it))) >= len(frames) - 15
    assert land(draft, gather(draft, Request(paths=(as_a_kill_leaves_it,)), lambda stage: no_progress)) == 1
    # A power cut can end it anywhere.
    as_a_kill_leaves_it.write_bytes(recorder.path.read_bytes()[: recorder.path.stat().st_size * 3 // 4])
    assert len(list(read_frames(as_a_kill_leaves_it))) > len(frames) / 3


def test_a_recording_that_cannot_be_written_says_so(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(FileError, match="could not be written"):
        Recorder(tmp_path / "file" / "a.mkv").finish()
