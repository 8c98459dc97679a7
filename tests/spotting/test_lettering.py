from tutor.spotting.lettering import Lettering


def drawn(gloss):
    return Lettering([gloss]).label(gloss, 30, "white")


def test_arabic_letters_are_joined():
    assert drawn("سسسس").shape[1] < 0.85 * drawn("س\u200cس\u200cس\u200cس").shape[1]


def test_a_gloss_is_never_read_as_a_formula():
    assert drawn("$x$").shape[1] > 1.5 * drawn("x").shape[1]


def test_characters_that_no_font_has_are_named():
    assert Lettering(["вода", "νερό", "מים"]).missing == set()
    assert Lettering(["a\U00030edd"]).missing == {"\U00030edd"}
