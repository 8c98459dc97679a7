"""The work that `benchmarks.faults` interrupts. Each chore does numbered steps, and can check that none was lost."""

import csv
import zipfile
from collections.abc import Collection
from contextlib import closing
from dataclasses import replace
from datetime import datetime
from functools import cache
from pathlib import Path

from tutor.classroom.report import class_report
from tutor.classroom.report_csv import write_csv
from tutor.classroom.results_file import merge_results, write_results
from tutor.classroom.store import ClassStore
from tutor.editing.draft import Draft, list_drafts
from tutor.editing.importing import Request, gather, land
from tutor.errors import FileError
from tutor.learning.profile_file import export_profile, import_profile
from tutor.learning.records import Attempt, Profile, Task
from tutor.learning.rows import row_of
from tutor.learning.store import Store
from tutor.lexicon.manifest import parts_of
from tutor.lexicon.pack import read_lexicon, write_lexicon
from tutor.model.feedback import Verdict
from tutor.model.lexicon import Lexicon
from tutor.progress import no_progress
from tutor.tracking.pose_file import write_pose

PUPIL = Profile("Sam", id="sam")
_BATCH = 12


class Chore:
    def __init__(self, folder: Path, inputs: Path) -> None:
        """The product writes in `folder`. `inputs` stands for the teacher's stick."""
        self.folder, self.inputs = folder, inputs
        self.now = datetime.now().astimezone()

    def prepare(self, step: int) -> None:
        """Make what the step reads."""

    def do(self, step: int) -> None:
        raise NotImplementedError

    def lost(self, finished: Collection[int]) -> int:
        """How many of those steps have left no result. Raises where anything does not open, or is half done."""
        raise NotImplementedError

    def attempts(self, step: int) -> list[Attempt]:
        attempt = Attempt(PUPIL.id, self.now, "lexicon", "Class", f"{step}", f"{step}", Task.RECALL, Verdict.CORRECT)
        return [replace(attempt, id=f"{step}-{number}") for number in range(_BATCH)]

    def kiosk(self, step: int) -> ClassStore:
        store = ClassStore(None)
        store.merge_profile(PUPIL, list(map(row_of, self.attempts(step))))
        return store

    def tries(self) -> dict[int, int]:
        """By step, from the attempts themselves. The report must agree."""
        with closing(ClassStore(self.folder)) as store:
            assert not store.notice(), store.notice()
            signs, attempts = class_report(store).signs, store.attempts(PUPIL)
        assert sum(score.tries for score in signs.values()) == len(attempts)
        return {int(sign): score.tries for sign, score in signs.items()}


class SavingAttempts(Chore):
    """A launch, enough attempts for a backup to begin among them, and closing."""

    def do(self, step: int) -> None:
        with closing(ClassStore(self.folder)) as store:
            store.save_profile(PUPIL)
            for attempt in self.attempts(step):
                store.save_attempt(attempt)

    def lost(self, finished: Collection[int]) -> int:
        tries = self.tries()
        return sum(tries.get(step) != _BATCH for step in finished)


class MergingResults(Chore):
    def prepare(self, step: int) -> None:
        with closing(self.kiosk(step)) as kiosk:
            write_results(kiosk, self.inputs / f"{step}.results")

    def do(self, step: int) -> None:
        with closing(ClassStore(self.folder)) as store:
            merge_results(store, self.inputs / f"{step}.results")

    def lost(self, finished: Collection[int]) -> int:
        tries = self.tries()
        assert set(tries.values()) <= {_BATCH}
        return len(set(finished) - set(tries))


class ImportingClips(Chore):
    """A new draft, a zip of one clip brought into it, and a second draft that is deleted again."""

    def prepare(self, step: int) -> None:
        if not (clip := self.inputs / "clip.pose").exists():
            write_pose(_two_signs().signs[0].examples[0].landmarks, clip)
        with zipfile.ZipFile(self.inputs / f"{step}.zip", "w") as archive:
            archive.write(clip, f"{step}.pose")

    def do(self, step: int) -> None:
        draft = Draft.begin(self.folder, Lexicon("Class", ()))
        result = gather(draft, Request(paths=(self.inputs / f"{step}.zip",)), lambda stage: no_progress)
        land(draft, result)
        if result.problems:
            raise FileError(result.problems[0].path, result.problems[0].cause)
        draft.close()
        Draft.begin(self.folder, _two_signs()).delete()

    def lost(self, finished: Collection[int]) -> int:
        drafts, problems = list_drafts(self.folder)
        assert not problems, problems
        assert all(blob.read() for draft in drafts for blob in parts_of(draft.lexicon).values())
        return len({f"{step}" for step in finished} - {sign.gloss for draft in drafts for sign in draft.lexicon.signs})


class Exporting(Chore):
    """A lexicon, results, a report and a profile, each over the file of the step before."""

    def do(self, step: int) -> None:
        write_lexicon(replace(_two_signs(), name=f"{step}"), self.folder / "class.signs")
        with closing(self.kiosk(step)) as store:
            write_results(store, self.folder / "kiosk.results")
            write_csv(class_report(store), self.folder / "report.csv")
            export_profile(store, PUPIL, self.folder / "sam.json")

    def lost(self, finished: Collection[int]) -> int:
        lexicon = read_lexicon(self.folder / "class.signs")
        assert all(blob.read() for blob in parts_of(lexicon).values())
        with closing(ClassStore(None)) as kiosk, closing(Store(None)) as home:
            merge_results(kiosk, self.folder / "kiosk.results")
            learner = import_profile(home, self.folder / "sam.json")
            steps = [lexicon.name, kiosk.attempts(PUPIL)[0].gloss, home.attempts(learner)[0].gloss]
        table = list(csv.reader((self.folder / "report.csv").read_text("utf-8-sig").splitlines()))
        assert table[-1][0] == "Most common hints"
        return int(min(map(int, [*steps, table[2][1]])) < max(finished))


CHORES = (SavingAttempts, MergingResults, ImportingClips, Exporting)


@cache
def _two_signs() -> Lexicon:
    starter = read_lexicon()
    return Lexicon("Two", tuple(replace(sign, examples=sign.examples[:1]) for sign in starter.signs[:2]))
