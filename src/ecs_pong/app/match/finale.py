"""What follows a match's last tick: the winning shot in slow motion, and then a celebration."""

from ecs_pong.app.match.game_session import NOT_RECORDED, GameSession
from ecs_pong.app.match.gif_saver import GIF_KEY, GifSaver
from ecs_pong.app.match.presenter import Presenter
from ecs_pong.app.widgets.page import MIDDLE, Box, Page
from ecs_pong.app.window import GameWindow
from ecs_pong.sim.ticker import Ticker
from ecs_pong.sim.units import ticks
from ecs_pong.store.recording.excerpt import Excerpt, winning_shot
from ecs_pong.view.hud import confetti

_LAST_GOAL_SECONDS = 0.9  # Time to see it at full speed.
_EFFECT_SECONDS = 2.7  # Longer than any shipped effect lasts.
_UNSKIPPABLE_SECONDS = 0.6
_AFTER_THE_SHOT = 18  # Ticks of the slow motion that show the goal's own effects.
_IDLE_SECONDS = 1.2


class Finale:
    def __init__(self, window: GameWindow, presenter: Presenter, session: GameSession) -> None:
        self._window = window
        self._presenter = presenter
        self._session = session
        self._ticker = Ticker()
        self._over_for = 0.0
        self._since_press = _IDLE_SECONDS
        self._celebrated_for: float | None = None
        self._shot: int | None = None  # Its length in ticks, once that has been looked for.
        self._rerun: tuple[Excerpt, Presenter] | None = None
        self._gif: GifSaver | None = None

    @property
    def has_begun(self) -> bool:
        return self._over_for > 0

    @property
    def is_rerunning(self) -> bool:
        return self._rerun is not None

    @property
    def is_ready_for_results(self) -> bool:
        return self._shot is not None and not self._rerun

    @property
    def is_input_idle(self) -> bool:
        """Whether the players have stopped pressing things, so that a press is now a choice."""
        return self._since_press >= _IDLE_SECONDS

    @property
    def is_still(self) -> bool:
        """Whether the court's last effects are over."""
        return self._over_for > _EFFECT_SECONDS and not self.is_celebrating

    @property
    def is_celebrating(self) -> bool:
        return self._celebrated_for is not None and self._celebrated_for < confetti.SECONDS

    def note_press(self) -> None:
        """Of any key or button, during the match or after it. It may skip the slow motion."""
        self._since_press = 0.0
        if self._over_for >= _LAST_GOAL_SECONDS + _UNSKIPPABLE_SECONDS:
            self._rerun = None

    def wait(self, seconds: float) -> None:
        """Call each frame while the match is on, and `update` once it is over."""
        self._since_press += seconds
        if self._celebrated_for is not None:
            self._celebrated_for += seconds

    def update(self, seconds: float) -> None:
        seconds = min(seconds, 0.25)  # A stall must not use up the time meant for looking.
        self.wait(seconds)
        self._over_for += seconds
        drama = self._presenter.theme.style.drama
        if self._shot is None and self._over_for >= _LAST_GOAL_SECONDS:
            self._start_rerun(ticks(drama.rerun_seconds))
        elif self._rerun:
            rerun, presenter = self._rerun
            for _ in range(self._ticker.ticks_in(seconds, drama.rerun_speed)):
                rerun.step()
                presenter.advance(quietly=rerun.ticks_left <= 0)  # The end is heard only once.
            if rerun.ticks_left < -_AFTER_THE_SHOT:
                self._rerun = None

    def celebrate(self) -> None:
        self._celebrated_for = 0.0
        if self.has_begun:  # Otherwise the match was only stopped, and its effects stand still.
            self._presenter.celebrate()

    def save_gif(self) -> None:
        session = self._session
        if not session.recorder:
            self._window.profile.tell(NOT_RECORDED)
            return
        if self._gif is None or self._gif.has_failed:
            recording, name = session.recording(), session.match.mode.name
            self._gif = GifSaver(self._window, self._presenter, recording, recording.ticks, name)
        self._gif.report()

    def draw_rerun(self, page: Page) -> None:
        assert self._rerun
        presenter = self._rerun[1]
        presenter.render.process(self._window.area, self._ticker.interpolation)
        with page.drawing():
            page.box(Box(MIDDLE - 230, 8, 460, 66), "background", 0.7)
            page.write(presenter.theme.style.drama.words.rerun, complex(MIDDLE, 52), 28, "accent")
            hint = f"{GIF_KEY.upper()} saves it as a GIF. Any other key skips it."
            page.write(hint, complex(MIDDLE, 22), 17, "quiet", font="plain")

    def draw_celebration(self, page: Page) -> None:
        if (age := self._celebrated_for) is not None:
            if self._window.profile.settings.reduced_motion:
                age = confetti.STILL_AT
            style = self._presenter.theme.style
            confetti.draw_confetti(page.graphics.canvas, self._window.area, style, age)

    def _start_rerun(self, most_ticks: int) -> None:
        self._shot = 0
        if self._session.recorder and self._session.match.winner:
            recording = self._session.recording()
            self._shot = winning_shot(recording, recording.ticks, most_ticks)
            if self._shot:
                rerun = Excerpt(recording, recording.ticks, self._shot)
                self._rerun = rerun, self._presenter.for_scene(rerun.scene)
