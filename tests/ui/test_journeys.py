"""From pixels to the screen, with videos by signers who made none of the references."""

from PySide6.QtCore import Qt

from tutor.learning.records import Task
from ui.screens.learner.home import HomeScreen

CLIPS = {"book": "07070", "mother": "36930", "yes": "69546"}


def top_three(view):
    return [card.gloss for card in view.top.cards]


def test_one_enter_leads_from_a_teachers_lexicon_to_the_right_top_three(user, teachers_lexicon, video):
    user.launch(teachers_lexicon, video(CLIPS["book"]))
    user.key()
    view = user.feedback()
    assert top_three(view)[0] == "book"
    assert len(set(top_three(view))) == 3
    assert (view.banner.word.text(), view.banner.icon.name) == ("Correct", "correct")
    assert "computed guide" not in user.text()
    for card in view.top.cards:
        user.wait(lambda card=card: card.player.index > 0)
    assert "match 1 of 4" not in user.text() and not view.paths
    user.press("Details")
    assert "“book” was match 1 of 4." in user.text() and view.top.isVisible()


def test_the_starter_judges_a_held_out_signer_right_and_wrong(user, video):
    user.launch()
    user.key()
    user.sees("computed guide that no Deaf signer has reviewed")
    user.window.state.live.use(video(CLIPS["yes"]))
    user.practise("yes")
    user.press("My turn")
    view = user.feedback()
    assert (view.banner.word.text(), top_three(view)[0]) == ("Correct", "yes")
    assert "Facial grammar is not" in user.text()

    user.key()
    view = user.perform(video(CLIPS["mother"]))
    assert (view.banner.word.text(), top_three(view)[0]) == ("Not right", "mother")
    assert view.comparison.scrubber.isVisible()
    assert str(user.attempts[-1].hint or "")
    user.press("Details")
    assert "That looked like “mother”." in user.text()
    assert all(f"Engine: {name}" in user.text() for name in ("embedding", "ensemble", "mhi", "graph"))
    assert view.feedback.engines["mhi"][0].gloss == "mother"
    assert (view.paths.attempt.rgb != view.paths.reference.rgb).any()


def test_first_launch_a_lesson_a_restart_and_the_next_days_review(user, teachers_lexicon, video):
    def perform(gloss):
        return user.perform(video(CLIPS[gloss])).banner.word.text()

    user.launch(teachers_lexicon, video(CLIPS["book"]))
    user.sees("You are well in view.")
    user.type("Sam")
    user.key()
    session = user.screen.session
    while not session.finished:
        gloss, task = session.step.sign.gloss, session.step.task
        if task is Task.WATCH:
            user.key()
        elif gloss in ("drink", "mother") or (gloss, task) == ("yes", Task.COPY):
            user.press("Skip")
        elif gloss == "yes":
            assert [perform("book") for _ in range(3)] == ["Not right"] * 3
            assert user.window.focusWidget().text() == "Move on for now"
            user.key()
        else:
            assert perform(gloss) == "Correct"
            user.key()
    assert "1 of 4 right" in user.text()

    user.launch(teachers_lexicon, video(CLIPS["book"]))
    assert isinstance(user.screen, HomeScreen)
    for words in ("Hello, Sam", "1 of 4 learnt", "0\nTo review today", "1\nDay streak", "1 of 5 signs right today"):
        assert words in user.text()
    user.press("Practice")
    assert "yes\n0 of the last 3 right" in user.text()

    user.days_later = 1
    user.launch(teachers_lexicon, video(CLIPS["book"]))
    assert "2\nTo review today" in user.text()
    user.key()
    assert "Sign this from memory\nbook" in user.text()
    assert user.feedback().banner.word.text() == "Correct"
    user.key()
    assert user.feedback().banner.word.text() == "Not right"
    user.press("I signed it right")
    assert "2 of 2 right" in user.text()
    user.key()
    assert "0\nTo review today" in user.text()
    assert "2\nDay streak" in user.text()
    assert [(a.gloss, a.verdict, a.overridden) for a in user.attempts[-2:]] == [
        ("book", "correct", False),
        ("yes", "wrong", True),
    ]
    user.press("Progress")
    assert "“book” for “yes”\n3 " in user.text()
    assert all(path.name.startswith("progress.") for path in user.window.state.store.path.parent.iterdir())


def test_a_sign_made_to_the_camera_is_looked_up(user, teachers_lexicon, video):
    user.launch(teachers_lexicon, video(CLIPS["book"]))
    user.key()
    user.key(Qt.Key.Key_Escape)
    user.press("Dictionary")
    user.press("Sign to look up")
    user.sees("Match 1\nbook")
    assert "no sign I know" not in user.text()
    user.press("book")
    assert user.screen.word.text() == "book"
    assert user.screen.guide.isVisible()
    assert user.attempts == []


def test_a_sign_that_the_lexicon_lacks_is_no_sign_that_it_knows(user, teachers_lexicon, video):
    user.launch(teachers_lexicon, video("00623"))
    user.key()
    user.key(Qt.Key.Key_Escape)
    user.press("Dictionary")
    user.press("Sign to look up")
    user.sees("That was no sign I know.")
    assert "Match 1, unlikely" in user.text()
