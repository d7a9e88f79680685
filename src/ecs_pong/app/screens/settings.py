from collections.abc import Callable
from typing import Any

from ecs_pong.app.screens.screen import MenuScreen
from ecs_pong.app.widgets.menu import Row, choice, switch
from ecs_pong.modes import folders
from ecs_pong.modes.load import shipped_levels


class SettingsScreen(MenuScreen):
    heading = "Settings"

    def rows(self) -> list[Row]:
        settings, saving = self.profile.settings, self._saving
        percent = "{}%".format
        return [
            choice("Opponent", self._levels, settings.opponent, saving("opponent"), str.capitalize),
            choice("Theme", self._themes, settings.theme, saving("theme"), _theme_title),
            choice("Volume", range(0, 101, 10), settings.volume, saving("volume"), percent),
            choice("Music", range(0, 101, 10), settings.music, saving("music"), percent),
            choice("Game speed", range(50, 151, 10), settings.speed, saving("speed"), percent),
            switch("Full screen", settings.fullscreen, saving("fullscreen")),
            switch("Reduced motion", settings.reduced_motion, saving("reduced_motion")),
            self.link("Keys", "keys"),
            Row("Back", self.back),
        ]

    def on_show_view(self) -> None:
        self._themes = ["", *folders.names("theme")]
        self._levels = [name for name, level in shipped_levels().items() if "reaction" in level]

    def _saving(self, key: str) -> Callable[[Any], None]:
        return lambda value: self.window.change_settings(**{key: value})


def _theme_title(name: str) -> str:
    return name.capitalize() or "By mode"
