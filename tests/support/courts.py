"""Small modes for testing one rule at a time."""

import tomllib

from ecs_pong import Match, Position, Velocity
from ecs_pong.modes.building.inherit import merged, pruned
from ecs_pong.modes.load import from_document

STANDARD = """
court = { width = 800, height = 600 }

[entities]
ball = { position = { x = 400, y = 300 }, collider = { radius = 5 }, ball = {} }
roof = { edge = "top" }
floor = { edge = "bottom" }

[entities.left]
position = { x = 30, y = 300 }
collider = { width = 10, height = 100 }
paddle_control = { seat = "left", axis = "y", speed = 420 }
"""

GOAL = """
[entities.left]
score = {}

[entities.right]
score = {}

[entities.left_goal]
edge = "left"
goal = {}
owner = { side = "left" }
points = { to = "opponents" }
"""


def court(*changes, ball=None, velocity=None, seed=0, players=None):
    """A match on the standard court. Each change is TOML that is merged over it."""
    document = tomllib.loads(STANDARD)
    for change in changes:
        document = merged(document, tomllib.loads(change))
    for key, pair in (("position", ball), ("velocity", velocity)):
        if pair:
            document["entities"]["ball"][key] = dict(zip("xy", pair, strict=True))
    return Match(from_document("test", pruned(document), "test"), seed, players)


def box(name, x, y, width, height, more=""):
    shape = f"collider = {{ width = {width}, height = {height} }}"
    return f"[entities.{name}]\nposition = {{ x = {x}, y = {y} }}\n{shape}\n{more}"


def circle(name, x, y, radius, more=""):
    shape = f"collider = {{ radius = {radius} }}"
    return f"[entities.{name}]\nposition = {{ x = {x}, y = {y} }}\n{shape}\n{more}"


def play(match, ticks, commands=None, of=object):
    """The events of one kind over some ticks."""
    return [event for _ in range(ticks) for event in match.step(commands) if isinstance(event, of)]


def play_until(match, kind, commands=None, most=36_000):
    for _ in range(most):
        for event in match.step(commands):
            if isinstance(event, kind):
                return event
    raise AssertionError(f"no {kind} in {most} ticks")


def place(match, name="ball"):
    position = match.component(name, Position)
    return position.x, position.y


def motion(match, name="ball"):
    velocity = match.component(name, Velocity)
    return velocity.x, velocity.y


def throw(match, x, y, speed_x, speed_y):
    position, velocity = match.component("ball", Position), match.component("ball", Velocity)
    position.x, position.y, velocity.x, velocity.y = x, y, speed_x, speed_y
