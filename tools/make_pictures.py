"""Takes the pictures in docs/, with `render` and from the real window on a virtual screen."""

import os
import tempfile
import time
from pathlib import Path

from PIL import Image

from ecs_pong import Dashed, Match, Missed, PaddleHit, Served, Smashed, load_mode
from ecs_pong.cli import main
from ecs_pong.modes import folders
from ecs_pong.sim.match import computers
from ecs_pong.view.platform.display import size_for
from tests.support import probe
from tests.support.desktop import Game, virtual_screen

PICTURES = Path("docs/pictures")
CLIP_SECONDS = 6


def save(picture, name):
    picture.convert("RGB").save(PICTURES / f"{name}.png", optimize=True)


def still(name, mode_name, *options):
    """Just after a hit, some way into a match, and clear of any goal's flash."""
    mode = load_mode(mode_name)
    match = Match(mode, 1, computers(mode))
    settled = 100 if len(match.game) > 500 else 1500
    hit = goal = 0
    while not (match.finished or (hit >= max(settled, goal + 90) and match.tick == hit + 20)):
        kinds = set(map(type, match.step()))
        hit = match.tick if PaddleHit in kinds and match.tick > hit + 20 else hit
        goal = match.tick if Missed in kinds else goal
    size = "{}x{}".format(*size_for(mode.court, (560, 380)))
    path = PICTURES / f"{name}.png"
    options = f"--mode={mode_name}", f"--tick={hit + 14}", f"--size={size}", *options
    main(["render", "--force", "--seed=1", *options, str(path)])
    save(Image.open(path), name)


def clip():
    """The liveliest seconds of a duel that end just after a goal."""
    players, mode, ticks = {"left": "hard", "right": "hard"}, load_mode("duel"), 60 * CLIP_SECONDS
    worth = {Smashed: 3, Dashed: 2, PaddleHit: 1, Served: -20}
    endings = []
    for seed in range(20):
        match, scores = Match(mode, seed, players), []
        while not match.finished:
            events = match.step()
            scores.append(sum(worth.get(type(each), 0) for each in events))
            scores[-1] += sum(each.rally / 8 for each in events if isinstance(each, PaddleHit))
            start = match.tick + 40 - ticks
            if start > 0 and any(isinstance(each, Missed) for each in events):
                endings.append((sum(scores[start:]) + min(match.scores.values()) / 3, seed, start))
    _, seed, start = max(endings)
    seating = [f"--player={seat}={level}" for seat, level in players.items()]
    moment = "--mode=duel", f"--seed={seed}", f"--tick={start}", f"--seconds={CLIP_SECONDS}"
    steady = "--reduced-motion"  # A shake redraws every pixel, and would treble the file's size.
    main(
        [
            "render",
            "--force",
            steady,
            *moment,
            *seating,
            "--size=660x360",
            str(PICTURES / "clip.gif"),
        ]
    )


def inspector(display):
    serve = "--set=entities.ball.serve.angle=50"
    game = Game(display, "--mode=ai", "--seed=4", serve, "--size", "960x720")
    game.until(lambda state: state.match.tick > 100)
    game.press("F3", "F6")
    game.until(lambda state: state.inspector and state.inspector.held)
    game.click(328, 302)
    game.xdotool("keydown", "Right")
    for system, following in (("input", "Serve"), ("movement", "Collision")):
        while game.state.inspector.next_system != following:
            game.press("F7")
        time.sleep(0.3)
        save(game.screenshot(), f"inspector-{system}")
    game.xdotool("keyup", "Right")
    game.click_box(next(row.box for row in game.state.inspector.entities if "ball" in row.label))
    while "Bounced" not in game.do(probe.last_events):
        game.press("F8")
    time.sleep(0.3)
    save(game.screenshot(), "inspector-collision")
    game.stop()


def title(display):
    game = Game(display, "--size", "800x600")
    game.until(lambda state: state.match.tick > 330)
    save(game.screenshot(), "title")
    game.stop()


if __name__ == "__main__":
    with virtual_screen() as screen, tempfile.TemporaryDirectory() as home:
        os.environ.update(DISPLAY=screen, XDG_CONFIG_HOME=home, XDG_DATA_HOME=home)
        inspector(screen)
        title(screen)
        for each in folders.defaults().menu_order:
            still(each, each)
        for theme in ("neon", "retro", "contrast"):
            still(f"theme-{theme}", "chaos", "--theme", theme)
        clip()
