"""What follows a match's last tick: the winning shot in slow motion, and then a celebration."""

from ecs_pong.app.gif_saver import GIF_KEY, GifSaver
from ecs_pong.app.presenter import Presenter
from ecs_pong.app.ui import MIDDLE, Box, Page
from ecs_pong.app.window import GameWindow
from ecs_pong.sim.ticker import Ticker
from ecs_pong.sim.units import ticks
from ecs_pong.view import confetti
from ecs_pong.view.highlight import Moment, Rerun

_LAST_GOAL_SECONDS = 0.9  # Time to see it at full speed.
_EFFECT_SECONDS = 2.7  # Longer than any shipped effect lasts.
_UNSKIPPABLE_SECONDS = 0.6
_AFTER_THE_SHOT = 18  # Ticks of the slow motion that show the goal's own effects.
_IDLE_SECONDS = 1.2


class Finale:
    def __init__(self, window: GameWindow, presenter: Presenter, name: str) -> None:
        """`name` is the start of a saved GIF's file name."""
        self._window = window
        self._presenter = presenter
        self._name = name
        self._ticker = Ticker()
        self._over_for = 0.0
        self._since_press = _IDLE_SECONDS
        self._celebrated_for: float | None = None
        self._shot: list[Moment] | None = None
        self._rerun: tuple[Rerun, Presenter] | None = None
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

    @property
    def can_save_gif(self) -> bool:
        return bool(self._presenter.highlight.moments)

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
            self._shot = self._presenter.highlight.winning_shot(ticks(drama.rerun_seconds))
            if self._shot:
                rerun = Rerun(self._presenter.scene.stage, self._shot)
                self._rerun = rerun, self._presenter.for_scene(rerun.scene)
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
        if self._gif is None or self._gif.has_failed:
            self._gif = GifSaver(self._window, self._presenter, self._name, self._shot or [])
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
