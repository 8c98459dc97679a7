"""The file that sets up another kiosk, or one pupil's copy at home. It holds no PIN and no results.

It is a zip of `class.json` and, unless the starter is in use, the lexicon.
"""

import zipfile
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field, StringConstraints, ValidationError

from tutor.classroom.coursework import (
    accepted_forms,
    is_set_for,
    keep_brought_forms,
    read_assignments,
    save_assignments,
)
from tutor.classroom.roster import Pupil, Record, Roster, digest_of_id
from tutor.classroom.settings import KioskSettings, read_settings, save_settings
from tutor.classroom.store import ClassStore
from tutor.data_folder import data_folder
from tutor.errors import FileError, reading
from tutor.file_kinds import CLASS_DOCUMENT
from tutor.files import digest_of, rename, replacing, scratch_in
from tutor.learning.assignments import Assignment, ClassWork, Digest
from tutor.learning.belongings import Belongings
from tutor.learning.chosen_lexicon import brought_lexicon, forget_unused_lexicons
from tutor.learning.kept_forms import KeptForm, code_of
from tutor.learning.records import Profile
from tutor.learning.rows import Count, Name
from tutor.learning.schema import CLAIMED
from tutor.learning.store import Store
from tutor.lexicon.archive import LARGEST_TOTAL, Archive
from tutor.lexicon.damage import find_damage
from tutor.lexicon.pack import is_starter, read_lexicon
from tutor.model.lexicon import Lexicon, without_controls
from tutor.progress import Progress, no_progress
from tutor.text import tr

CLASS_SUFFIX = ".signclass"
LARGEST_DOCUMENT, MOST_RECORDS = 64 << 20, 20_000
_LEXICON, _VERSION, _MOST_SETTLED = "lexicon.signs", 1, 2000
_CHUNK = 1 << 20
_PupilsName = Annotated[Name, AfterValidator(without_controls), StringConstraints(min_length=1)]


class _Record(BaseModel):
    id: Name
    name: _PupilsName
    renamings: Count = 0
    list_name: str = ""
    joined_to: str = ""
    listed: bool = True
    left_handed: bool = False
    two_hands: bool = True
    fingers: bool = True
    head: bool = True


class ClassDocument(BaseModel):
    kind: Literal["sign-tutor class"] = "sign-tutor class"
    version: int = Field(le=_VERSION)
    at_home: bool = False
    lexicon: Digest = ""
    pupils: list[_Record] = Field(max_length=MOST_RECORDS, fail_fast=True)
    assignments: list[Assignment] = Field(fail_fast=True)
    forms: list[KeptForm] = Field(fail_fast=True)
    kiosk: KioskSettings
    deleted: list[str] = []
    """The digests of deleted pupils' records."""
    settled: list[str] = []
    """The codes of queries whose landmarks are to be deleted. They do not say whose they were, or the ruling."""


def describe_class(store: ClassStore, lexicon: Lexicon, for_home: Pupil | None = None) -> ClassDocument:
    """A home copy names only its own pupil, and has only their assignments."""
    assignments, kiosk = read_assignments(store), read_settings(store)
    if for_home:
        pupils = [_Record(**vars(for_home.profile))]
        anonymous = {"pupils": (), "class_name": ""}
        assignments = [own.model_copy(update=anonymous) for own in assignments if is_set_for(own, for_home)]
        kiosk = KioskSettings(keeps_queries=kiosk.keeps_queries)
    else:
        listed = (pupil for pupil in store.roster().pupils() if pupil.listed)
        pupils = [_Record(**asdict(record)) for pupil in listed for record in pupil.records]
    settled = f"{CLAIMED} AND ruling IN ('right', 'wrong') ORDER BY time DESC LIMIT {_MOST_SETTLED}"
    return ClassDocument(
        version=_VERSION,
        at_home=bool(for_home),
        lexicon=_digest_of_lexicon(lexicon.path),
        pupils=pupils,
        assignments=assignments,
        forms=accepted_forms(store),
        kiosk=kiosk,
        deleted=[] if for_home else sorted(digest for (digest,) in store.select("SELECT digest FROM deleted")),
        settled=sorted(code_of(id_) for (id_,) in store.select(f"SELECT id FROM attempts WHERE {settled}")),
    )


