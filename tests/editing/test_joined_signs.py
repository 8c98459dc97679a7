from tests.lexicon.synthetic import words
from tutor.editing import edits
from tutor.lexicon.manifest import from_manifest, to_manifest


def test_a_joined_sign_remembers_every_id_that_it_absorbed(tmp_path):
    lexicon = edits.rename(edits.rename(words("a", "b", "c"), "a", "b"), "b", "c")
    (sign,) = from_manifest(to_manifest(lexicon, tmp_path), tmp_path, lambda *_: None).signs
    assert (sign.id, sign.former_ids) == ("c", ("b", "a"))
