import io
import random
import zipfile
from contextlib import suppress

import pytest
from PIL import Image

from tests.lexicon.decks import write_deck
from tutor.editing.draft import Draft
from tutor.editing.importing import Request, gather, land
from tutor.errors import FileError
from tutor.lexicon.anki.deck import unpack_deck
from tutor.lexicon.build import build_lexicon
from tutor.model.lexicon import Lexicon
from tutor.progress import no_progress
from tutor.video.reader import read_frames


@pytest.fixture(scope="module")
def material(video):
    frames = [Image.fromarray(frame.rgb).reduce(2) for frame in read_frames(video("64291"))][::2]
    frames[0].save(gif := io.BytesIO(), "GIF", save_all=True, append_images=frames[1:], duration=70)
    Image.new("RGB", (40, 30), "red").save(png := io.BytesIO(), "PNG")
    media = {"a&é.mp4": video("07074").read_bytes(), "d 1.MP4": video("17720").read_bytes(), "y.gif": gif.getvalue()}
    notes = [
        ("ASL::Unit 10", '<b>bo</b>ok&nbsp;<img src="p.png">', "[sound:a&amp;é.mp4]<br>A note <i>here</i>"),
        ("ASL::Unit 2", '<video><source src="d%201.MP4">No support</video>', "<div>../drink?</div>"),
        ("ASL::Unit 2::More", "{{c1::yes::hint}}<style>b {}</style>", "<img src='y.gif'>"),
        ("ASL", "grammar", "[sound:talk.mp3]"),
        ("ASL", "lost", "[sound:gone.mp4]"),
        ("ASL", "broken", "[sound:bad.mp4]"),
    ]
    return notes, media | {"p.png": png.getvalue(), "bad.mp4": b"no video", "talk.mp3": b"sound"}


def outline(lexicon):
    return [(sign.gloss, sign.lesson, sign.notes, bool(sign.picture), len(sign.examples)) for sign in lexicon.signs]


SIGNS = [
    ("../drink?", "Unit 2", "", False, 1),
    ("yes", "Unit 2 / More", "", False, 1),
    ("book", "Unit 10", "A note here", True, 1),
]


@pytest.mark.parametrize("new", [False, True])
def test_both_formats_build_and_every_note_that_is_left_out_is_named(tmp_path, material, new):
    built = build_lexicon(write_deck(tmp_path / "deck.apkg", *material, new), tmp_path / "out" / "deck.signs")
    assert (built.lexicon.name, outline(built.lexicon)) == ("ASL", SIGNS)
    assert [str(remark).partition(":")[0] for remark in built.remarks] == ["grammar", "lost"]
    assert [str(clip).partition(":")[0] for clip in built.unused] == ["broken (bad).mp4"]
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["deck.signs"]


def test_the_editor_takes_a_deck_once(tmp_path, material):
    draft, request = (
        Draft.begin(tmp_path, Lexicon("Own", ())),
        Request(paths=(write_deck(tmp_path / "d.apkg", *material),)),
    )
    for added in (3, 0):
        result = gather(draft, request, lambda _: no_progress, answers={})
        assert (land(draft, result), outline(draft.lexicon)) == (added, SIGNS)
        assert "grammar: this note has no video or GIF" in result.messages


@pytest.mark.parametrize(
    ("fields", "front", "back"),
    [
        (("Front", "Back"), "What is this sign? [sound:v.mp4]", "{}"),
        (("Front", "Back"), "{} [sound:v.mp4]", "A long account of how {} is made"),
        (("ID", "Meaning"), "{}7", "{}<br>[sound:v.mp4]"),
        (("Hint", "Word"), "near {}", "{}[sound:v.mp4]"),
    ],
)
def test_the_word_is_found_on_either_side(tmp_path, fields, front, back):
    notes = [("Deck", front.format(word), back.format(word)) for word in ("one", "two", "CON")]
    deck = unpack_deck(
        write_deck(tmp_path / "d.apkg", notes, {"v.mp4": b"1"}, fields=fields), tmp_path / "in", no_progress
    )
    assert [(entry.word, entry.lesson) for entry in deck.words.entries] == [("one", ""), ("two", ""), ("CON", "")]


def test_what_is_no_deck_or_past_the_limits_is_refused(tmp_path):
    note = [("Deck", "word", "[sound:v.mp4]")]
    with zipfile.ZipFile(tmp_path / "plain.apkg", "w") as archive:
        archive.writestr("word.mp4", b"1")
    write_deck(tmp_path / "bomb.apkg", note, {"v.mp4": bytes(257 << 20)})
    write_deck(tmp_path / "bare.apkg", note, {})
    for name, cause in (("plain", "not an Anki deck"), ("bomb", "too large"), ("bare", "Export it with its media")):
        with pytest.raises(FileError, match=cause):
            build_lexicon(tmp_path / f"{name}.apkg", tmp_path / "out.signs")
    assert {path.suffix for path in tmp_path.iterdir()} == {".apkg"}


@pytest.mark.parametrize("new", [False, True])
def test_a_damaged_deck_is_used_or_refused_with_a_message(tmp_path, new):
    rng, path = (
        random.Random(0),
        write_deck(tmp_path / "d.apkg", [("A::B", "w", "[sound:v.mp4]")], {"v.mp4": b"1"}, new),
    )
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    refused = 0
    for turn in range(150):
        hit = rng.choice(list(parts))
        damaged = bytearray(parts[hit])
        for place in rng.choices([place for place, byte in enumerate(damaged) if byte], k=2):
            damaged[place] = rng.randrange(256)
        with zipfile.ZipFile(path, "w") as archive:
            for name, data in (parts | {hit: bytes(damaged)}).items():
                archive.writestr(name, data)
        refused += 1
        with suppress(FileError):
            unpack_deck(path, tmp_path / str(turn), no_progress)
            refused -= 1
    assert 0 < refused < 150
