"""Repairing drafts, and what deleting leaves behind."""

import json
import shutil
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.damaging import flip, holders
from tests.lexicon.test_pack import synthetic
from tests.takes import BOOK, DRINK
from tutor.cache import remember
from tutor.editing import edits
from tutor.editing.draft import Draft, list_drafts
from tutor.editing.health import Kind, check_health, damaged_models
from tutor.editing.importing import Request, gather, land, set_unfinished, unfinished
from tutor.errors import FileError
from tutor.lexicon.damage import find_damage
from tutor.lexicon.pack import read_lexicon, write_lexicon
from tutor.model.landmarks import found
from tutor.model.lexicon import Blob, Lexicon, Sign
from tutor.progress import no_progress


def bring_in(draft, *paths, **how):
    land(draft, gather(draft, Request(paths=paths, **how), lambda stage: no_progress))


def part(draft, blob):
    return draft.folder / "parts" / blob.digest


def glosses(lexicon):
    return [sign.gloss for sign in lexicon.signs]


@pytest.fixture
def three(tmp_path):
    return Draft.begin(str(tmp_path / "drafts"), synthetic("one", "two", "three"))


@pytest.fixture(scope="module")
def tracked(tmp_path_factory, video):
    """Two real videos, a draft of them, and the cache that tracking filled."""
    root = tmp_path_factory.mktemp("tracked")
    (root / "videos").mkdir()
    for name, clip in {"book": BOOK, "drink": DRINK}.items():
        shutil.copyfile(video(clip), root / "videos" / f"{name}.mp4")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SIGN_TUTOR_CACHE", str(root / "cache"))
        bring_in(Draft.begin(root / "drafts", Lexicon("Class", ())), root / "videos")
    return root


@pytest.fixture
def filmed(tracked, tmp_path, monkeypatch):
    shutil.copytree(tracked, tmp_path, dirs_exist_ok=True)
    monkeypatch.setenv("SIGN_TUTOR_CACHE", str(tmp_path / "cache"))
    return list_drafts(tmp_path / "drafts")[0][0]


@pytest.mark.parametrize("trim", [False, True])
@pytest.mark.parametrize("which", ["video", "stored"])
def test_adding_the_video_again_repairs_its_take(filmed, tmp_path, which, trim):
    book = filmed.lexicon.signs[0]
    filmed.change(edits.rename(filmed.lexicon, book.id, "novel"))
    if trim:
        shorter = filmed.keep_take(edits.trimmed(book.examples[0], 2, 999))
        filmed.change(edits.replace_take(filmed.lexicon, book.id, book.examples[0], [shorter]))
    flip(part(filmed, getattr(filmed.lexicon.signs[0].examples[0], which)))
    assert [(f.kind, f.sign.gloss) for f in check_health(filmed.lexicon)] == [(Kind.DAMAGED, "novel")]
    bring_in(filmed, tmp_path / "videos")
    reopened = Draft.open(filmed.folder).lexicon
    assert [(s.gloss, len(s.examples)) for s in reopened.signs] == [("novel", 1), ("drink", 1)]
    assert find_damage(reopened) == []


def test_the_published_copy_repairs_damaged_and_missing_parts(three):
    write_lexicon(three.lexicon, three.published)
    take = three.lexicon.signs[1].examples[0]
    flip(part(three, take.video))
    part(three, take.stored).unlink()
    assert find_damage(three.lexicon) == []
    three.published.unlink()
    assert find_damage(Draft.open(three.folder).lexicon) == []


def test_a_damaged_file_opens_as_a_draft_that_a_sound_one_repairs(tmp_path):
    lexicon = replace(synthetic("one", "two"), models={"mhi": Blob.of(b"some weights")})
    for name in ("sound", "damaged"):
        write_lexicon(lexicon, path := tmp_path / f"{name}.signs")
    flip(path, lexicon.signs[1].video.read())
    flip(path, b"some weights")
    draft = Draft.begin(tmp_path / "drafts", read_lexicon(path))
    assert [model.owner for model in damaged_models(draft.lexicon)] == ["mhi"]
    with pytest.raises(FileError, match=r'^Ünï: is damaged \(the video of "two"'):
        draft.lexicon.signs[1].video.read()
    bring_in(draft, tmp_path / "sound.signs")
    assert (draft.lexicon.signs, find_damage(draft.lexicon)) == (lexicon.signs, [])


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(place=st.floats(0, 1, exclude_max=True), fill=st.sampled_from([b"", b"\0" * 500, None]))
def test_a_damaged_list_of_signs_is_restored_whole(three, place, fill):
    path = three.folder / "draft.json"
    text = path.read_bytes()
    path.unlink() if fill is None else path.write_bytes(text[: int(place * len(text))] + fill)
    (draft,), (told,) = list_drafts(three.folder.parent)
    assert (draft.lexicon, path.read_bytes()) == (three.lexicon, text)
    assert str(told).startswith("Ünï: had a damaged list of signs")


