"""On synthetic joins of the real clips that the starter's forms were made from."""

import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from research.datasets import read_wlasl
from research.evaluation.phrase_joins import joined
from research.starter.checks import is_sound
from research.starter.tables import read_forms
from tests.cli.conftest import tutor  # noqa: F401
from tests.live.replay import moments_of
from tutor.assessment.phrases import signs_in_film
from tutor.assessment.sequence import Sighting, align
from tutor.editing import edits
from tutor.errors import TutorError
from tutor.guide.showing import phrase_performance
from tutor.lexicon.merging import merged
from tutor.lexicon.pack import read_lexicon, read_whole_lexicon, write_lexicon
from tutor.model.feedback import Verdict
from tutor.model.geometry import length
from tutor.model.landmarks import Landmarks
from tutor.model.lexicon import Example, Lexicon, Question, Sign, new_id
from tutor.signing.watcher import SignWatcher
from tutor.tracking.pose_file import write_pose


@pytest.fixture(scope="module")
def signed(data):
    forms = read_forms(read_wlasl(data))
    return lambda words, seed=0: joined([forms[w][0][0].signing for w in words.split()], np.random.default_rng(seed))


def in_turn(*clips):
    """One after another, with the rests that they have."""
    starts = np.cumsum([0, *(clip.times[-1] + 0.04 for clip in clips)])
    times = np.concatenate([clip.times + start for clip, start in zip(clips, starts, strict=False)])
    hands, body = (np.concatenate([getattr(clip, part) for clip in clips]) for part in ("hands", "body"))
    return Landmarks(times, hands, body, clips[0].frame_wh)


def test_the_starter_has_about_sixty_phrases_each_after_the_lessons_of_its_signs(starter_judge):
    lexicon = starter_judge.lexicon
    phrases, order = [sign for sign in lexicon.signs if sign.parts], list(lexicon.lessons)
    assert 55 <= len(phrases) <= 65 and all(2 <= len(phrase.parts) <= 5 for phrase in phrases)
    for phrase in phrases:
        assert all(order.index(sign.lesson) < order.index(phrase.lesson) for sign in lexicon.signs_in(phrase))
        assert bool(phrase.question) == phrase.gloss.endswith("?")
    assert lexicon.meant("How are you") is lexicon.meant("how are you?")


@pytest.mark.parametrize(("text", "brows"), [("are you deaf?", 1), ("where do you live?", -1), ("good morning", 0)])
def test_the_figure_signs_straight_through_and_shows_a_questions_brows(starter_judge, text, brows):
    phrase = starter_judge.lexicon.meant(text)
    performance = phrase_performance(phrase, starter_judge.lexicon)
    first, last = performance.stroke
    assert {face.brows for face in performance.faces[first:last]} == {brows}
    assert performance.raised()[first:last, 0].all() and len(performance.turns) == len(phrase.parts)
    assert length(np.diff(performance.limbs[0].points()[first:last], axis=0)).max() < 0.3 and is_sound(performance)


def test_the_figure_spells_at_the_speed_that_is_set_and_slides_for_a_double_letter(starter_judge):
    slow, fast = (phrase_performance(Sign.spelling("HELLO"), starter_judge.lexicon, speed) for speed in (1, 3))
    assert np.diff(slow.turns[1:]).tolist() == [30] * 3 and np.diff(fast.turns[1:]).tolist() == [10] * 3
    wrists = slow.limbs[0].wrist[np.array(slow.turns[3:]) - 1]
    assert wrists[1, 0] - wrists[0, 0] < -0.1


@pytest.mark.parametrize("seed", range(3))
def test_a_phrase_passes_sign_by_sign(starter_judge, signed, seed):
    feedback = starter_judge.judge(signed("nice meet you", seed), "nice to meet you")
    assert feedback.verdict == Verdict.CORRECT and all(part.replay for part in feedback.parts)
    assert [part.expected for part in feedback.parts] == ["nice", "meet", "you"]


def test_a_learner_may_lower_their_hands_between_signs(starter_judge, signed):
    clip = in_turn(signed("good"), signed("morning"))
    assert starter_judge.judge(clip, "good morning").verdict == Verdict.CORRECT
    for signs, attempts in ((1, 2), (2, 1)):
        watcher, seen = SignWatcher(signs), [moment.seen for moment in moments_of(clip)[8:-8]]
        seen += [replace(seen[-1], time=seen[-1].time + n / 10) for n in range(1, 20)]
        assert sum(watcher.push(own) is not None for own in seen) == attempts


