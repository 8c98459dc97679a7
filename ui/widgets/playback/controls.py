"""Buttons that steer a player."""

from tutor.text import tr
from ui.widgets.controls import IconButton, Toggle
from ui.widgets.playback.player import SLOW_SPEED, Player


class PlayButton(IconButton):
    def __init__(self, player: Player) -> None:
        super().__init__(tr("Pause"), lambda: player.set_playing(not player.playing), "pause")
        player.playing_changed.connect(self._follow)

    def _follow(self, playing: bool) -> None:
        self.set_icon("pause" if playing else "play")
        self.set_name(tr("Pause") if playing else tr("Play"))


def slow_button(player: Player) -> Toggle:
    return Toggle(tr("Slow"), lambda slow: setattr(player, "speed", SLOW_SPEED if slow else 1.0), icon="slow")
