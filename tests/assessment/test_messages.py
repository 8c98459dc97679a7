import pytest

from tutor.assessment.measures import PARAMETERS
from tutor.learning.old_sentences import coded, coded_notice
from tutor.model.cause import Cause
from tutor.model.lexicon import Mark
from tutor.model.message import Message
from tutor.model.wording import SENTENCES


def test_every_cause_mark_and_measure_has_its_sentence():
    codes = {cause.message.code for cause in Cause} | {
        f"{way}.{mark}" for way in ("missing", "unchecked") for mark in Mark
    }
    assert codes <= set(SENTENCES)
    assert set(PARAMETERS) - {code.partition(".")[0] for code in SENTENCES} == {"index", "middle", "ring", "little"}


def test_equal_messages_are_stored_alike_and_come_back():
    message = Message.of("fingers.more", side="left", fingers=["index", "ring"])
    assert message.stored == Message.of("fingers.more", fingers=["index", "ring"], side="left", place=None).stored
    assert Message.from_stored(message.stored) == message
    assert str(message) == "Left hand: straighten your index and ring fingers."


def test_two_values_of_one_kind_share_their_words(monkeypatch):
    monkeypatch.setitem(SENTENCES, "touch", "Touch {place}. You were at {seen_place}.")
    assert str(Message.of("touch", place="chin", seen_place="eyes")) == "Touch your chin. You were at your eyes."


@pytest.mark.parametrize("gloss", ["{gloss}", 'say "hi"', "水\n", "Start higher."])
def test_a_gloss_stays_text(gloss):
    message = Message.of("sign.other", gloss=gloss)
    assert str(Message.from_stored(message.stored)) == f'That looked like the sign for "{gloss}".'
    assert coded(str(message)) == coded(message.stored) == message.stored


@pytest.mark.parametrize(
    "message",
    [
        Message.of("later", count=3),
        Message("palm"),
        Message.of("palm", direction="widdershins"),
        Message.of("palm", direction=["up"]),
        Message.of("fingers.more", fingers=7),
        Message.of("unfinished", side="both"),
    ],
)
def test_a_message_of_a_later_release_is_kept_and_named(message):
    assert Message.from_stored(coded(message.stored)) == message
    assert str(message) == f"A message from a newer Sign Tutor ({message.code})."


@pytest.mark.parametrize(
    "text",
    [
        "Wave.",
        "Left hand: wave.",
        "[]",
        "7",
        "{}",
        "[" * 2000,
        '{"code":[]}',
        '{"code":"verbatim"}',
        r'{"code":"\ud800"}',
    ],
)
def test_any_other_text_is_kept_as_it_is(text):
    message = Message.from_stored(coded(text))
    assert message.stored == str(message) == text


def test_an_old_notice_of_a_missing_file_becomes_two_messages():
    old = "class.sqlite was missing. To start afresh, delete class.backup.sqlite with it. There was no backup yet."
    messages = list(map(Message.from_stored, coded_notice(old).split("\n")))
    assert [message.code for message in messages] == ["database.missing", "backup.none"]
    assert " ".join(map(str, messages)) == old
