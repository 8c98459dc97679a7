import pytest
from hypothesis import given
from hypothesis import strategies as st

from tutor.learning.search import search
from tutor.model.lexicon import Sign

SIGNS = [
    *(Sign(gloss, ()) for gloss in ("decaf", "cafeteria", "Café", "Straße", "łódź", "שָׁלוֹם", "100%")),
    Sign("tea", (), lesson="At the café"),
]


@pytest.mark.parametrize(
    ("query", "words"),
    [
        (" CAFE ", ["Café", "cafeteria", "tea"]),
        ("càf", ["Café", "cafeteria", "decaf", "tea"]),
        ("strasse", ["Straße"]),
        ("lodz", ["łódź"]),
        ("שלום", ["שָׁלוֹם"]),
        ("%", ["100%"]),
        (".*", []),
    ],
)
def test_search_ignores_case_and_accents(query, words):
    assert [sign.gloss for sign in search(SIGNS, query)] == words


@given(st.text(min_size=1))
def test_any_word_is_found_by_itself(gloss):
    sign = Sign(gloss, ())
    assert sign in search([*SIGNS, sign], gloss)
