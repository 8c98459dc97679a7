import io
import shutil
import zipfile
from concurrent.futures import CancelledError

import av
import cv2
import numpy as np
import pytest

from tests.lexicon.synthetic import outline
from tests.takes import BOOK, DRINK
from tutor.editing import edits
from tutor.editing.draft import Draft
from tutor.editing.importing import Request, gather, land, unfinished
from tutor.editing.saving import save_lexicon
from tutor.errors import FileError, TutorError
from tutor.files import STARTER_LEXICON
from tutor.lexicon.build import build_lexicon
from tutor.lexicon.pack import read_lexicon, read_whole_lexicon
from tutor.progress import no_progress
from tutor.signing.extract import signing_of
from tutor.tracking import clips as tracking
from tutor.video.encode import VideoWriter
from tutor.video.reader import read_frames


def bring(draft, *paths, progress=no_progress, **options):
    haul = gather(draft, Request(paths=paths, **options), lambda stage: progress)
    land(draft, haul)
    return haul.messages


def frames_of(take):
    return list(read_frames(io.BytesIO(take.video.read())))


def film(path, pictures, fps=12):
    with av.open(str(path), "w") as output:
        writer = VideoWriter(output)
        for index, rgb in enumerate(pictures):
            writer.add(index / fps, cv2.resize(rgb, (rgb.shape[1] * 288 // rgb.shape[0], 288)))
        writer.finish()
    return path


def test_a_bad_file_stops_nothing_and_unchanged_videos_are_not_tracked_again(draft, folder_of, monkeypatch):
    folder = folder_of({"7.mp4": BOOK, "Food/drink/a.mp4": DRINK, "IMG_2041.MOV": DRINK})
    (folder / "cut.mp4").write_bytes((folder / "7.mp4").read_bytes()[:9000])
    assert bring(draft, folder, folder / "7.docx") == [
        "7.docx: is not a video, a picture, a folder, a zip, an Anki deck, a word list or a .signs file",
        "cut.mp4: is cut short: its end is missing",
    ]
    signs = [(sign.gloss, sign.lesson, sign.unnamed) for sign in draft.lexicon.signs]
    assert signs == [("7", "", False), ("IMG_2041", "", True), ("drink", "Food", False)]

    monkeypatch.setattr(tracking, "create_tracker", None)
    draft.change(renamed := edits.rename(draft.lexicon, draft.lexicon.signs[0].id, "seven"))
    bring(draft, folder)
    assert draft.lexicon == renamed
    shutil.rmtree(folder)
    assert frames_of(Draft.open(draft.folder).lexicon.signs[0].examples[0])


def test_a_cancelled_import_keeps_what_is_done_and_resumes_after_a_restart(draft, folder_of):
    def cancel_after_one(done, total):
        if done:
            raise CancelledError

    bring(draft, folder_of({"book.mp4": BOOK, "drink.mp4": DRINK}), progress=cancel_after_one)
    draft = Draft.open(draft.folder)
    assert list(outline(draft.lexicon)) == ["book"]
    (request,) = unfinished(draft)
    bring(draft, *request.paths)
    assert (outline(draft.lexicon), unfinished(draft)) == ({"book": ["book.mp4"], "drink": ["drink.mp4"]}, [])


def test_each_folders_list_is_about_that_folder(draft, folder_of):
    for word, clip in (("book", BOOK), ("drink", DRINK)):
        folder = folder_of({"1.mp4": clip}, word)
        (folder / "words.csv").write_text(f"File;Word\n1.mp4;{word}\n")
        assert bring(draft, folder) == []
    assert outline(draft.lexicon) == {"book": ["1.mp4"], "drink": ["1.mp4"]}
    assert 'row 2: several takes are called "1.mp4"' in bring(draft, folder / "words.csv")[0]


def test_a_zipped_folder_is_read_as_that_folder(draft, folder_of, tmp_path):
    folder = folder_of({"café.mp4": BOOK, "drink/1.mp4": DRINK})
    (folder / "list.csv").write_text("word,lesson\ndrink,Food\n")
    assert bring(draft, tmp_path / shutil.make_archive(tmp_path / "a", "zip", tmp_path, "videos")) == []
    assert [(sign.gloss, sign.lesson) for sign in draft.lexicon.signs] == [("café", ""), ("drink", "Food")]
    assert not list(draft.folder.glob("*.partial"))


@pytest.mark.parametrize(
    "name", ["../../../../out.mp4", "a\\..\\..\\out.mp4", "{tmp}/out.mp4", "C:/out.mp4", "a/C:out.mp4"]
)
def test_a_zip_cannot_write_outside_itself(draft, tmp_path, name):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr(name.format(tmp=tmp_path), b"x")
    assert "names a place outside itself" in bring(draft, tmp_path / "a.zip")[0]
    assert not list(tmp_path.rglob("*out.mp4"))


def test_a_long_recording_is_split_and_a_held_shape_is_a_sign(draft, video, tmp_path):
    """A synthetic recording: one real sign, a pause, then one frame of it held still."""
    frames = list(read_frames(video(DRINK)))
    sign, rest, held = [f.rgb for f in frames[::2]], [frames[0].rgb] * 30, [frames[len(frames) // 2].rgb] * 20
    assert bring(draft, film(tmp_path / "long.mp4", [*rest, *sign, *rest, *held, *rest])) == []
    assert [(s.gloss, s.unnamed) for s in draft.lexicon.signs] == [("long #1", True), ("long #2", True)]
    for (take,) in (s.examples for s in draft.lexicon.signs):
        assert np.allclose([frame.time for frame in frames_of(take)], take.landmarks.times, atol=1e-3)
        assert take.landmarks.times[-1] < signing_of(take).duration + 2.7
    assert signing_of(take).duration == pytest.approx(len(held) / 12, abs=0.4)


def test_trimming_cuts_the_video_and_the_landmarks_alike(draft, folder_of):
    bring(draft, folder_of({"drink.mp4": DRINK}))
    (take,) = draft.lexicon.signs[0].examples
    shorter = edits.trimmed(take, 5, len(take.landmarks) - 4)
    assert len(frames_of(shorter)) == len(shorter.landmarks) == len(take.landmarks) - 8
    assert np.array_equal(shorter.landmarks.hands, take.landmarks.hands[5:-3], equal_nan=True)
    with pytest.raises(TutorError, match="No sign would be left"):
        edits.trimmed(take, 0, 1)


def test_a_saved_lexicon_hides_signs_from_learners_only_and_a_build_leaves_it_alone(draft, folder_of, tmp_path):
    folder, path = folder_of({"book.mp4": BOOK, "drink.mp4": DRINK}), tmp_path / "class.signs"
    bring(draft, folder)
    draft.change(edits.update(draft.lexicon, {draft.lexicon.signs[0].id}, hidden=True))
    save_lexicon(draft.lexicon, path, draft.published)
    taught = read_lexicon(path)
    assert list(outline(taught)) == ["drink"] and all(taught.examples_digest[:32] in key for key in taught.fitted)
    assert taught.fitted and read_whole_lexicon(path) == draft.lexicon
    with pytest.raises(FileError, match="starter lexicon"):
        save_lexicon(taught, STARTER_LEXICON, path, writing=lambda *_: pytest.fail("written"))
    with pytest.raises(FileError, match="work done in the editor"):
        build_lexicon(folder, path)
    assert read_whole_lexicon(path) == draft.lexicon
    assert build_lexicon(folder_of({"book.mp4": BOOK}, "one"), path, overwrite=True).lexicon == read_lexicon(path)
