"""Seeded damage to every kind of file that users bring. Set FUZZ_ROUNDS for a longer run."""

import gzip
import io
import json
import os
import zipfile
from collections import Counter
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import openpyxl
import pytest
import safetensors.numpy

from tests.classroom.class_lists import read_class_list
from tutor.classroom.report import class_report
from tutor.classroom.results_file import merge_results
from tutor.classroom.store import ClassStore
from tutor.errors import TutorError
from tutor.learning.course import Course
from tutor.learning.profile_file import import_profile
from tutor.learning.store import Store
from tutor.lexicon.manifest import parts_of
from tutor.lexicon.pack import read_whole_lexicon, write_lexicon
from tutor.lexicon.word_list import read_word_list, with_word_list
from tutor.model.lexicon import Blob
from tutor.signing.extract import extract_signing, signing_of
from tutor.tracking.pose_file import read_pose, write_pose

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 80))
STORED = Path(__file__).parents[1] / "stored" / "f5c83f6"
WORDS = 'file,word,lesson,notes\n,hello,Greetings,"Two\nlines"\n,goodbye,Greetings,\n'
PUPILS = "first name,last name,class\nAda,Lee,4B\nSam,Müller,4A\n"
ODD_BYTES = [b"", b"\0", b'"', b",", b"\n", b"\r", b"\xff\xff\xff\x7f", b"\0\0\0\0", b"\0\0\xc0\x7f", b"9" * 30]
ODD_VALUES = [None, "", "x" * 3000, "\ud800", "\0", -1, 0, 1 << 70, 1e400, True, [], {}, [[]], "0001-01-01T00:00+14:00"]


def scramble(data, random, within=None):
    for _ in range(random.randint(1, 3)):
        at, odd = random.randrange(min(within or len(data), len(data)) + 1), random.choice(ODD_BYTES)
        odd = random.choice([odd, random.randbytes(1)])
        data = data[:at] + odd + data[at + random.choices([len(odd), 0, 40, len(data)], [12, 2, 1, 1])[0] :]
    return data


def scramble_json(data, random):
    def places(node):
        for key in node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
            yield from ((node, key), *places(node[key]))

    document = json.loads(data)
    everywhere = list(places(document))
    (node, key), (other, other_key) = random.sample(everywhere, 2)
    node[key] = random.choice([random.choice(ODD_VALUES), json.loads(json.dumps(other[other_key]))])
    return json.dumps(document).encode()


def scramble_zip(data, random, inner, names=None):
    """The container itself, or one part within a sound container."""
    if random.random() < 0.3:
        return scramble(data[::-1], random, 1500)[::-1]  # Its directory is at its end.
    buffer = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(buffer, "w") as target:
        chosen = random.choice(names or source.namelist())
        for name in source.namelist():
            target.writestr(name, inner(source.read(name), random) if name == chosen else source.read(name))
    return buffer.getvalue()


def lexicon():
    return read_whole_lexicon(STORED / "class.signs")


def odd_landmarks(path, random):
    """A lexicon whose digests all hold, and whose arrays are wrong."""
    sign = lexicon().signs[1]
    arrays = safetensors.numpy.load(sign.examples[0].stored.read())
    name = random.choice([*sorted(arrays), "detail", "face", "brightness"])
    array = arrays.get(name, np.ones(1)).astype(float)
    odd = random.choice([np.nan, np.inf, 0, -1, 1e30])
    spotted = np.where(np.random.default_rng(random.getrandbits(32)).random(array.shape) < 0.1, odd, array)
    arrays[name] = random.choice([array[:0], array[1:], array * odd, spotted, array > 0.5])
    take = replace(sign.examples[0], stored=Blob.of(safetensors.numpy.save(arrays)))
    write_lexicon(replace(lexicon(), signs=(replace(sign, examples=(take,)),)), path)
    return path.read_bytes()


def pose(path):
    write_pose(lexicon().signs[0].examples[0].landmarks, path)
    return path.read_bytes()


def workbook(text):
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    for line in text.splitlines():
        book.active.append(line.split(","))
    book.save(buffer)
    return buffer.getvalue()


def use_lexicon(path):
    read = read_whole_lexicon(path)
    return [blob.read() for blob in parts_of(read).values()], [signing_of(sign.examples[0]) for sign in read.signs]


def use_words(path):
    return with_word_list(lexicon(), read_word_list(path))


def use_results(path):
    with closing(ClassStore(None)) as store:
        merge_results(store, path)
        return class_report(store), [
            Course(store, pupil.profile, lexicon()).due_signs() for pupil in store.roster().pupils()
        ]


def use_profile(path):
    with closing(Store(None)) as store:
        return Course(store, import_profile(store, path), lexicon()).due_signs()


def scramble_results(data, random):
    return gzip.compress(scramble_json(gzip.decompress(data), random))


def scramble_workbook(data, random):
    return scramble_zip(data, random, scramble)


def either(*ways):
    return lambda data, random: random.choice(ways)(data, random)


def stored(name):
    return lambda path: (STORED / name).read_bytes()


READERS = {
    "manifest.signs": (
        stored("class.signs"),
        lambda data, random: scramble_zip(data, random, either(scramble, scramble_json), ["manifest.json"]),
        use_lexicon,
    ),
    "landmarks.signs": (lambda path: path, odd_landmarks, use_lexicon),
    "words.csv": (lambda path: WORDS.encode(), scramble, use_words),
    "words.xlsx": (lambda path: workbook("word,lesson\nhello,One"), scramble_workbook, use_words),
    "pupils.csv": (lambda path: PUPILS.encode(), scramble, read_class_list),
    "pupils.xlsx": (lambda path: workbook(PUPILS), scramble_workbook, read_class_list),
    "kiosk.results": (stored("kiosk.results"), either(scramble, scramble_results, scramble_results), use_results),
    "profile.json": (stored("profile.json"), either(scramble, scramble_json), use_profile),
    "clip.pose": (
        pose,
        lambda data, random: scramble(data, random, random.choice([40, 1500, None])),
        lambda path: extract_signing(read_pose(path)),
    ),
}


@pytest.mark.parametrize("name", READERS)
def test_a_damaged_file_is_used_or_gives_a_message(tmp_path, name):
    make, damage, use = READERS[name]
    path, endings = tmp_path / name, Counter()
    sound = make(path)
    for seed in range(ROUNDS):
        path.write_bytes(damage(sound, Random(seed)))
        try:
            use(path)
            endings["used"] += 1
        except TutorError:
            endings["refused"] += 1
    assert endings["used"] and endings["refused"]
