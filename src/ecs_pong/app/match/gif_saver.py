"""Saves the last seconds of play as a GIF, while the window carries on."""

from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import datetime
from pathlib import Path

import pyglet
from PIL import Image

from ecs_pong.app.match.presenter import Presenter
from ecs_pong.app.profile import print_error
from ecs_pong.app.window import GameWindow
from ecs_pong.modes import folders
from ecs_pong.modes.problems import printable
from ecs_pong.sim.units import TICKS_PER_SECOND, ticks
from ecs_pong.store.files import reason, write_new
from ecs_pong.store.recording.excerpt import Excerpt, winning_shot
from ecs_pong.store.recording.reader import Recording
from ecs_pong.view.gif import FRAMES_PER_SECOND, encode_gif
from ecs_pong.view.offscreen import Offscreen
from ecs_pong.view.platform.display import size_for
from ecs_pong.view.render import RenderSystem

GIF_KEY = "g"

_LARGEST = 560, 420  # pixels
_TICKS = 5 * TICKS_PER_SECOND
_LAST_TICKS = 40  # After the last moment, for its effects.
_TELL_SECONDS = 10
_MAX_LETTERS = 50  # So that the file's name is never too long.


class GifSaver:
    """One picture is drawn in each frame, as OpenGL has one thread. Another thread encodes them."""

    def __init__(
        self, window: GameWindow, presenter: Presenter, recording: Recording, last: int, name: str
    ) -> None:
        """Of the seconds up to the tick `last`. A winning shot goes in slow motion."""
        self.has_failed = False
        self._window = window
        self._stem = f"{name[:_MAX_LETTERS]}-{datetime.now():%Y-%m-%d-%H%M%S}"
        self._status = "Saving a GIF..."
        self._pictures: list[Image.Image] = []
        self._saving: Future[Path] | None = None
        shot = winning_shot(recording, last, ticks(presenter.theme.style.drama.rerun_seconds))
        rerun = Excerpt(recording, last, _TICKS)
        offscreen = Offscreen(window.ctx, size_for(rerun.scene.layout.court, _LARGEST))
        render = presenter.render_for(offscreen.graphics, rerun.scene)
        self._frames_left = _render_frames(rerun, render, offscreen, shot)
        window.before_closing.append(self._finish_on_closing)
        pyglet.clock.schedule_interval(self._update, 0.5 / TICKS_PER_SECOND)

    def report(self) -> None:
        self._window.profile.tell(self._status, _TELL_SECONDS)

    def _update(self, _: float) -> None:
        if self._saving:
            if self._saving.done():
                self._finish()
        elif picture := next(self._frames_left, None):
            self._pictures.append(picture)
        else:
            worker = ThreadPoolExecutor(1)
            self._saving = worker.submit(self._write)
            worker.shutdown(wait=False)

    def _finish_on_closing(self) -> None:
        self._finish()
        print_error(printable(self._status))  # There will be no window to say it in.

    def _finish(self) -> None:
        """Does at once whatever is left."""
        pyglet.clock.unschedule(self._update)
        self._window.before_closing.remove(self._finish_on_closing)
        self._pictures += self._frames_left
        try:
            self._status = f"Saved as {self._saving.result() if self._saving else self._write()}"
        except OSError as error:
            self.has_failed, self._status = True, f"The GIF could not be saved: {reason(error)}"
        self.report()

    def _write(self) -> Path:
        content = encode_gif(self._pictures)
        return write_new(folders.data_folder() / "gifs", self._stem, ".gif", content)


def _render_frames(
    rerun: Excerpt, render: RenderSystem, offscreen: Offscreen, slow_ticks: int
) -> Iterator[Image.Image]:
    ahead = 0.0  # Ticks by which the picture is ahead of the last one played.
    while rerun.ticks_left > -_LAST_TICKS:
        is_slow = 0 <= rerun.ticks_left < slow_ticks
        speed = render.styles.style.drama.rerun_speed if is_slow else 1
        ahead += speed * TICKS_PER_SECOND / FRAMES_PER_SECOND
        while ahead >= 1:
            ahead -= 1
            rerun.step()
            render.advance()
        yield offscreen.capture(render, ahead, show_result=False)
