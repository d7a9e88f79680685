"""What a test may learn of a running game, and the few things that it may do to it from inside.

Each function marked `@action` runs in the game, between frames, when a test passes it to `Game.do`.
Keys, clicks and pixels do not come this way: they go through the X server.
"""

import ctypes
import sys
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import Any, Literal

from ecs_pong import Match, Position, Score

ANSWER = "probe: "
"""Starts each answer, since the game may print lines of its own."""

ACTIONS: dict[tuple[str, str], Callable[..., Any]] = {}

Box = tuple[float, float, float, float]
"""Left, bottom, width and height, on the 960x720 page."""


def action(function):
    """It gets the window, and then its arguments. Those and its result must have JSON forms."""
    ACTIONS[function.__module__, function.__name__] = function
    return function


@dataclass
class Row:
    """Of a menu, or of one of the inspector's lists."""

    label: str
    value: str | None
    box: Box


@dataclass
class WindowState:
    x11_id: int | None
    location: tuple[int, int]
    size: tuple[int, int]
    page: tuple[int, int, int, int]
    """Where the page is in the window: left, bottom, width and height."""
    fullscreen: bool
    drawn: bool
    """Whether the screen has been drawn since the last thing that happened."""


@dataclass
class MatchState:
    number: int
    """Goes up whenever the probe finds another match."""
    title: str
    court: tuple[float, float]
    players: dict[str, str]
    tick: int
    finished: bool
    scores: dict[str, int]
    lives: dict[str, int]
    paddles: dict[str, tuple[float, float]]
    """By seat."""


@dataclass
class ReplayState:
    tick: int
    at_end: bool
    speed: float
    winner: str | None


@dataclass
class InspectorState:
    held: bool
    selected: str
    next_system: str | None
    switched_off: list[str]
    systems: list[Row]
    components: list[Row]
    entities: list[Row]


@dataclass
class State:
    screen: str
    """Such as "Title", "Play" or "Pause"."""
    theme: str
    window: WindowState
    rows: list[Row]
    focused_row: int | None
    notices: list[str]
    complaint: str
    volume: float
    muted: bool
    match: MatchState | None
    """The one in play or behind the menu, which on the title screen is the demo."""
    replay: ReplayState | None
    inspector: InspectorState | None


@action
def read_state(window) -> State:
    screen, match = window.current_view, match_in(window)
    menu = getattr(screen, "menu", None) if screen.has_menu else None
    rows = enumerate(screen.rows() if menu else [])
    return State(
        screen=type(screen).__name__.removesuffix("Screen"),
        theme=screen.theme.name,
        window=_window_state(window),
        rows=[Row(row.label, row.value, menu.box_of(index)) for index, row in rows],
        focused_row=menu.index if menu else None,
        notices=list(window.profile.notices),
        complaint=window.reload_error,
        volume=window.speaker.volume,
        muted=window.speaker.muted,
        match=_match_state(match) if match else None,
        replay=_replay_state(screen) if hasattr(screen, "playback") else None,
        inspector=_inspector_state(screen) if getattr(screen, "inspector", None) else None,
    )


@action
def text_drawn(window) -> str:
    """Every line of text in a new frame, joined by spaces."""
    from unittest.mock import patch

    text_renderer = window.graphics.text_renderer
    with patch.object(text_renderer, "write", wraps=text_renderer.write) as write:
        window.needs_redraw = True
        window.draw(0.0)
    return " ".join(call.args[0] for call in write.call_args_list)


@action
def digest(window) -> str:
    return match_in(window).digest()


@action
def last_events(window) -> list[str]:
    """The kinds of those in the latest tick."""
    return [type(event).__name__ for event in match_in(window).game.events]


@action
def set_points(window, entity: str, points: int) -> None:
    match_in(window).component(entity, Score).points = points


@action
def run_frames(window, frames: int, seconds_each: float, ticks_each: int = 0) -> None:
    """Update and draw at once, as if that much time had passed. Extra ticks may be played too."""
    for _ in range(frames):
        for _ in range(ticks_each):
            window.current_view.tick()
        window.dispatch_event("on_update", seconds_each)
        window.needs_redraw = True
        window.draw(seconds_each)
        window.ctx.finish()


@action
def close_window(window) -> None:
    """As its close button does. Nothing draws one where there is no window manager."""
    import pyglet

    pyglet.clock.schedule_once(lambda _: window.dispatch_event("on_close"), 0)


_pads = []


@action
def plug_in_pad(window) -> None:
    from tests.support.gamepad import Gamepad

    _pads.append(Gamepad())
    window.gamepads.on_connect(_pads[-1].controller)


@action
def unplug_pad(window) -> None:
    window.gamepads.on_disconnect(_pads.pop().controller)


@action
def tilt_pad(window, x: float, y: float) -> None:
    _pads[-1].tilt(x, y)


@action
def tap_pad(window, *buttons: Literal["a", "b", "start", "dpup", "dpdown"]) -> None:
    _pads[-1].tap(*buttons)


def match_in(window) -> Match | None:
    screen = window.current_view
    return getattr(getattr(screen, "backdrop", screen), "match", None)


def _x11_id(window):
    if sys.platform != "win32":
        return getattr(window, "_window", None)
    get_property = ctypes.windll.user32.GetPropW
    return get_property(ctypes.c_void_p(window._hwnd), "__wine_x11_whole_window") or None


def _window_state(window):
    from ecs_pong.app.widgets.page import HEIGHT, WIDTH

    return WindowState(
        x11_id=_x11_id(window),
        location=window.get_location(),
        size=window.size,
        page=window.area.fitted(WIDTH, HEIGHT),
        fullscreen=window.fullscreen,
        drawn=not window.needs_redraw,
    )


_numbers = count(1)
_latest = None, 0


def _match_state(match):
    global _latest
    if match is not _latest[0]:
        _latest = match, next(_numbers)
    paddles = {}
    for name, seat in match.mode.seats.items():
        if match.game.find(seat.paddle) is not None:
            position = match.component(seat.paddle, Position)
            paddles[name] = position.x, position.y
    return MatchState(
        number=_latest[1],
        title=match.mode.title,
        court=(match.mode.court.width, match.mode.court.height),
        players={seat: "bot" if callable(who) else who for seat, who in match.players.items()},
        tick=match.tick,
        finished=match.finished,
        scores=match.scores,
        lives=match.lives,
        paddles=paddles,
    )


def _replay_state(screen):
    playback = screen.playback
    return ReplayState(playback.played, playback.at_end, screen.speed, playback.scene.board.winner)


def _inspector_state(screen):
    inspector, match = screen.inspector, screen.match
    selected, next_system = inspector.selected, inspector.debugger.next_system

    def rows(pane):
        return [Row(line.text, line.value, pane.box_of(at)) for at, line in enumerate(pane.lines)]

    return InspectorState(
        held=inspector.debugger.held,
        selected=match.name(selected) if match.game.get(selected, Position) else "",
        next_system=next_system.title() if next_system else None,
        switched_off=sorted(system.title() for system in match.schedule.switched_off),
        systems=rows(inspector.systems) + rows(inspector.more_systems),
        components=rows(inspector.components),
        entities=rows(inspector.entities),
    )


@action
def music_playing(window) -> list[float] | None:
    """How many tracks it has and how loud it is, or None in silence."""
    music = window.speaker.music
    return [len(music._tracks), round(music.voice.volume, 3)] if music.voice else None
