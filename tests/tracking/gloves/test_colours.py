import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tutor.errors import TutorError
from tutor.files import ASSETS
from tutor.tracking.gloves.calibration import Clash, Rival, clashes
from tutor.tracking.gloves.colours import Colour, cells_of, hue_turn
from tutor.tracking.gloves.palette import EIGHT_COLOURS, PATTERN, Palette
from tutor.tracking.gloves.regions import RegionFinder
from tutor.tracking.trackers import check_tracker_name
from tutor.video.frame import Frame

RGB = st.tuples(*[st.integers(0, 255)] * 3)
THUMB = 2


def test_red_is_one_colour_on_both_sides_of_zero():
    shades = cells_of(np.array([[Colour(hue, 0.9, 0.8).rgb for hue in (352, 358, 2, 6)]], np.uint8))
    red = Colour.commonest(shades)
    assert abs(hue_turn(red.hue, 0)) < 3
    assert red.covers(shades).all()
    assert Colour(350, 1, 1).towards(Colour(10, 1, 1), 0.5).hue == 0


@given(RGB)
def test_any_colour_covers_itself(rgb):
    assert Colour.of(rgb).resembles(Colour.of(rgb))


@given(st.sampled_from([1, 2, 8]).flatmap(lambda count: st.tuples(*[RGB] * count)))
def test_a_calibration_survives_in_a_trackers_name(colours):
    assert Palette.named(Palette(colours).tracker_name).colours == colours


@pytest.mark.parametrize("name", ["gloves=pink", "gloves=ff0000-00ff00-0000ff", "gloves=ff00", "skin=ff0000"])
def test_a_mistyped_name_is_explained(name):
    with pytest.raises(TutorError, match=name):
        check_tracker_name(name)


def test_the_printed_page_has_the_trackers_colours_and_they_do_not_clash():
    page = (ASSETS / "gloves.svg").read_text(encoding="utf-8")
    assert all(f"#{bytes(rgb).hex()}" in page for rgb in PATTERN.values())
    assert not clashes(dict(enumerate(map(Colour.of, PATTERN.values()))), {}, None, eight=True)


def test_eight_colours_must_differ_but_plain_gloves_may_match():
    reds = {0: Colour(355, 0.9, 0.8), 1: Colour(6, 0.9, 0.8)}
    assert clashes(reds, {}, None, eight=True) == [Clash(0, Rival.COLOUR, 1)]
    assert not clashes(reds, {}, None, eight=False)
    assert clashes({0: Colour(22, 0.5, 0.7)}, {}, None, eight=True) == [Clash(0, Rival.SKIN)]


def spot(time, colour, wall=(40, 40, 40)):
    rgb = np.full((200, 200, 3), wall, np.uint8)
    rgb[96:104, 56:64] = colour.rgb
    return Frame(time, rgb)


def test_a_colour_is_followed_as_the_light_drifts():
    def thumbs(finder, frame):
        return finder.find(frame, 0.5 + 0.5j, 0.5)[THUMB]

    finder = RegionFinder(EIGHT_COLOURS)
    for step, share in enumerate(np.linspace(0, 1, 40)):
        frame = spot(step / 4, Colour(-1 - 18 * share, 0.9 - 0.25 * share, 0.9 - 0.7 * share))
        (thumb,) = thumbs(finder, frame)
        finder.confirm(THUMB, thumb)
    assert abs(thumb.centre - (0.3 + 0.5j)) < 0.01
    assert not thumbs(RegionFinder(EIGHT_COLOURS), frame)


def test_a_band_is_found_against_a_wall_of_its_hue():
    frame = spot(0, Colour.of(PATTERN["blue"]), wall=(60, 80, 150))
    assert [len(own) for own in RegionFinder(EIGHT_COLOURS).find(frame, 0.5 + 0.5j, 0.5)] == [0, 1, 0, 0, 0, 0, 0, 0]