def test_a_changed_digest_in_the_list_costs_no_video(three):
    path = three.folder / "draft.json"
    path.write_bytes(path.read_bytes().replace(three.lexicon.signs[0].video.digest.encode(), b"0" * 64))
    (draft,), _ = list_drafts(three.folder.parent)
    assert (draft.lexicon, find_damage(draft.lexicon)) == (three.lexicon, [])


def test_a_newer_draft_is_left_alone(three):
    (three.folder / "draft.json").write_text(text := json.dumps({"format": 99}))
    drafts, (told,) = list_drafts(three.folder.parent)
    assert not drafts and "newer" in str(told) and (three.folder / "draft.json").read_bytes().decode() == text


def test_with_both_lists_lost_the_takes_are_still_there(filmed):
    book, drink = filmed.lexicon.signs
    write_lexicon(replace(filmed.lexicon, signs=(book,)), filmed.published)
    for path in filmed.folder.glob("*.json"):
        path.write_bytes(b"")
    (draft,), _ = list_drafts(filmed.folder.parent)
    first, second = draft.lexicon.signs
    assert (draft.lexicon.name, first, second.unnamed) == ("Class", book, True)
    assert (second.video, second.examples[0].stored) == (drink.video, drink.examples[0].stored)


def test_a_recovered_video_without_its_landmarks_is_tracked_again(filmed):
    part(filmed, filmed.lexicon.signs[1].examples[0].stored).unlink()
    for path in filmed.folder.glob("*.json"):
        path.unlink()
    (draft,), _ = list_drafts(filmed.folder.parent)
    (request,) = unfinished(draft)
    land(draft, gather(draft, request, lambda stage: no_progress))
    assert [bool(sign.video) for sign in draft.lexicon.signs] == [True, True]


@pytest.mark.parametrize("crash", [False, True])
def test_a_deleted_sign_is_erased_from_the_draft_its_copy_and_the_caches(filmed, tmp_path, crash):
    book, drink = filmed.lexicon.signs
    film = drink.video.read()
    write_lexicon(replace(filmed.lexicon, fitted={"state": Blob.of(b"fitted on both")}), filmed.published)
    remember("ensemble", b"fitted on both")
    (tmp_path / "cache" / f"mhi-{'0' * 32}.safetensors").write_bytes(b"fitted on both")  # As f5c83f6 kept it.
    hand = next(hand for hand in drink.examples[0].landmarks.hands[:, 1] if found(hand)).tobytes()
    assert holders(tmp_path / "cache", hand)
    filmed.change(edits.rename(edits.remove(filmed.lexicon, {drink.id}), book.id, "not yet published"))
    assert len(holders(tmp_path, film)) == 2
    list_drafts(filmed.folder.parent) if crash else filmed.close()
    assert holders(tmp_path, film) == holders(tmp_path, b"fitted on both") == holders(tmp_path, hand) == []
    assert len(list(tmp_path.glob("cache/**/*.val"))) == 1
    copy = read_lexicon(filmed.published)
    assert (copy.signs, find_damage(copy)) == ((book,), [])


def test_a_take_that_was_replaced_or_moved_leaves_pupils_their_sign(three, tmp_path):
    write_lexicon(three.lexicon, three.published)
    one, two, last = three.lexicon.signs
    film, retake = one.video.read(), three.keep_take(replace(one.examples[0], video=Blob.of(b"another film")))
    lexicon = edits.replace_take(three.lexicon, one.id, one.examples[0], [retake])
    three.change(replace(lexicon, signs=(lexicon.signs[0], Sign("moved", two.examples), last)))
    three.close()
    copy = read_lexicon(three.published)
    assert (glosses(copy), copy.signs[0].video.read()) == (["one", "two", "three"], b"another film")
    assert holders(tmp_path, film) == []


@pytest.mark.parametrize("emptied", [False, True])
def test_a_deleted_lexicon_leaves_nothing(filmed, tmp_path, emptied):
    write_lexicon(filmed.lexicon, filmed.published)
    if emptied:
        filmed.change(replace(filmed.lexicon, signs=()))
    filmed.close() if emptied else filmed.delete()
    assert [*tmp_path.glob("drafts/*"), *tmp_path.glob("cache/**/*.val")] == []


def test_only_a_recording_that_waits_to_be_imported_survives_a_crash(three):
    three.recordings.mkdir()
    (waiting := three.new_recording()).write_bytes(b"waiting")
    three.new_recording().write_bytes(b"given up")
    set_unfinished(three, Request(paths=(waiting,)), True)
    list_drafts(three.folder.parent)
    assert list(three.recordings.iterdir()) == [waiting]
