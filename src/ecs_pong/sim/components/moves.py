"""Moves: what the action button does for a paddle in a rally."""

from typing import Annotated

from ecs_pong.ecs.declare import Bounds, component, setting
from ecs_pong.sim.components.paddle import PaddleControl
from ecs_pong.sim.components.track import Track
from ecs_pong.sim.quantities import Factor, Length, Name, Share

Moment = Annotated[float, Bounds(0, 1)]
Pause = Annotated[float, Bounds(0, 10)]


@component
class Smash:
    """On a paddle, a press as the ball arrives returns it much faster, until its next hit."""

    factor: Factor = setting("Multiplies the ball's speed, even past its `max_speed`.", 1.6)
    again: Factor = setting("A ball smashed back is this much faster than it came.", 1.1)
    early: Moment = setting("A press counts this many seconds before the hit,", 0.1)
    late: Moment = setting("and this many after it.", 0.035)
    freeze: Moment = setting("Seconds for which the ball and the paddle stop first.", 0.1)
    recovery: Pause = setting("Seconds for which the button does nothing after a miss.", 0.9)
    steepest: Annotated[float, Bounds(0, 85)] | None = setting(
        "The ball leaves within this many degrees of straight at the far end.", None
    )
    verb: Name = setting('What hints call it, as in "Space smashes".', "smashes")


@component(requires=[PaddleControl], excludes=[Track])
class Dash:
    """A press on the move, with no ball in reach, lunges."""

    distance: Length = setting("How far it goes.", 130.0)
    seconds: Annotated[float, Bounds(0.02, 1)] = setting("How long that takes.", 0.1)
    recovery: Pause = setting("Seconds for which the button then does nothing,", 0.6)
    slowed: Share = setting("and the paddle has this share of its speed.", 0.5)
