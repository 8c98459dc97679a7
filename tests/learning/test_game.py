from random import Random

from hypothesis import given
from hypothesis import strategies as st

from tutor.learning.game import HEARTS, LANES, UNTIMED_RESCUES, Game, friends_met, game_signs
from tutor.model.feedback import Feedback, Verdict
from tutor.model.lexicon import Sign

SIGNS = [Sign(word, ()) for word in ("cat", "dog", "fish", "bird")]


def sign(game, verdict="correct"):
    return game.take(Feedback(game.balloons[0].sign.gloss, Verdict(verdict)))


@given(st.integers(1, 4), st.booleans(), st.lists(st.floats(0, 9) | st.sampled_from(Verdict), max_size=80))
def test_the_sky_is_never_empty_or_crowded_and_no_score_is_lost(words, timed, events):
    game = Game(SIGNS[:words], timed, 0, Random(0))
    for event in events:
        score = game.score
        if not isinstance(event, Verdict):
            game.play_on(event)
        elif game.balloons:
            sign(game, event)
        lanes, aloft = ({getattr(balloon, name) for balloon in game.balloons} for name in ("lane", "sign"))
        assert len(lanes) == len(aloft) == len(game.balloons) <= LANES and (game.balloons or game.is_over)
        assert game.score >= score and 0 <= game.hearts <= HEARTS and (timed or game.hearts == HEARTS)


def test_with_a_clock_help_comes_before_a_heart_goes_and_the_game_ends():
    game = Game(SIGNS, True, 0, Random(0))
    while game.hearts == HEARTS:
        helped = game.shown
        gone = game.play_on(0.5)
    assert gone == [helped]
    for _ in range(200):
        game.play_on(0.5)
    assert game.is_over and sign(game) is None


def test_with_no_clock_nothing_is_lost_and_a_run_pays():
    game = Game(SIGNS, False, 9, Random(1))
    game.play_on(3600)
    assert game.shown and sign(game, "not-seen") is None
    while not game.is_over:
        sign(game)
    assert len(game.rescued) == UNTIMED_RESCUES and game.rescued[-1].points >= 5 * 10
    assert friends_met(game.rescued_in_all) == friends_met(9) + 2
    assert {balloon.sign for balloon in game.rescued} == set(SIGNS)


def test_it_uses_the_signs_that_were_met_first(learner):
    learner.sign("i", "correct")
    assert [own.gloss for own in game_signs(learner.course)] == list("iabcd")
