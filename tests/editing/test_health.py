from dataclasses import replace

import numpy as np

from tests.takes import BOOK, DRINK, lexicon_of, take
from tutor.editing import edits
from tutor.editing.health import Kind, check_health
from tutor.model.lexicon import Blob, Example, Sign


def found(lexicon):
    return [(f.kind, f.sign.gloss, f.other and f.other.gloss) for f in check_health(lexicon)]


def test_a_sound_lexicon_has_no_findings(data):
    assert found(lexicon_of(data, {"book": [BOOK, "07070"], "drink": [DRINK, "17711"]})) == []


def test_the_odd_take_is_named_until_it_is_a_variant(data):
    lexicon = lexicon_of(data, {"drink": [BOOK, DRINK, "17711"]})
    (finding,) = check_health(lexicon)
    assert (finding.kind, finding.take) == (Kind.DISAGREES, lexicon.signs[0].examples[0])
    variant = replace(finding.take, variant="north")
    assert found(edits.replace_take(lexicon, finding.sign.id, finding.take, [variant])) == []


def test_one_form_under_two_words_is_named_until_accepted_or_hidden(data):
    lexicon = lexicon_of(data, {"book": [BOOK], "drink": [DRINK], "sip": [DRINK]})
    assert found(lexicon) == [(Kind.CONFUSABLE, "drink", "sip")]
    assert found(edits.accept(lexicon, check_health(lexicon)[0].key)) == []
    assert found(edits.update(lexicon, {lexicon.signs[2].id}, hidden=True)) == []


def test_lost_hands_and_damaged_takes_are_named(data):
    clip = take(data, DRINK)
    patchy = replace(clip, hands=np.where((np.arange(len(clip)) % 6 < 3)[:, None, None, None], np.nan, clip.hands))
    signs = Sign("drink", (Example.of("a", patchy),)), Sign("junk", (Example("b", Blob.of(b"junk")),))
    lexicon = replace(lexicon_of(data, {}), signs=signs)
    assert found(lexicon) == [(Kind.DAMAGED, "junk", None), (Kind.POORLY_SEEN, "drink", None)]
