"""Ten minutes of random keys, clicks, resizes and changes of focus, which must reach every screen.

Pure chance would never finish a match or find a ticket, so it gets some help.
"""

import pkgutil
import signal
import subprocess
import time
from collections import Counter
from importlib import import_module
from random import Random

import pytest

from tests.support import probe
from tests.support.desktop import PATIENCE, eventually
from tests.support.programs import command

pytestmark = pytest.mark.soak

SECONDS = 600  # And up to half as long again, while a screen has not been reached.
BASE_CLASSES = {"Menu", "End", "Lobby"}  # No player sees one of these.
USUAL_SIZE = 480, 360
KEYS = ["Return"] * 3 + ["Up", "Down", "Down", "Left", "Right"] * 2
KEYS += ["Escape", "Escape", "space", "minus", "BackSpace", *"pmvrwasdcg5"]
KEYS += [f"F{number}" for number in (3, 4, 5, 6, 7, 8, 11)]


@probe.action
def every_screen(window) -> set[str]:
    from ecs_pong import app
    from ecs_pong.app.screens.screen import Screen

    for module in pkgutil.walk_packages(app.__path__, f"{app.__name__}."):
        import_module(module.name)
    kinds = Screen.__subclasses__()
    for kind in kinds:
        kinds += kind.__subclasses__()
    return [kind.__name__.removesuffix("Screen") for kind in kinds]


@probe.action
def allow_closing(window, allowed: bool) -> None:
    if allowed:
        del window.on_close
    else:
        window.on_close = lambda: None


@probe.action
def fills_the_screen_as_set(window) -> bool:
    return window.fullscreen == window.profile.settings.fullscreen


@probe.action
def hurry(window) -> None:
    """Play on at once, for a third of a second."""
    screen, until = window.current_view, time.thread_time() + 0.3
    is_local = type(screen).__name__ in ("PlayScreen", "StageScreen")
    while is_local and not screen.match.finished and time.thread_time() < until:
        screen.tick()


@probe.action
def drop(window, path: str) -> None:
    window.dispatch_event("on_file_drop", 0, 0, [path])


@probe.action
def copy(window, text: str) -> None:
    window.set_clipboard_text(text)


@probe.action
def own_ticket(window) -> str:
    return getattr(window.current_view, "_ticket", "")


class Friend:
    """With no window, hosts for a game that looks for a match, and joins one that hosts."""

    def __init__(self, namespace):
        self._namespace = namespace
        self._process = self._role = None

    def attend(self, game, screen):
        if self._process and self._process.poll() is not None:
            self.leave()
        if screen == "Online" and self._role != "host":
            self._start("host", "host", "--ticks", 400)
            game.do(copy, self._process.stdout.readline())
            self._process.send_signal(signal.SIGSTOP)  # Or the guest's lobby would only flash by.
        elif screen == "GuestLobby" and self._process:
            self._process.send_signal(signal.SIGCONT)
        elif screen == "HostLobby" and (ticket := game.do(own_ticket)) and ticket != self._role:
            self._start(ticket, "join", ticket)

    def leave(self):
        if self._process:
            self._process.terminate()
            self._process.send_signal(signal.SIGCONT)
            _, errors = self._process.communicate(timeout=PATIENCE)
            assert "Traceback" not in errors, errors
        self._process = self._role = None

    def _start(self, role, *arguments):
        self.leave()
        words = [*self._namespace, *command(*arguments, "--headless", "--relay", "off")]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        self._process, self._role = subprocess.Popen(words, text=True, **pipes), role


