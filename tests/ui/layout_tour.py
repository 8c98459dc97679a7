"""Stops on every screen in German, with 40-letter words and names, and prints what is cut.

    python -m tests.ui.layout_tour WIDTH HEIGHT SCALE FOLDER

It is a program, since a screen's scale is fixed when Qt starts. FOLDER gets a screenshot of each stop.
"""

import ui.launch  # noqa: F401  # isort: skip

import json
import os
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog

from tests.live.replay import Signer
from tests.ui.clipping import faults_in
from tests.ui.driving import User, spin
from tests.ui.editing import editor, settle
from tests.ui.teaching import PIN
from tutor.assessment.judge import Judge
from tutor.classroom import pin
from tutor.classroom.settings import KioskSettings, save_settings
from tutor.classroom.shared_folder import name_folder
from tutor.data_folder import data_folder
from tutor.lexicon.pack import read_lexicon, write_lexicon
from tutor.lexicon.pictures import read_picture
from tutor.model.feedback import Feedback, PartFeedback, Verdict
from tutor.text import tr, use_languages
from ui.screens.learner.own_forms import OwnFormsDialog
from ui.screens.practice import hands_free

WORD, OTHER = "Rechtsschutzversicherungsgesellschaftens", "Donaudampfschifffahrtselektrizitätswerke"
NAME, LESSON = "Maximiliane Wolfeschlegelsteinhausenberg", "Nahrungsmittelunverträglichkeitsberatung"
_TASK_BAR, _TITLE_BAR = 40, 30


def awkward_lexicon(folder):
    """The starter's first lessons, with two signs under synthetic names and one picture."""
    starter = read_lexicon()
    first, second, *rest = starter.signs[:76]
    Image.new("RGB", (300, 200), "skyblue").save(folder / "picture.png")
    signs = [replace(first, gloss=WORD), replace(second, gloss=OTHER, picture=read_picture(folder / "picture.png"))]
    signs = [replace(sign, lesson=LESSON) if sign.lesson == first.lesson else sign for sign in [*signs, *rest]]
    write_lexicon(replace(starter, name=LESSON, signs=tuple(signs), fitted={}), folder / "awkward.signs")
    return folder / "awkward.signs"


def lesson(user):
    screen, lexicon = user.screen, user.window.state.lexicon
    judge, other = Judge(lexicon, "embedding"), lexicon.meant(OTHER).examples[0].landmarks
    yield "watch"
    user.do(screen.advance)
    yield "copy"
    user.is_judged(judge.judge(other, WORD))
    yield "wrong"
    user.click(tr("Details"))
    yield "details"
    for _ in range(2):
        user.is_judged(replace(judge.judge(other, WORD), verdict=Verdict.CLOSE, instead=None))
    yield "close"
    while screen.session.step.task != "recall":
        user.do(screen.advance)
    for word in ("recall", "recall-picture"):
        yield word
        user.do(screen.advance)
    while not screen.session.finished:
        user.do(screen.advance)
    yield "summary"


def home(user, lexicon):
    window, state = user.window, user.window.state
    yield "welcome"
    user.type(NAME)
    user.key()
    yield from lesson(user)
    user.practise("T")
    user.do(user.screen.advance)
    user.is_judged(Judge(state.lexicon, "embedding").judge(state.lexicon.letters["B"].examples[0].landmarks, "T"))
    yield "letter"
    user.do(window.activities.spell_name, WORD)
    user.do(user.screen.advance)
    yield "spelling"
    user.practise("nice to meet you")
    user.do(user.screen.advance)
    yield "phrase"
    parts = tuple(PartFeedback(word, Verdict.WRONG) for word in (WORD, OTHER, "you"))
    user.is_judged(Feedback("nice to meet you", Verdict.WRONG, parts=parts))
    yield "parts"
    user.do(window.activities.spell_words, False)
    yield "reading"
    user.do(window.activities.quiz, False, [state.lexicon.meant(WORD)])
    user.wait(lambda: user.screen.view.tiles)
    user.do(user.screen.view.offer, [WORD, OTHER, "you", "me"])
    user.do(user.screen.view.chosen.emit, OTHER)
    yield "choice"
    user.do(window.go, "dictionary")
    user.screen.query.setText(OTHER)
    user.do(user.screen.lists._start)
    user.visible(QDialog)[0].name.setText(LESSON)
    yield "list"
    user.click(tr("Save"))
    yield "dictionary"
    user.screen.query.clear()
    user.click(tr("Sign to look up"))
    yield "look-up"
    for page in ("home", "progress", "settings", "practice"):
        user.do(window.go, page)
        yield page
    user.screen.words.setCurrentIndex(1)
    yield "practice-list"
    user.click(tr("“{first}” or “{second}”?", first=WORD, second=OTHER)[0])
    yield "contrast"
    user.do(window.activities.play, False, [state.lexicon.meant(word) for word in (WORD, OTHER, "you")])
    for stop in ("game", "game-over"):
        for _ in range(20):
            user.screen.play_on(1)
        yield stop
        while not user.screen.game.is_over:
            user.screen.play_on(1)
            user.is_judged(Feedback(user.screen.game.balloons[0].sign.gloss, Verdict.CORRECT))
    user.do(user.screen.leave)
    dialog = OwnFormsDialog(window, state)
    yield "own-forms"
    dialog.close()