def write_class_file(document: ClassDocument, lexicon: Lexicon, path: Path, progress: Progress = no_progress) -> None:
    with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
        archive.writestr(CLASS_DOCUMENT, document.model_dump_json(), zipfile.ZIP_DEFLATED)
        if document.lexicon and lexicon.path:
            size = lexicon.path.stat().st_size
            with lexicon.path.open("rb") as source, archive.open(_LEXICON, "w", force_zip64=True) as part:
                while chunk := source.read(_CHUNK):
                    part.write(chunk)
                    progress(source.tell() // _CHUNK, size // _CHUNK)


def read_class_file(path: Path, progress: Progress = no_progress) -> tuple[ClassDocument, Path | None]:
    """The document, and its lexicon as a checked copy in the data folder. Nothing else changes. Raises FileError."""
    archive = Archive(path, tr("class file"))
    if CLASS_DOCUMENT not in archive.names:
        raise FileError(path, tr("is not a class file or a home copy"))
    try:
        document = ClassDocument.model_validate_json(archive.read(CLASS_DOCUMENT, LARGEST_DOCUMENT))
    except ValidationError as error:
        if error.errors()[0]["type"] == "less_than_equal" and error.errors()[0]["loc"] == ("version",):
            raise FileError(path, tr("was made by a newer Sign Tutor. Update Sign Tutor to open it")) from error
        raise FileError(path, tr("is damaged ({name} cannot be read)", name=CLASS_DOCUMENT)) from error
    if document.at_home and len(document.pupils) != 1:
        raise FileError(path, tr("is damaged ({name} cannot be read)", name=CLASS_DOCUMENT))
    copy = brought_lexicon(document.lexicon)
    if copy and not (copy.exists() and _digest_of_lexicon(copy) == document.lexicon):
        _unpack_lexicon(archive, document.lexicon, copy, progress)
    return document, copy


def take_up_class(store: ClassStore, document: ClassDocument, source: Path) -> None:
    """Pupils and assignments that were added here stay. So do all results, but for those of deleted pupils."""
    if document.at_home:
        raise FileError(source, tr("is one pupil's home copy. They open it on their own computer, in Settings"))
    gone = set(document.deleted)
    for pupil in store.roster().pupils():
        if any(digest_of_id(record.id) in gone for record in pupil.records):
            store.erase(pupil.profile)
    store.note_deleted(gone)
    store.follow_list(Roster(Record(**vars(record)) for record in document.pupils).pupils())
    me, brought = store.computer_id(), {own.id: own for own in document.assignments}
    own = {own.id: own for own in read_assignments(store) if own.author == me}
    save_assignments(store, list(({id_: a for id_, a in brought.items() if a.author != me} | own).values()))
    keep_brought_forms(store, document.forms)
    save_settings(store, document.kiosk)
    store.queries.forget(document.settled)


def take_up_at_home(store: Store, document: ClassDocument, source: Path) -> Profile:
    """Add the pupil, or bring their assignments up to date. What they have done here stays."""
    if not document.at_home:
        raise FileError(source, tr("is for a kiosk, and names the whole class. Ask your teacher for your home copy"))
    (pupil,) = document.pupils
    profile = Profile(pupil.name, pupil.left_handed, pupil.two_hands, pupil.fingers, pupil.id, pupil.head)
    store.save_profile(profile)
    work = ClassWork(
        assignments=tuple(document.assignments),
        forms=tuple(document.forms),
        keeps_queries=document.kiosk.keeps_queries,
        at_home=True,
        lexicon=document.lexicon,
    )
    Belongings(store, profile).keep_work(work)
    store.queries.forget(document.settled)
    forget_unused_lexicons(store)
    return profile


def _digest_of_lexicon(path: Path | None) -> str:
    if not path or is_starter(path):
        return ""
    with reading(path):
        return _digest_as_of(path, (status := path.stat()).st_size, status.st_mtime_ns)


@lru_cache(2)
def _digest_as_of(path: Path, size: int, changed: int) -> str:
    """The shared folder asks at every visit."""
    return digest_of(path)


def _unpack_lexicon(archive: Archive, digest: str, copy: Path, progress: Progress) -> None:
    size = archive.check(_LEXICON, LARGEST_TOTAL).file_size
    with reading(archive.path), scratch_in(data_folder()) as unchecked:
        with replacing(unchecked) as file:
            for done, chunk in enumerate(archive.chunks(_LEXICON, LARGEST_TOTAL)):
                file.write(chunk)
                progress(done, size // _CHUNK)
        try:
            lexicon = read_lexicon(unchecked)
            is_sound = digest_of(unchecked) == digest and len(find_damage(lexicon)) < len(lexicon.signs)
        except FileError as error:
            raise FileError(archive.path, error.cause) from error
        if not is_sound:
            raise FileError(archive.path, tr("is damaged ({name} was altered)", name=_LEXICON))
        copy.parent.mkdir(parents=True, exist_ok=True)
        rename(unchecked, copy)
