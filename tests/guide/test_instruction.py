from dataclasses import replace

import pytest

from tutor.assessment.take_description import describe_lexicon
from tutor.guide.finding import features_of, sharing_a_form
from tutor.guide.instruction import instruction_for
from tutor.guide.showing import description_of
from tutor.lexicon.pack import read_lexicon
from tutor.model.description import FREE, Part
from tutor.model.landmarks import Detail
from tutor.model.lexicon import Lexicon, Mark

MOTHER = "36605"


def written(sign, left_handed=False):
    return instruction_for(sign, sign.examples[0], description_of(sign, sign.examples[0]), left_handed)


@pytest.mark.parametrize(
    ("word", "sentences"),
    [
        ("water", ["hold up three fingers, spread.", "Tap your index finger on your chin twice."]),
        ("thank you", ["Touch your chin with your fingers.", "Move your right hand forward and down."]),
        ("yes", ["Tip your right hand", "Make that movement twice.", "Nod as you sign."]),
        ("school", ["With your left hand", "Palm up", "With your right hand", "on your other palm twice."]),
        ("where", ["from side to side", "Lower your eyebrows."]),
    ],
)
def test_an_instruction_says_each_part_in_order(starter, word, sentences):
    text = written(starter[word])
    assert [text.index(sentence) for sentence in sentences] == sorted(map(text.index, sentences))


def test_every_instruction_is_whole_and_follows_the_dominant_hand(starter):
    for sign in (sign for sign in starter.values() if not sign.parts):
        right, left = written(sign), written(sign, left_handed=True)
        assert not any(sign in right for sign in ("{", " .", "  ", " ,")) and right.count(".") >= 3, sign.gloss
        swapped = right.replace("your right", "\0").replace("your left", "your right").replace("\0", "your left")
        assert swapped == left


def test_a_teachers_sign_is_written_from_its_take_and_follows_corrections(teachers_sign):
    sign = teachers_sign(MOTHER)
    assert "your chin" in written(sign)
    corrected = replace(sign.examples[0], described=((Part.HANDSHAPE, "w"), (Part.PLACE, FREE)))
    text = written(replace(sign, examples=(corrected,), marks=frozenset({Mark.NOD})), left_handed=True)
    assert text.startswith("With your left hand, hold up three fingers") and text.endswith("needs a nod.")
    assert "chin" not in text


def test_signs_are_found_by_handshape_and_place(teachers_sign):
    features = features_of(read_lexicon())
    assert [word for word, own in features.items() if own.has("w", "chin")] == ["water"]
    assert features["water"].has("", "head") and not features["water"].has("", "front")
    assert features["sister"].has("l", "chin") and features["sister"].has("l", "hand")
    (own,) = features_of(Lexicon("", (teachers_sign(MOTHER),))).values()
    assert own.has("5", "head") and not own.has("s", "") and not own.has("", "chest")


def test_a_whole_lexicon_is_described_as_each_sign_is_alone(episode):
    signs = episode.lexicon.signs[:8]
    rough = replace(signs[0], examples=(replace(signs[0].examples[0], detail=Detail.TIPS),))
    lexicon = Lexicon("", (rough, *signs[1:]))
    alone = [description_of(sign, sign.examples[0]).in_words() for sign in lexicon.signs]
    assert [own.in_words() for own in describe_lexicon(lexicon)] == alone and len(set(alone)) > 5


def test_words_that_share_a_form_say_so(starter):
    sharing = sharing_a_form(Lexicon("", tuple(starter.values())))
    assert (sharing["thank you"], sharing["good"], sharing["water"]) == (["good"], ["thank you"], [])
