"""What a build makes of a teacher's folders. The editor must make the same of them."""

import os
from pathlib import Path

import pytest

from tests.folders import BOOKS, DRINKS, lessons_of, others, put
from tutor.editing import edits
from tutor.editing.draft import Draft
from tutor.editing.importing import Request, gather, land
from tutor.errors import FileError, TutorError
from tutor.lexicon.build import build_lexicon, lexicon_of_folder, track_takes
from tutor.lexicon.folder import find_takes
from tutor.model.lexicon import Lexicon
from tutor.progress import no_progress
from tutor.signing.extract import signing_of


@pytest.fixture
def folder(data, tmp_path):
    """A folder from {name: sign}. A sign that comes again is by another signer."""

    def make(signs):
        clips = {"book": list(BOOKS), "drink": list(DRINKS)} | {n: [c] for n, c in enumerate(others(data, 8))}
        return put(data, tmp_path / "class", {name: clips[sign].pop(0) for name, sign in signs.items()})

    return make


def build(folder):
    return lexicon_of_folder(folder, "mediapipe", lambda stage: no_progress)


def drop(folder):
    draft = Draft.begin(folder.parent / "drafts", Lexicon("Class", ()))
    land(draft, result := gather(draft, Request(paths=(folder,)), lambda stage: no_progress))
    return draft.lexicon, result.messages


@pytest.mark.parametrize(
    ("signs", "expected"),
    [
        ({"Pets/cat": 0, "Pets/dog": 1}, {"Pets": {"cat": 1, "dog": 1}}),
        ({"Ljubimci/mačka": 0, "Ljubimci/pas": 1}, {"Ljubimci": {"mačka": 1, "pas": 1}}),
        ({"Pets/cat": 0}, {"Pets": {"cat": 1}}),
        ({"water/1": "drink", "water/anna": "drink"}, {"": {"water": 2}}),
        ({"water/anna": "drink"}, {"": {"water": 1}}),
        (
            {"agua/anna": "drink", "agua/ben": "drink", "Pets/cat": 0, "Pets/dog": 1},
            {"": {"agua": 2}, "Pets": {"cat": 1, "dog": 1}},
        ),
        # Variants, which are unlike each other.
        ({"agua/1": 0, "agua/2": 1}, {"": {"agua": 2}}),
        ({"agua/north": 0, "agua/south": 1}, {"": {"agua": 2}}),
        ({"agua/agua madrid": 0, "agua/lima_agua": 1, "agua/agua": 2}, {"": {"agua": 3}}),
        ({"agua/ana": 0, "agua/luis": 1, "sal/ana": 2, "sal/luis": 3}, {"": {"agua": 2, "sal": 2}}),
        # Filed by signer.
        ({"Ana/agua": "drink", "Ana/libro": "book", "Luis/agua": "drink"}, {"Ana": {"agua": 2, "libro": 1}}),
        ({"Bebidas/leche": 0, "Bebidas/agua/1": 1}, {"Bebidas": {"agua": 1, "leche": 1}}),
        ({"Numbers/1": 0, "Numbers/2": 1}, {"Numbers": {"1": 1, "2": 1}}),
        ({"Videos/gato": 0}, {"": {"gato": 1}}),
        (
            {"Year/Term 1/Week 1/agua/1": 0, "Year/Term 2/Week 1/sal/1": 1, "Year/Term 2/Week 2/pan/1": 2},
            {"Term 1 / Week 1": {"agua": 1}, "Term 2 / Week 1": {"sal": 1}, "Week 2": {"pan": 1}},
        ),
    ],
)
def test_the_command_the_editor_and_evaluate_tell_lessons_from_words(folder, signs, expected):
    built = build(path := folder(signs))
    assert (lessons_of(built.lexicon), built.remarks) == (expected, ())
    lexicon, messages = drop(path)
    assert (lessons_of(lexicon.as_taught()), messages) == (expected, [])
    evaluated = {take.gloss for take, _ in track_takes(find_takes(path), "mediapipe")}
    assert evaluated == {word for words in expected.values() for word in words}


