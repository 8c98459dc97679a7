"""From a folder of real videos to the class report, in the real window."""

import os
import shutil
import socket
import subprocess
import sys

from tests.takes import BOOK
from tests.ui import editing
from tests.ui.conftest import TEACHERS_CLIPS
from tests.ui.teaching import import_class, press_with_file, start_new_kiosk, unlock
from ui.screens.kiosk.names import NamesScreen
from ui.screens.teacher.heat_map import HeatMap

OFFLINE = ["unshare", "--map-root-user", "--net"]
PUPILS_CLIPS = {"book": "07070", "mother": "36930"}
"""By signers who made none of the teacher's."""


def ran_offline(request):
    """Runs the test again in a network namespace, where this system allows one and it is not in one already."""
    if [name for _, name in socket.if_nameindex()] == ["lo"]:
        return False
    if not shutil.which(OFFLINE[0]) or subprocess.run([*OFFLINE, "true"], capture_output=True).returncode:
        return False
    command = [*OFFLINE, sys.executable, "-m", "pytest", "-q", "-n0", request.node.nodeid]
    subprocess.run(command, check=True, cwd=request.config.rootpath, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"})
    return True


def sit_a_lesson(user, monkeypatch, video, name, mistakes):
    """Touches nothing after picking the lesson. Returns each word asked for from memory, with its verdict."""
    live, verdicts, mistakes = user.window.state.live, [], dict(mistakes)

    def sign(asked, *listeners):
        live.use(video(PUPILS_CLIPS[mistakes.pop((asked.gloss, user.screen.session.step.task), asked.gloss)]))
        type(live).watch(live, asked, *listeners)

    monkeypatch.setattr(live, "watch", sign)
    user.press(name)
    assert "Week 2" not in user.text()
    user.press("Week 1")
    screen = user.screen
    screen.judged.connect(lambda said: verdicts.append((said.expected, said.verdict, screen.session.step.task)))
    screen.timer.stop()
    while user.screen is screen:  # The guide and the countdowns run out as soon as they start.
        if screen.view:
            user.do(screen.timer.timeout.emit)
        elif screen.session.step.task == "watch":
            user.do(screen.signing.guide.player.looped.emit)
        else:
            user.feedback()
    assert isinstance(user.screen, NamesScreen)
    return [(word, verdict) for word, verdict, task in verdicts if task == "recall"]


def test_import_mend_export_open_in_a_kiosk_practise_and_read_the_report(request, user, video, tmp_path, monkeypatch):
    if ran_offline(request):
        return
    folder = tmp_path / "Class 3"
    for name, word in {"Week 1/book/1": "book", "Week 1/mothr/1": "mother", "Week 2/drink/1": "drink"}.items():
        (folder / name).parent.mkdir(parents=True)
        shutil.copyfile(video(TEACHERS_CLIPS[word]), folder / f"{name}.mp4")
    shutil.copyfile(video(BOOK), folder / "Week 1/book/2.mp4")
    shutil.copyfile(video(TEACHERS_CLIPS["yes"]), folder / "Week 1/book/3.mp4")  # Filed under the wrong word.
    user.launch()
    user.press("For teachers")
    editing.drop(user, folder)
    editing.rename(user, "mothr", "mother")
    assert "Takes of “book” disagree" in editing.check_health(user)
    user.press("Delete the take")
    assert "Takes of “book” disagree" not in editing.check_health(user)
    editing.export(user, tmp_path / "class.signs")

    monkeypatch.setenv("SIGN_TUTOR_DATA", str(tmp_path / "another computer"))
    user.launch(camera=video(PUPILS_CLIPS["book"]), kiosk=True)
    press_with_file(user, monkeypatch, "Open a lexicon", tmp_path / "class.signs")
    user.press("Week 2")
    import_class(user, monkeypatch, tmp_path / "class.txt", "Ada", "Sam", "Zoë")
    user.press("Kiosk")
    start_new_kiosk(user)
    sat = {
        "Ada": sit_a_lesson(user, monkeypatch, video, "Ada", {}),
        "Sam": sit_a_lesson(user, monkeypatch, video, "Sam", {("mother", "recall"): "book"}),
    }
    assert ("book", "correct") in sat["Ada"] and ("mother", "wrong") in sat["Sam"]

    user.press("Teacher")
    unlock(user)
    user.press("Signs")
    table = user.visible(HeatMap)[0].model()
    assert (table.pupils, table.signs) == (["Ada", "Sam", "Zoë"], ["All signs", "book", "mother"])
    for row, verdicts in enumerate(sat.values()):
        for column, word in enumerate(["book", "mother"], 1):
            tries = [verdict for asked, verdict in verdicts if asked == word and verdict != "not-seen"]
            assert table.index(row, column).data() == f"{tries.count('correct')}/{len(tries)}"
    assert "Hardest signs\nmother" in user.text() and "most for “mother”" in user.text()
    for button, path in {"Export CSV": tmp_path / "r.csv", "Save a page to print": tmp_path / "r.html"}.items():
        press_with_file(user, monkeypatch, button, path)
        assert all(words in path.read_text("utf-8") for words in ("Zoë", "mother", "practice aids, not grades"))
