"""Pins the digest at the end of one computer match of each shipped mode."""

import json
from pathlib import Path

from ecs_pong import Match, load_mode
from ecs_pong.modes import folders
from ecs_pong.sim.match import computers


def last_digest(path):
    mode = load_mode(path)
    match = Match(mode, 1, computers(mode))
    while not match.finished and match.tick < 36_000:
        match.step()
    return match.digest()


if __name__ == "__main__":
    digests = {
        path.stem: last_digest(path) for path in filter(folders.is_shipped, folders.listed("mode"))
    }
    Path("tests/fixtures/digests.json").write_text(json.dumps(digests, indent=2) + "\n")
