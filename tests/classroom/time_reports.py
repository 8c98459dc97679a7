"""Times the reports on synthetic classes: python -m tests.classroom.time_reports"""

import tempfile
import time
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from random import Random

from tests.classroom.synthetic import NOON
from tutor.classroom.report import class_report
from tutor.classroom.report_csv import write_csv
from tutor.classroom.report_page import write_page
from tutor.classroom.results_file import merge_results, write_results
from tutor.classroom.store import ClassStore


def timed(name, action, *arguments):
    started = time.process_time()
    result = action(*arguments)
    print(f"  {name}: {time.process_time() - started:.2f} s of processor time")
    return result


def measure(folder, pupils, attempts):
    random = Random(0)
    print(f"{pupils} pupils, {attempts} attempts, 250 signs")
    rows = [
        (
            *(f"{random.randrange(pupils):032}", (NOON + timedelta(minutes=number)).isoformat(), "0" * 32, "Class"),
            *(f"{(sign := random.randrange(250)):032}", f"sign {sign}", "copy", random.choice(["correct", "wrong"])),
            *(0, "", "", "handshape", f"Synthetic hint {random.randrange(40)}.", f"{random.getrandbits(128):032x}"),
        )
        for number in range(attempts)
    ]
    with closing(ClassStore(folder / "a")) as store, closing(ClassStore(folder / "b")) as other:
        store.merge([(f"{pupil:032}", f"Pupil {pupil}", 0) for pupil in range(pupils)], rows)
        report = timed("report", class_report, store)
        timed("CSV", write_csv, report, folder / "r.csv")
        timed("page", write_page, report, folder / "r.html", NOON.date())
        timed("save results", write_results, store, folder / "r.results")
        timed("merge", merge_results, other, folder / "r.results")


if __name__ == "__main__":
    for size in ((30, 20_000), (300, 200_000)):
        with tempfile.TemporaryDirectory() as scratch:
            measure(Path(scratch), *size)