class Player:
    """Acts at random, but often heads for the rows that it has tried least."""

    def __init__(self, game, other_window, files, seed):
        self.actions = Counter()  # By screen.
        self._game, self._other_window, self._files = game, other_window, files
        self._random = Random(seed)
        self._moves = {}  # By screen: its rows, Escape, and waiting where there is no menu.
        self._tries = Counter()
        self._leads_to = {}
        self._last_move = None

    def act(self, state):
        game, random, roll = self._game, self._random, self._random.random()
        self.actions[state.screen] += 1
        if self._last_move and self._last_move[0] != state.screen:
            self._leads_to[self._last_move] = state.screen
        self._last_move = None
        if min(state.window.size) < 200 and roll < 0.3:
            self._resize(*USUAL_SIZE)
        elif roll < (0.5 if state.rows else 0.2):
            self._explore(state)
        elif roll < 0.82:
            game.xdotool(random.choice(["key"] * 6 + ["keydown", "keyup"]), random.choice(KEYS))
        elif roll < 0.94:
            game.point(random.randrange(960), random.randrange(720))
            game.xdotool("click", "--delay", 1, random.choice([1, 1, 1, 1, 2, 3, 4, 5]))
        elif roll < 0.96:
            odd = random.randint(2, 1200), random.randint(2, 1000)
            self._resize(*random.choice([(1, 1), USUAL_SIZE, USUAL_SIZE, odd]))
        elif roll < 0.975:
            self._other_window.focus()
            game.focus()
        elif roll < 0.98:
            game.do(drop, str(random.choice(self._files)))
        else:
            time.sleep(random.random())

    def _resize(self, width, height):
        window = self._game.window
        self._game.xdotool("windowmove", window, 90, 0, "windowsize", window, width, height)

    def _explore(self, state):
        game, screen = self._game, state.screen
        boxes = {row.label: row.box for row in state.rows}
        moves = self._moves[screen] = [(screen, it) for it in (*(boxes or ["wait"]), "Escape")]
        promise = self._promise()
        (move,) = self._random.choices(moves, [promise[it] ** 8 for it in moves])
        if move[1] in boxes:
            game.click_box(boxes[move[1]])
        elif move[1] == "Escape":
            game.press("Escape")
        else:
            game.do(hurry)
            time.sleep(1.5)  # The results wait until nothing is pressed.
        self._tries[move] += 1
        self._last_move = move
        time.sleep(0.05)  # An online match starts and stops a moment later.

    def _promise(self):
        """Of each move: more if it and its screen have been tried less, or it leads to such."""
        promise = {
            move: 1 / (1 + self._tries[move]) / (20 + self.actions[screen]) ** 0.5
            for screen, moves in self._moves.items()
            for move in moves
        }
        for _ in self._moves:
            for move in promise.keys() & self._leads_to.keys():
                onward = max(map(promise.get, self._moves.get(self._leads_to[move], ())), default=1)
                promise[move] = max(promise[move], 0.9 * onward)
        return promise


def test_random_input_reaches_every_screen_and_breaks_none(namespace, start, cli, write, tmp_path):
    mode, pack = write("mine.toml", 'extends = "ai"\nmatch.first_to = 1'), tmp_path / "mine.zip"
    assert cli("pack", mode, pack)[0] == 0
    other = start("--size", "80x80", "--mode", "solo", namespace=namespace)  # It soon pauses.
    game = start("--size", "{}x{}".format(*USUAL_SIZE), namespace=namespace)
    game.do(allow_closing, False)  # Or it would soon choose Quit.
    player, friend = Player(game, other, [pack, pack, mode], seed=1), Friend(namespace)
    screens, began = game.do(every_screen) - BASE_CLASSES, time.monotonic()
    try:
        while time.monotonic() - began < SECONDS * (1.5 if screens - player.actions.keys() else 1):
            player.act(state := game.state)
            friend.attend(game, state.screen)
            # Going full screen makes a new X window, and the next action must not name the old one.
            eventually(lambda: game.do(fills_the_screen_as_set))
    finally:
        game.xdotool("keyup", *KEYS)
        friend.leave()
    game.do(allow_closing, True)
    print(f"{player.actions.total()} actions: {dict(player.actions.most_common())}")
    assert screens - player.actions.keys() == set()
