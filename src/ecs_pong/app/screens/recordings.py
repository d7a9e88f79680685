import re
from datetime import datetime
from functools import cache, partial
from pathlib import Path

from ecs_pong.app.screens.screen import MenuScreen
from ecs_pong.app.widgets.menu import Row
from ecs_pong.app.widgets.page import MIDDLE, Page
from ecs_pong.modes import ModeError, load_mode
from ecs_pong.store.recording.container import SUFFIX, RecordingError
from ecs_pong.store.recording.reader import Recording


class RecordingsScreen(MenuScreen):
    heading = "Replays"

    def on_show_view(self) -> None:
        profile = self.profile
        saved = sorted(
            profile.recordings.glob(f"*{SUFFIX}"), key=lambda path: -path.lstat().st_mtime
        )
        self._rows = [Row(_caption(path), partial(self._watch, path)) for path in saved]
        if profile.last_match.is_file():
            self._rows.insert(0, Row("Last match", partial(self._watch, profile.last_match)))

    def rows(self) -> list[Row]:
        return [*self._rows, Row("Back", self.back)]

    def draw_details(self, page: Page) -> None:
        if not self._rows:
            page.write("Play a match, and it will be here.", complex(MIDDLE, 380), 28)

    def _watch(self, path: Path) -> None:
        try:
            self.navigator.watch(Recording(path))
        except RecordingError as error:
            self.profile.warn(f"{path.name} cannot be played: {error}.")


def _caption(path: Path) -> str:
    """The mode and the time, unless the player has renamed the file."""
    parts = re.fullmatch(r"(.+)-(\d{4}-\d\d-\d\d-\d{6})(-\d+)?", path.stem)
    try:
        when = datetime.strptime(parts[2] if parts else "", "%Y-%m-%d-%H%M%S")
    except ValueError:
        return path.stem
    return f"{_title(parts[1] if parts else '')}, {when.day} {when:%B %Y, %H:%M}"


@cache
def _title(mode: str) -> str:
    try:
        return load_mode(mode).title
    except ModeError:
        return mode
