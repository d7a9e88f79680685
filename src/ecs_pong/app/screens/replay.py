from ecs_pong.app.match.gif_saver import GIF_KEY, GifSaver
from ecs_pong.app.match.presenter import Presenter
from ecs_pong.app.screens.screen import Navigator, Screen
from ecs_pong.app.widgets.page import MIDDLE, WIDTH, Box, Page
from ecs_pong.modes.theme import Theme
from ecs_pong.sim.ticker import Ticker
from ecs_pong.sim.units import TICKS_PER_SECOND, clamp, clock
from ecs_pong.store.recording.goals import GoalFinder
from ecs_pong.store.recording.playback import Playback

_SPEEDS = (0.125, 0.25, 0.5, 1, 2, 4, 8)
_SKIP = 5 * TICKS_PER_SECOND
_COURT = Box(0, 84, WIDTH, 636)
_BAR = Box(130, 48, 700, 28)
_BUTTONS = {
    "back": "Esc: leave",
    "left": "Left: back 5 s",
    "select": "Space: pause / play",
    "right": "Right: on 5 s",
    "down": "Down: slower",
    "up": "Up: faster",
    "gif": f"{GIF_KEY.upper()}: save a GIF",
}


class ReplayScreen(Screen):
    def __init__(self, navigator: Navigator, playback: Playback) -> None:
        super().__init__(navigator)
        self.playback = playback
        self.paused = False
        self.speed: float = 1
        self._presenter = Presenter(self.window, playback.scene)
        self._ticker = Ticker()
        self._goals = GoalFinder(playback.recording)

    @property
    def theme(self) -> Theme:
        return self._presenter.theme

    @property
    def is_still(self) -> bool:
        return self.paused and self._goals.is_done

    def on_show_view(self) -> None:
        if self.playback.recording.is_cut_short:
            self.profile.tell("This recording was cut short before its match ended.")
        if self.playback.missing_art:
            self.profile.warn(self.playback.missing_art)

    def on_update(self, delta_time: float) -> None:
        self._goals.read_on()
        for _ in range(0 if self.paused else self._ticker.ticks_in(delta_time, self.speed)):
            self.playback.step()
            self._presenter.advance(quietly=self.speed > 2)

    def draw(self, page: Page) -> None:
        playback = self.playback
        has_stopped = playback.at_end and not playback.scene.board.ending
        interpolation = 1.0 if has_stopped else self._ticker.interpolation
        self._presenter.render.process(page.pixels_of(_COURT), interpolation, show_result=True)
        with page.drawing():
            done = playback.played / max(1, playback.recording.ticks)
            track = Box(_BAR.left, _BAR.centre.imag - 3, _BAR.width, 6)
            page.box(track, "quiet", 0.4)
            page.box(track._replace(width=track.width * done), "accent")
            page.box(Box(track.left + track.width * done - 3, _BAR.bottom + 4, 6, 20), "text")
            for tick in self._goals.ticks:
                x = track.left + track.width * tick / playback.recording.ticks
                page.box(Box(x - 1.5, track.bottom + 8, 3, 9), "text")
            times = f"{clock(playback.played)} / {clock(playback.recording.ticks)}"
            page.write(times, complex(65, 62), 19, room=116)
            ending = "Cut short" if playback.recording.is_cut_short else "The end"
            state = ending if playback.at_end else f"{self.speed:g}x" + " paused" * self.paused
            page.write(state, complex(895, 62), 19, room=116)
            for index, label in enumerate(_BUTTONS.values()):
                x = MIDDLE + (index - (len(_BUTTONS) - 1) / 2) * WIDTH / len(_BUTTONS)
                page.write(label, complex(x, 22), 17, "quiet", room=132, font="plain")

    def on_key(self, name: str) -> None:
        if name == self.profile.settings.bindings()["game"]["pause"]:
            self.on_intent("select")
        elif name == GIF_KEY:
            self.on_intent("gif")
        else:
            super().on_key(name)

    def on_intent(self, intent: str) -> None:
        if intent == "back":
            self.navigator.back()
        elif intent == "gif":
            self._save_gif()
        elif intent in ("left", "right"):
            self._seek(self.playback.played + (_SKIP if intent == "right" else -_SKIP))
        elif intent in ("up", "down"):
            step = _SPEEDS.index(self.speed) + (1 if intent == "up" else -1)
            self.speed = _SPEEDS[int(clamp(step, 0, len(_SPEEDS) - 1))]
        elif self.playback.at_end:
            self._seek(0)
        else:
            self.paused = not self.paused

    def on_pointer(self, place: complex, clicked: bool) -> None:
        if not clicked:
            return
        if _BAR.contains(place):
            self._seek(round((place.real - _BAR.left) / _BAR.width * self.playback.recording.ticks))
        elif Box(0, 0, WIDTH, _BAR.bottom).contains(place):
            self.on_intent(list(_BUTTONS)[int(place.real / WIDTH * len(_BUTTONS))])
        else:
            self.on_intent("select")

    def on_focus_lost(self) -> None:
        self.paused = True

    def _save_gif(self) -> None:
        recording, played = self.playback.recording, self.playback.played
        if self.window.before_closing:
            self.profile.tell("The last GIF is still being saved.")
        else:
            GifSaver(self.window, self._presenter, recording, played, recording.path.stem).report()

    def _seek(self, tick: int) -> None:
        self.playback.seek(tick)
        self._presenter.reset()
