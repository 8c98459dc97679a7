"""The queue of attempts that pupils say were right. Each plays beside the sign, and one key settles it."""

from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QKeySequence

from tutor.classroom import claims
from tutor.classroom.claims import Claim
from tutor.classroom.coursework import accepted_forms
from tutor.classroom.settings import read_settings, save_settings
from tutor.classroom.store import ClassStore
from tutor.errors import TutorError
from tutor.learning.kept_forms import DAYS_KEPT, forms_by_sign
from tutor.learning.records import Ruling, sign_named
from tutor.model.lexicon import Sign
from tutor.progress import Stages
from tutor.signing.ability import FULL_ABILITY
from tutor.text import tr, trn
from ui.screens.teacher.accepted_dialog import AcceptedDialog
from ui.screens.teacher.page import TeacherPage
from ui.services.jobs import Action
from ui.services.state import State
from ui.widgets.basics import side_by_side
from ui.widgets.controls import Button, IconButton, Tick
from ui.widgets.labels import Line, Text
from ui.widgets.layouts import STRETCH, column, holding, row, stacked
from ui.widgets.playback.footage import Footage, attempt_footage, prepare_phrase
from ui.widgets.playback.player import Player
from ui.widgets.verdicts import verdict_word


class _Shown(NamedTuple):
    claim: Claim
    sign: Sign | None
    footage: Footage | None


class QueriesPage(TeacherPage):
    def __init__(self, state: State, store: ClassStore, changed: Action) -> None:
        super().__init__(state.jobs)
        self._state, self._store, self._changed = state, store, changed
        self._queue: list[Claim] = []
        self._settled: list[Claim] = []
        self._count = 0
        keeping = Tick(tr("Keep the movement of tries that pupils ask about"), read_settings(store).keeps_queries)
        keeping.clicked.connect(self._set_keeping)
        promise = tr(
            "Only points of the hands and body, never video, until you answer or for {days} days.", days=DAYS_KEPT
        )
        self.attempt_player, self.sign_player = Player(tr("The pupil")), Player(tr("The sign"))
        self._who, self._about, self._waiting = Text(kind="heading", tallest=72), Text(kind="muted"), Line(kind="muted")
        self.answers = [
            Button(tr("1 Right"), partial(self._settle, Ruling.RIGHT, False)),
            Button(tr("2 Wrong"), partial(self._settle, Ruling.WRONG, False)),
            Button(tr("3 Right, and accept it from everyone"), partial(self._settle, Ruling.RIGHT, True)),
        ]
        for number, button in enumerate(self.answers, 1):
            button.setShortcut(QKeySequence(str(number)))
        later = Button(tr("Later"), self._put_off, "quiet")
        players = side_by_side(self.attempt_player, self.sign_player)
        claim = column(
            row((self._who, 1), self._waiting),
            self._about,
            (players, 1),
            row(*self.answers, STRETCH, later, gap=8),
            gap=6,
        )
        self._views = stacked(Text(tr("No pupil is waiting for an answer."), "lead", centred=True), holding(claim))
        self._undo = IconButton(tr("Undo"), self._undo_last, "undo")
        self._undo.setShortcut(QKeySequence.StandardKey.Undo)
        self._forms = Button(tr("Accepted forms"), self._list_forms)
        body = column((self._views, 1), column(keeping, Text(promise, "small"), gap=0), gap=8)
        self.lay_out(tr("Queries"), row(self._undo, self._forms), body)
        self.setFocusProxy(self._forms)
        state.live.judge_with(state.lexicon, FULL_ABILITY)  # A form is accepted from everyone, whoever was signed in.
        self._refresh()

    def _refresh(self) -> None:
        def listed(found: tuple[list[Claim], int]) -> None:
            self._queue, self._count = found
            self._show_first()

        self._jobs.run(lambda _: claims.open_claims(self._store, self._state.now().date()), listed, self.fail)

    def _show_first(self) -> None:
        lexicon = self._state.lexicon

        def prepare(claim: Claim, _: Stages) -> _Shown:
            sign = sign_named(lexicon, claim.attempt, claim.attempt.sign_id, claim.attempt.gloss)
            if sign and sign.parts:
                prepare_phrase(sign, lexicon)
            return _Shown(
                claim, sign, attempt_footage(claim.form.example) if claim.form and claim.form.example else None
            )

        self._undo.setEnabled(bool(self._settled))
        self._views.setCurrentIndex(int(bool(self._queue)))
        if self._queue:
            self._jobs.run(partial(prepare, self._queue[0]), self._show, self.fail)

    def _show(self, shown: _Shown) -> None:
        (claim, sign, footage), lexicon = shown, self._state.lexicon
        attempt, self._sign = claim.attempt, sign
        self._who.setText(
            tr("{name} says that “{word}” was right", name=claim.pupil, word=sign.gloss if sign else attempt.gloss)
        )
        about = tr("On {day}, the tutor said: {verdict}.", day=attempt.day, verdict=verdict_word(attempt.verdict))
        self._about.setText(f"{about} {attempt.hint or ''}")
        self._waiting.setText(trn("{count} is waiting", "{count} are waiting", self._count))
        self.attempt_player.show_footage(footage)
        self.attempt_player.error = "" if footage else tr("Its movement was not kept. Ask the pupil to show you.")
        self.sign_player.show_footage(None)
        if sign and sign.parts:
            self.sign_player.show_phrase(sign, lexicon, left_handed=True)
        elif sign:
            self.sign_player.show_sign(sign, left_handed=True, is_letter=sign.gloss in lexicon.letters)
        self.answers[2].setEnabled(bool(footage and sign and not sign.parts and sign.gloss not in lexicon.letters))

    def _settle(self, ruling: Ruling, accept: bool) -> None:
        claim, sign, state = self._queue[0], self._sign, self._state

        def settle(_: Stages) -> None:
            if accept and sign and claim.form and claim.form.example:
                state.live.accepted = forms_by_sign(accepted_forms(self._store), state.lexicon)
                if rival := state.live.rival_of(claim.form.example, sign):
                    raise TutorError(
                        tr("It was not accepted, because “{word}” would then pass for this sign.", word=rival)
                    )
            claims.settle(self._store, claim, ruling, accept)

        def go_on(_: None) -> None:
            self._settled.append(self._queue.pop(0))
            self._count -= 1
            self._changed()
            self._show_first() if self._queue else self._refresh()

        self.attempt_slow(tr("Saving…"), settle, go_on)

    def _put_off(self) -> None:
        self._queue.append(self._queue.pop(0))
        self._show_first()

    def _undo_last(self) -> None:
        def go_back(_: None) -> str:
            self._queue.insert(0, self._settled.pop())
            self._count += 1
            self._changed()
            self._show_first()
            return tr("Undone.")

        reopen = partial(claims.reopen, self._store, self._settled[-1], self._state.now().date())
        self.attempt_slow(tr("Saving…"), lambda _: reopen(), go_back)

    def _list_forms(self) -> None:
        def undone() -> None:
            self._settled.clear()
            self._changed()
            self._refresh()

        show = partial(AcceptedDialog, self, self._state, self._store, undone)
        self._jobs.run(lambda _: claims.accepted_claims(self._store), show, self.fail)

    def _set_keeping(self, keeps: bool) -> None:
        def save(_: Stages) -> None:
            save_settings(self._store, read_settings(self._store).model_copy(update={"keeps_queries": keeps}))

        self._jobs.run(save, lambda _: self._changed(), self.fail, tr("Saving…"))
