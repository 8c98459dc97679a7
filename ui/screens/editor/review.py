"""What an import leaves for the teacher: files that were not used, takes to group, and signs and folders to name."""

from functools import partial, reduce

from PySide6.QtWidgets import QWidget

from tutor.editing import edits
from tutor.editing.grouping import Group, find_groups, join_group
from tutor.lexicon.folder import word_of
from tutor.model.lexicon import Sign
from tutor.text import tr, trn
from ui.screens.editor.controls import Field, Page, TakePlayer
from ui.screens.editor.draft_session import DraftSession
from ui.widgets.basics import Card, Icon, first_few
from ui.widgets.controls import Button
from ui.widgets.labels import Line, Text
from ui.widgets.layouts import STRETCH, Scrolled, column, row

_GROUPS_SHOWN = 30
_NAMES_SHOWN = 8


class ReviewPage(Page):
    def __init__(self, session: DraftSession) -> None:
        super().__init__(session)
        self.player, self._place, self._file = TakePlayer(), Text(kind="heading"), Line(kind="muted")
        self.word = Field(tr("The word for this sign"), hint=tr("Type its word, then press Enter"))
        self.word.returnPressed.connect(self._name)
        actions = row(
            (self.word, 1), Button(tr("Name it"), self._name), Button(tr("Discard it"), self._discard, "danger")
        )
        self._naming = Card(column(column(self._place, self._file, gap=0), (self.player, 1), actions, margin=16))
        self._questions = Scrolled()
        self._first: QWidget | None = None
        self.setLayout(row((self._naming, 1), (self._questions, 1), gap=20))

    def count(self) -> int:
        lexicon = self.session.lexicon
        return sum(sign.unnamed for sign in lexicon.signs) + len(find_groups(lexicon)) + len(self.session.problems)

    def refresh(self) -> None:
        unnamed, groups, problems = self._unnamed(), find_groups(self.session.lexicon), self.session.problems
        folders = [sign for sign in self.session.lexicon.signs if edits.folder_in_doubt(sign)]
        self._naming.setVisible(bool(unnamed))
        if unnamed:
            left = trn("{count} is left to name.", "{count} are left to name.", len(unnamed))
            self._place.setText(tr("What is this sign?") + f" {left}")
            self._file.setText(unnamed[0].examples[0].name)
            self.player.show_take(unnamed[0].examples[0])
        cards: list[QWidget] = [self._problems_card(problems)] if problems else []
        cards += [self._folders_card(folders)] if folders else []
        cards += [self._groups_card(groups)] if groups else []
        had_focus = self.isAncestorOf(self.window().focusWidget() or self.window())
        self._questions.setVisible(bool(cards))
        self._questions.fill(column(*cards, STRETCH))
        self._first = self.word if unnamed else next((b for card in cards for b in card.findChildren(Button)), None)
        if had_focus:
            self.focus_first()

    def focus_first(self) -> None:
        if self._first:
            self._first.setFocus()

    def _unnamed(self) -> list[Sign]:
        return [sign for sign in self.session.lexicon.signs if sign.unnamed and not edits.folder_in_doubt(sign)]

    def _problems_card(self, problems: list[str]) -> Card:
        title = Text(trn("{count} was not used", "{count} were not used", len(problems)), "heading")
        heading = row(Icon("warning", "close"), (title, 1), Button(tr("Dismiss"), self.session.dismiss_problems))
        advice = tr("Mend or film these again, then add the folder once more. Only what is new is added.")
        return Card(column(heading, Text("\n".join(problems)), Text(advice, "muted"), margin=16), "close")

    def _folders_card(self, folders: list[Sign]) -> Card:
        heading = row((Text(tr("Is this folder one word, or a lesson of words?"), "heading"), 1))
        shown = folders[:_GROUPS_SHOWN]
        if len(shown) > 1:
            heading.addWidget(Button(tr("Each is one word"), partial(self._make_words, shown), "quiet"))
        rows = []
        for sign in shown:
            folder = edits.folder_in_doubt(sign)
            names = first_few([word_of(take.name) for take in sign.examples], _NAMES_SHOWN)
            word = Button(tr("One word"), partial(self._make_words, [sign]))
            word.setAccessibleName(tr("One word: {word}", word=folder))
            lesson = Button(tr("A lesson"), partial(self.apply, edits.make_lesson_of, sign.id))
            lesson.setAccessibleName(tr("A lesson: {lesson}", lesson=folder))
            rows.append(row((column(Text(folder, "strong"), Text(names, "muted"), gap=0), 1), word, lesson, gap=8))
        advice = Text(tr("In one word, every video passes for that word. In a lesson, each is its own word."), "muted")
        return Card(column(heading, advice, *rows, margin=16))

    def _make_words(self, folders: list[Sign]) -> None:
        lexicon = self.session.lexicon
        for sign in folders:
            lexicon = edits.rename(lexicon, sign.id, edits.folder_in_doubt(sign))
        self.session.edit(lexicon)

    def _groups_card(self, groups: list[Group]) -> Card:
        heading = row((Text(tr("Are these takes of one word?"), "heading"), 1))
        shown = groups[:_GROUPS_SHOWN]
        if len(shown) > 1:
            heading.addWidget(Button(tr("Join all of these"), partial(self._join, shown), "quiet"))
        rows = []
        for group in shown:
            names = first_few([sign.gloss for sign in group.signs], _NAMES_SHOWN)
            join = Button(tr("One word"), partial(self._join, [group]))
            join.setAccessibleName(tr("One word: {word}", word=group.word))
            part = Button(tr("Different words"), partial(self.apply, edits.accept, group.key))
            part.setAccessibleName(tr("Different words: {words}", words=names))
            rows.append(row((Text(names), 1), join, part, gap=8))
        return Card(column(heading, *rows, margin=16))

    def _join(self, groups: list[Group]) -> None:
        self.session.edit(reduce(join_group, groups, self.session.lexicon))

    def _name(self) -> None:
        word = self.word.text()
        self.word.clear()
        self.apply(edits.rename, self._unnamed()[0].id, word)

    def _discard(self) -> None:
        message = tr("Discarded. Undo brings it back.")
        self.session.edit(edits.remove(self.session.lexicon, {self._unnamed()[0].id}), message)
