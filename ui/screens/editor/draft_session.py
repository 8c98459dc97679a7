"""What the editor's pages share: one draft, and the work under way on it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QDialog, QWidget

from tutor.editing import edits
from tutor.editing.draft import Draft
from tutor.editing.importing import Answers, ImportResult, Request, gather, land, set_unfinished, unfinished
from tutor.editing.saving import save_lexicon
from tutor.errors import TutorError
from tutor.lexicon.word_list import WordList
from tutor.model.lexicon import Example, Lexicon
from tutor.progress import Stages
from tutor.text import mark, tr, trn
from ui.services.jobs import Jobs
from ui.services.state import State
from ui.widgets.table_preview import preview_word_list

_PROBLEMS = "problems"


class DraftSession(QObject):
    changed = Signal()
    imported = Signal()
    said = Signal(str, bool)
    """A message, and whether it is about a failure."""

    def __init__(self, state: State, draft: Draft, parent: QWidget) -> None:
        super().__init__(parent)
        self.state, self.draft = state, draft
        self._window = parent
        self._dialogs: list[QDialog] = []
        self._compared: tuple[Lexicon | None, Lexicon | None, bool] = (None, None, False)
        self.jobs = Jobs(self)
        """Imports and saves."""
        self.chores = Jobs(self)
        """Trimming and the health check, which need not wait for an import."""
        self.readings = Jobs(self)
        """Descriptions of the take on view."""
        for jobs in (self.jobs, self.chores):
            jobs.failed.connect(self.fail)

    @property
    def lexicon(self) -> Lexicon:
        return self.draft.lexicon

    @property
    def in_use(self) -> bool:
        """Whether learners have the draft just as it is."""
        taught, edited, same = self._compared
        if taught is not self.state.lexicon or edited is not self.lexicon:
            same = self.state.lexicon == self.lexicon.as_taught()
            self._compared = self.state.lexicon, self.lexicon, same
        return same

    @property
    def problems(self) -> list[str]:
        """What imports could not use, until the teacher dismisses it."""
        noted = self.draft.noted(_PROBLEMS)
        return list(map(str, noted)) if isinstance(noted, list) else []

    @property
    def asking(self) -> bool:
        """Whether an import waits for the teacher to check its word list."""
        return bool(self._dialogs)

    def fail(self, message: str) -> None:
        self.said.emit(message, True)

    def edit(self, lexicon: Lexicon, message: str = "") -> None:
        if lexicon != self.lexicon:
            self._attempt(partial(self.draft.change, lexicon), message)

    def undo(self) -> None:
        self._attempt(self.draft.undo, tr("Undone."))

    def redo(self) -> None:
        self._attempt(self.draft.redo, tr("Redone."))

    def dismiss_problems(self) -> None:
        self._attempt(partial(self.draft.note, _PROBLEMS, []))

    def bring_in(self, request: Request, answers: Answers | None = None) -> None:
        if request.paths:
            set_unfinished(self.draft, request, True)
            # Gloves are calibrated for the camera, which filmed only the recordings.
            recorded = request.paths[0].parent == self.draft.recordings
            tracker = self.state.live.tracker if recorded else self.state.tracker
            answers = answers or {}
            work = partial(gather, self.draft, request, tracker=tracker, answers=answers)
            self.jobs.run(work, partial(self._land, answers))

    def resume(self) -> None:
        for request in unfinished(self.draft):
            self.bring_in(request)

    def give_up(self) -> None:
        for request in unfinished(self.draft):
            self._attempt(partial(set_unfinished, self.draft, request, False))

    def trim(self, sign_id: str, take: Example, first: int, last: int, then: Callable[[], None]) -> None:
        def put(shorter: Example) -> None:
            self.edit(edits.replace_take(self.lexicon, sign_id, take, [self.draft.keep_take(shorter)]), tr("Trimmed."))
            then()

        self.chores.run(lambda stages: edits.trimmed(take, first, last), put)

    def export(self, path: Path) -> None:
        self._save(path, lambda: self._succeed(tr("Exported to {file}.", file=str(path)) + self._left_out()))

    def use(self) -> None:
        message = tr("Lessons and the kiosk now use “{name}”.", name=self.lexicon.name) + self._left_out()
        path = self.draft.published
        self._save(path, partial(self.state.use_lexicon, path, partial(self._succeed, message), self.fail))

    def close(self) -> None:
        for dialog in self._dialogs:
            dialog.blockSignals(True)  # Its import stays unfinished, to be resumed.
            dialog.close()
        self.jobs.close()
        self.chores.close()
        self.readings.close()
        self.state.jobs.run(lambda _: self.draft.close(), lambda _: self.state.follow_lexicon(), label=tr("Saving…"))

    def _left_out(self) -> str:
        unnamed = sum(sign.unnamed for sign in self.lexicon.signs)
        warning = trn(
            "Pupils will not see {count} sign until you name it.",
            "Pupils will not see {count} signs until you name them.",
            unnamed,
        )
        return f" {warning}" if unnamed else ""

    def _save(self, path: Path, then: Callable[[], None]) -> None:
        lexicon = self.lexicon

        def save(stages: Stages) -> None:
            writing, fitting = stages(mark("Saving…")), stages(mark("Teaching the tutor your signs…"))
            save_lexicon(lexicon, path, self.draft.published, fitting, writing)

        self.jobs.run(save, lambda _: then())

    def _land(self, answers: Answers, result: ImportResult) -> None:
        if result.questions:
            return self._ask(result, answers)
        try:
            added = land(self.draft, result)
            self.draft.note(_PROBLEMS, list(dict.fromkeys([*self.problems, *result.messages])))
        except TutorError as error:
            return self.fail(str(error))
        self.changed.emit()
        message = trn("{count} take added.", "{count} takes added.", added)
        if result.deleted:
            message += " " + trn(
                "{count} take was left out, as you deleted it. To bring it back, add its video by itself.",
                "{count} takes were left out, as you deleted them. To bring one back, add its video by itself.",
                result.deleted,
            )
        if unused := len(result.problems):
            message += " " + trn(
                "{count} was not used. See “To review”.", "{count} were not used. See “To review”.", unused
            )
        self.said.emit(message, bool(result.problems))
        return self.imported.emit()

    def _ask(self, result: ImportResult, answers: Answers) -> None:
        """Show each table in turn, and then start the import again."""
        digest = next((digest for digest in result.questions if digest not in answers), None)
        if digest is None:
            return self.bring_in(result.request, answers)

        def answer(words: WordList | None) -> None:
            self._dialogs.remove(dialog)
            self._ask(result, {**answers, digest: words})

        dialog = preview_word_list(self._window, result.questions[digest], answer)
        dialog.rejected.connect(partial(answer, None))
        return self._dialogs.append(dialog)

    def _attempt(self, action: Callable[[], None], message: str = "") -> None:
        try:
            action()
        except TutorError as error:
            self.fail(str(error))
            self.changed.emit()
        else:
            self._succeed(message)

    def _succeed(self, message: str) -> None:
        self.said.emit(message, False)
        self.changed.emit()