@pytest.mark.parametrize(
    ("signs", "cause"),
    [
        ({"water/anna": 0, "water/ben": 1}, "named like a word, but its clips show different signs"),
        ({f"Brojevi/{n}": n for n in range(8)}, "named like takes, but show different signs"),
        ({"Voće/kivi": 2, "Pets/cat": 0, "Pets/dog": 1}, "one clip cannot show"),
        ({"agua/ana": 0, "agua/luis": 1, "pan/1": 2, "sal/1": 3}, "the folders beside it are words"),
    ],
)
def test_an_unclear_folder_stops_a_build_until_it_is_settled_and_is_a_question_in_the_editor(folder, signs, cause):
    path, name = folder(signs), next(iter(signs)).split("/")[0]
    words = [file.split("/")[1] for file in signs if file.startswith(name)]
    with pytest.raises(TutorError, match=f"{name}: could be one word or a lesson: .*{cause}.*--folders"):
        build_lexicon(str(path), str(pack := path.parent / "a.signs"))
    assert not pack.exists()
    lexicon, _ = drop(path)
    (asked,) = (sign for sign in lexicon.signs if edits.folder_in_doubt(sign))
    assert not asked.taught
    assert list(lessons_of(edits.make_lesson_of(lexicon, asked.id).as_taught())[name]) == words
    assert lessons_of(edits.rename(lexicon, asked.id, name).as_taught())[""][name] == len(words)
    (path / "words.csv").write_text("word\n" + "\n".join(words), "utf-8")
    assert list(lessons_of(build(path).lexicon)[name]) == words


def test_the_caller_can_say_what_folders_are_and_name_paths_as_text(folder, tmp_path):
    path, pack = str(folder({"water/anna": 0, "water/ben": 1})), str(tmp_path / "a.signs")
    (tmp_path / "list.csv").write_text("word,notes\nwater,Wet\n")
    built = build_lexicon(path, pack, folders="words", words=str(tmp_path / "list.csv"))
    assert (lessons_of(built.lexicon), built.lexicon.signs[0].notes) == ({"": {"water": 2}}, "Wet")
    assert lessons_of(build_lexicon(path, pack, folders="lessons").lexicon) == {"water": {"anna": 1, "ben": 1}}
    with pytest.raises(TutorError, match="'words' or 'lessons'"):
        build_lexicon(path, pack, folders="both")


def test_a_rebuild_does_not_turn_a_word_of_two_variants_into_a_lesson(folder, tmp_path):
    path, pack = folder({"agua/ana": 0, "agua/luis": 1}), tmp_path / "a.signs"
    build_lexicon(path, pack, folders="words")
    with pytest.raises(TutorError, match="agua: could be one word or a lesson"):
        build_lexicon(path, pack)


def test_what_cannot_be_read_is_named_and_a_good_lexicon_stays(folder, tmp_path, monkeypatch):
    path, pack = folder({"cat": 0, "dog/1": 1, "book": "book"}), tmp_path / "a.signs"
    (path / "film.mts").touch()
    (path / "loop").symlink_to(path)
    (path / "notes.txt").write_text("Filmed in May.")
    assert build_lexicon(path, pack).skipped == (path / "film.mts", path / "notes.txt")
    good, listed = pack.read_bytes(), Path.iterdir

    def iterdir(folder):
        if folder.name == "dog":
            raise PermissionError(13, "Permission denied")
        return listed(folder)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "iterdir", iterdir)
        with pytest.raises(FileError, match=r"left as it is.*\n.*dog: could not be read"):
            build_lexicon(path, pack)
        assert [message.split(" (")[0][:22] for message in drop(path)[1]] == [
            "dog: could not be read",
            "film.mts: is neither a",
        ]
        assert [error.path for error in build(path).unused] == [path / "dog"]
    (path / "cat.pose").write_bytes(b"damaged")
    with pytest.raises(FileError, match=r"left as it is.*\n.*cat.pose"):
        build_lexicon(path, pack)
    assert pack.read_bytes() == good
    assert lessons_of(build_lexicon(path, pack, overwrite=True).lexicon) == {"": {"book": 1, "dog": 1}}


@pytest.mark.skipif(os.name == "nt", reason="Windows makes no path this long")
def test_a_folder_too_deep_is_named(folder):
    path = folder({"cat": 0})
    chain = [path.joinpath(*"a" * depth) for depth in range(1, 1201)]
    try:
        for link in chain:
            link.mkdir()
        assert ["50 folders deep" in error.cause for error in build(path).unused] == [True]
        assert ["50 folders deep" in message for message in drop(path)[1]] == [True]
    finally:
        for link in reversed(chain):
            link.rmdir()


def test_a_short_clip_of_three_signs_is_split_by_the_editor_and_named_by_a_build(data, tmp_path):
    three = [BOOKS[0], DRINKS[0], others(data, 3)[2]]
    path = put(data, tmp_path / "class", {"three": three, "twice": [DRINKS[0]] * 2})
    lexicon, _ = drop(path)
    assert sum(signing_of(sign.examples[0]).duration + 1.1 for sign in lexicon.signs[:3]) < 10
    assert [(s.gloss, s.unnamed) for s in lexicon.signs] == [*((f"three #{n}", True) for n in "123"), ("twice", False)]
    (remark,) = build(path).remarks
    assert "three.pose: shows 3 different signs" in str(remark)