def classroom(user, lexicon):
    user.do(user.window.teach)
    room = user.window.classroom
    room.store.enrol([NAME, WORD, *(f"Kim {number}" for number in range(30))])
    yield "lexicons"
    user.do(editor(user).bring_in, (lexicon,))
    settle(user)
    drafting = editor(user).draft_editor
    for page in ("signs", "lessons", "health", "recorder"):
        user.do(drafting.record) if page == "recorder" else user.do(drafting.go, getattr(drafting, page))
        settle(user)
        yield f"editor-{page}"
    user.do(drafting.go, drafting.signs)
    user.do(drafting.edit_phrase)
    yield "editor-phrase"
    user.visible(QDialog)[0].reject()
    user.do(drafting.left.emit)
    yield "lexicons-listed"
    yield from setting_work(user)
    for page in ("class", "computers", "kiosk"):
        user.do(user.screen.go, page)
        yield page
    user.screen.page.camera.trackers._open_calibration()
    yield "gloves"
    user.visible(QDialog)[0].reject()
    room.pin.choose(PIN)
    user.do(room.start_kiosk)
    user.wait(lambda: len(user.text().splitlines()) > 30)
    yield "names"
    user.click(NAME)
    yield "kiosk-lessons"
    user.click(OTHER)
    yield "check"
    lexicon = user.window.state.lexicon
    for _ in range(2):
        user.window.state.live.clip = clip = lexicon.meant("you").examples[0].landmarks
        user.is_judged(Judge(lexicon, "embedding").judge(clip, user.screen.session.step.sign))
        yield "check-missed"
        user.do(user.screen.advance)
    user.click(tr("Ask my teacher"))
    yield "check-hints"
    user.do(user.screen.leave)
    user.click(LESSON)
    for stop in lesson(user):
        if stop == "close":
            user.click(tr("Ask my teacher"))
        yield f"kiosk-{stop}"
    user.do(room.ask_pin)
    yield "pin"
    user.type(PIN)
    user.key()
    reports = user.screen.page
    reports.filters.period.setCurrentIndex(4)
    user.do(reports.filters.period.activated.emit, 4)
    for place in range(3):
        user.do(reports._tabs[place].click)
        yield f"reports-{place}"
    for stop, story, name in (("pupil", reports.open_pupil, NAME), ("sign", reports.open_sign, WORD)):
        user.do(story, name)
        yield f"story-{stop}"
        user.visible(QDialog)[0].reject()
    user.do(user.screen.go, "queries")
    yield "queries"
    user.click(tr("Accepted forms"))
    yield "accepted"


def setting_work(user):
    store = user.window.classroom.store
    name_folder(store, data_folder())
    save_settings(store, KioskSettings(keeps_queries=True))
    user.do(user.screen.go, "assignments")
    user.click(tr("Set work"))
    (dialog,) = user.visible(QDialog)
    dialog.audience.setCurrentIndex(dialog.audience.count() - 1)
    yield "assignment"
    dialog.audience.setCurrentIndex(0)
    dialog.title.setText(OTHER)
    dialog.rule.setCurrentIndex(3)
    for place in range(2):
        dialog.signs.item(place).setCheckState(Qt.CheckState.Checked)
    user.click(tr("Save"))
    yield "assignments"


def main(width, height, scale, folder):
    room = {"width": width, "height": round(height - _TASK_BAR * scale), "logicalDpi": round(96 * scale)}
    (folder / "screen.json").write_text(json.dumps({"screens": [{"name": "only", "logicalBaseDpi": 96, **room}]}))
    os.chdir(folder)  # A colon in the file's path would end Qt's option.
    os.environ |= {"QT_QPA_PLATFORM": "offscreen:configfile=screen.json", "SIGN_TUTOR_DATA": str(folder / "data")}
    patch, user, lexicon = pytest.MonkeyPatch(), User(), awkward_lexicon(folder)
    Signer(patch)
    patch.setattr(pin, "_COST", 16)
    patch.setattr(hands_free, "SECOND", 10**9)
    use_languages([os.environ.get("TOUR_LANGUAGE", "de")])
    user.launch(lexicon)
    available = QApplication.primaryScreen().availableSize()
    size = available.width(), available.height() - _TITLE_BAR
    for tour in (home, classroom):
        for stop in tour(user, lexicon):
            if not user.window.isFullScreen():
                user.window.showNormal()
                user.window.resize(*size)
            spin(200)
            window = (user.visible(QDialog) or [user.window])[-1]
            faults = list(faults_in(window))
            if window.width() > size[0] or window.height() > size[1] + _TITLE_BAR * window.isFullScreen():
                faults.append(f"{window.width()}x{window.height()} is larger than {size}")
            window.grab().save(str(folder / f"{stop}.png"))
            print(*(f"{stop}: {fault}\n" for fault in faults), sep="", end="")
    user.quit()


if __name__ == "__main__":
    Path(sys.argv[4]).mkdir(parents=True, exist_ok=True)
    main(int(sys.argv[1]), int(sys.argv[2]), float(sys.argv[3]), Path(sys.argv[4]).absolute())
