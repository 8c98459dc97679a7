"""Damaged lexicons and deleted recordings, in the real window."""

import re
from dataclasses import replace

import pytest

from tests.damaging import flip, holders
from tests.takes import BOOK, DRINK, lexicon_of
from tests.ui import editing
from tutor.data_folder import data_folder
from tutor.editing import edits
from tutor.editing.draft import Draft
from tutor.learning.chosen_lexicon import remember_lexicon
from tutor.learning.store import Store
from tutor.lexicon.pack import read_lexicon, write_lexicon
from tutor.model.lexicon import Blob
from ui.services.lexicon_check import drafts_folder
from ui.widgets.playback.player import Player


@pytest.fixture
def in_use(user, data, video):
    """A draft of two filmed signs, whose copy this computer teaches."""
    clips = {"book": BOOK, "drink": DRINK}
    lexicon = lexicon_of(data, {gloss: [clip] for gloss, clip in clips.items()})
    films = {gloss: Blob.of(video(clip).read_bytes()) for gloss, clip in clips.items()}
    signs = tuple(replace(s, examples=(replace(s.examples[0], video=films[s.gloss]),)) for s in lexicon.signs)
    draft = Draft.begin(drafts_folder(), replace(lexicon, name="Class 3", signs=signs))
    write_lexicon(draft.lexicon, draft.published)
    store = Store(data_folder())
    remember_lexicon(store, str(draft.published))
    store.close()
    return draft


def taught(user):
    return {sign.gloss: bool(sign.video) for sign in user.window.state.lexicon.signs}


@pytest.mark.parametrize("chosen", [False, True])
def test_a_damaged_video_is_named_and_a_figure_stands_in(user, in_use, chosen):
    film = in_use.lexicon.signs[1].video.read()
    if chosen:
        user.launch()
        user.use_lexicon(None)
        flip(in_use.published, film)
        user.use_lexicon(in_use.published)
    else:
        flip(in_use.published, film)
        user.launch()
    user.sees("A damaged video is not shown: “drink”", calm=False)
    assert taught(user) == {"book": True, "drink": False} and not re.search("[0-9a-f]{16}", user.text())
    player = Player()
    player.setParent(user.window)
    player.show_sign(read_lexicon(in_use.published).signs[1], left_handed=False)
    assert "drink" in player.error and not re.search("[0-9a-f]{16}", player.error)


def test_the_health_check_names_a_damaged_take_and_model(user, in_use):
    in_use.published.unlink()
    in_use.change(in_use.keep_lexicon(replace(in_use.lexicon, models={"mhi": Blob.of(b"weights")})))
    for blob in (in_use.lexicon.signs[0].video, in_use.lexicon.models["mhi"]):
        flip(in_use.folder / "parts" / blob.digest)
    user.launch()
    user.click("Dismiss")
    user.press("For teachers")
    user.press("Class 3")
    assert editing.check_health(user) == ["The model for “mhi” is damaged", "A take of “book” is damaged"]
    user.press("Delete the model")
    assert editing.check_health(user) == ["A take of “book” is damaged"]


@pytest.mark.parametrize("leaving", ["back", "quit", "crash"])
def test_a_deleted_sign_leaves_the_copy_in_use(user, in_use, leaving):
    drink = in_use.lexicon.signs[1]
    film = drink.video.read()
    if leaving == "crash":
        in_use.change(edits.remove(in_use.lexicon, {drink.id}))
    user.launch()
    if leaving != "crash":
        user.press("For teachers")
        user.press("Class 3")
        editing.editor(user).draft_editor.session.edit(edits.remove(editing.draft_of(user), {drink.id}))
        user.press("All lexicons") if leaving == "back" else user.launch()
    user.wait(lambda: taught(user) == {"book": True})
    assert holders(data_folder(), film) == []


def test_deleting_the_lexicon_in_use_deletes_its_copy(user, in_use):
    user.launch()
    user.press("For teachers")
    user.press("Delete Class 3")
    user.sees("go back to the starter")
    next(b for b in user.visible(type(user.button("Keep"))) if b.text() == "Delete").click()
    user.sees("Lessons now use the starter", calm=False)
    assert list(drafts_folder().iterdir()) == [] and "Class 3" not in user.text()
    user.launch()
    assert len(taught(user)) > 100 and not user.window.error.text()


def test_a_recording_in_progress_can_be_discarded(user, video):
    user.launch(camera=video(DRINK))
    user.press("For teachers")
    user.press("Record with the camera")
    draft_editor = editing.editor(user).draft_editor
    draft_editor.recorder.timer.setInterval(10)
    draft_editor.recorder.several.click()
    user.press("Start recording")
    user.wait(lambda: draft_editor.recorder.recorder and draft_editor.recorder.recorder.seconds > 0.5)
    user.press("Discard this recording")
    user.sees("The recording was discarded")
    assert not (
        draft_editor.session.jobs.busy
        or draft_editor.recorder.recorder
        or list(draft_editor.session.draft.recordings.iterdir())
    )
    assert not draft_editor._resume.isVisible()