@pytest.mark.parametrize(
    ("made", "hint"),
    [
        ("me want", '"water" was missing.'),
        ("me water want", "came out of order."),
        ("me want mother", '"mother" came in place of "water".'),
        ("me school want water", '"school" was extra.'),
    ],
)
def test_a_missing_extra_or_swapped_sign_is_named(starter_judge, signed, made, hint):
    feedback = starter_judge.judge(signed(made), "I want water")
    assert feedback.verdict == Verdict.CLOSE and hint in feedback.hints[0].text
    assert feedback.parts[0].verdict == Verdict.CORRECT


def test_another_phrase_is_wrong_and_an_empty_room_is_not_seen(starter_judge, signed):
    clip = signed("mother school")
    assert starter_judge.judge(clip, "I want water").verdict == Verdict.WRONG
    unseen = starter_judge.judge(replace(clip, hands=clip.hands * np.nan), "I want water")
    assert {unseen.verdict, *(part.verdict for part in unseen.parts)} == {Verdict.NOT_SEEN}


def test_check_takes_a_phrase_with_a_spelt_name_and_spelt_words_in_a_list(signed, hands, tmp_path, tutor):  # noqa: F811
    write_pose(in_turn(signed("my name"), hands.spelt("BOB").clip), tmp_path / "a.pose")
    write_pose(hands.spelt("SAM").clip, tmp_path / "b.pose")
    rows = ["file,expected", "a.pose,my name fs-Bob", "a.pose,my name is fs-BOY", "a.pose,my name", "b.pose,fs-SAM"]
    (tmp_path / "list.csv").write_text("\n".join(rows))
    result = tutor("check", "--list", tmp_path / "list.csv", "--json", "--engine", "embedding")
    records = list(map(json.loads, result.stdout.splitlines()))
    assert not result.returncode and [own["verdict"] for own in records] == ["correct", "close", "correct", "correct"]
    assert [part["expected"] for part in records[1]["parts"]] == ["my", "name", "B", "O", "Y"]
    assert [part["verdict"] for part in records[1]["parts"]] == ["correct"] * 4 + ["wrong"]


@given(st.text("abc", max_size=5), st.text("abcd", max_size=6))
def test_alignment_accounts_for_everything_once(expected, made):
    alignment = align(expected, [Sighting(gloss, n, n + 0.5, 1, 0.1) for n, gloss in enumerate(made)])
    matched = list(filter(None, alignment.matched))
    used = [*matched, *alignment.instead.values(), *alignment.swapped.values(), *alignment.extra]
    assert sorted(own.start for own in used) == list(range(len(made))) and matched == sorted(
        matched, key=lambda s: s.start
    )
    assert (all(alignment.matched) and not alignment.extra) == (expected == made)


@pytest.fixture
def own(starter_judge):
    """A teacher's three words, and a phrase of two of them."""
    signs = tuple(replace(starter_judge.lexicon.meant(word), id=new_id()) for word in ("good", "morning", "book"))
    phrase = Sign("Good morning?", (), parts=(signs[0].id, signs[1].id), question=Question.YES_OR_NO)
    return edits.put_phrase(Lexicon("Own", signs), phrase)


def test_a_phrase_is_saved_and_follows_its_signs_through_edits(own, tmp_path):
    write_lexicon(edits.set_alphabet(own, "Colours", False), tmp_path / "own.signs")
    assert read_whole_lexicon(tmp_path / "own.signs") == replace(own, alphabets={"Colours": False})
    good, morning, _, phrase = own.signs
    renamed = edits.rename(edits.rename(own, good.id, "fine"), morning.id, "book")
    assert renamed.glosses_in(phrase) == ["fine", "book"]
    for gone in (edits.remove(own, {good.id}), edits.update(own, {good.id}, hidden=True)):
        write_lexicon(gone, tmp_path / "own.signs")
        assert [sign.gloss for sign in read_lexicon(tmp_path / "own.signs").signs] == ["morning", "book"]
    other = Lexicon("Other", (replace(good, id=new_id()),))
    both = merged(other, own)
    assert both.signs_in(both.meant("good morning"))[0].id == other.signs[0].id


def test_a_phrase_that_could_not_be_taught_is_refused(own):
    good, _, book, phrase = own.signs
    for bad, cause in (
        (replace(phrase, parts=(good.id,)), "from 2 to"),
        (replace(phrase, gloss="book"), "there already"),
        (replace(phrase, gloss=" "), "what the phrase means"),
        (replace(good, parts=(book.id, book.id)), "itself a sign of"),
        (replace(phrase, parts=(good.id, "fs-SAM")), "no alphabet"),
    ):
        with pytest.raises(TutorError, match=cause):
            edits.put_phrase(own, bad)


def test_the_signs_in_a_teachers_film_are_found(own, signed):
    film = Sign("Greeting", (Example.of("film", signed("good morning")),))
    assert signs_in_film(film, replace(own, signs=(*own.signs, film))) == [sign.id for sign in own.signs[:2]]
