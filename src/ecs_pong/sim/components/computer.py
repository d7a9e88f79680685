"""The computer as a player: what it remembers, and how well it plays."""

from typing import Annotated

from ecs_pong.ecs.declare import Bounds, component, setting, state, table
from ecs_pong.sim.components.paddle import PaddleControl
from ecs_pong.sim.quantities import Name, Share, Speed
from ecs_pong.sim.units import Way

HUMAN = "human"
DEFAULT_LEVEL = "normal"


@component(requires=[PaddleControl])
class AIControl:
    """The computer plays this paddle's seat, unless a person asks for it."""

    level: Name = setting("One of the AI levels.", DEFAULT_LEVEL)
    # The rest is its memory, which is here so that a snapshot holds it.
    rng_state: int = state(0)  # Of its own random numbers.
    ball: int = state(0)  # The ball that it is playing,
    shot: int = state(-1)  # and a number that changes whenever that is hit or served.
    seen_x: float = state(0.0)  # That ball's velocity at the last look.
    seen_y: float = state(0.0)
    look_at: int = state(0)  # The tick of its next look.
    lean: float = state(0.0)  # Where on the paddle it means to take this shot, from -1 to 1.
    slip: float = state(0.0)  # How badly it judges this shot, in standard deviations.
    aimed: bool = state(False)
    target_x: float | None = state(None)
    target_y: float | None = state(None)
    attacking: bool = state(False)
    jump_at: int = state(-1)
    press_at: int = state(-1)  # The tick on which it will let go of a ball that it holds.
    meet_at: int = state(-1)  # The tick on which it expects the ball.
    planned: int = state(-1)  # The last shot for which it chose its moves:
    swing_at: int = state(-1)  # the tick on which to press for a smash,
    stroke: float = state(0.0)  # and the seconds for which to brush the ball. The sign is the way.
    dashed: int = state(-1)  # The last shot for which it thought of a dash.


@table
class AILevel:
    """How well the computer plays."""

    strategy: Name = setting("`follow` the ball, `predict` it, or a plug-in's own.", "predict")
    speed: Speed | None = setting("It moves no faster than this, nor than its paddle.", None)
    outrun: bool = setting("Whether it may move faster than a person's paddle.", False)
    lean: Annotated[float, Bounds(0, 2)] = setting(
        "How far off centre it takes the ball, at most. 1 is the very end of the paddle.", 0.0
    )
    attention: Share = setting("Follow: the share of ticks on which it moves.", 1.0)
    reaction: Annotated[float, Bounds(0, 5)] = setting(
        "Predict: seconds before it responds to a change of course.", 0.25
    )
    error: Share = setting("Predict: its usual misjudgement, as seconds of the ball's travel.", 0.0)
    bounce_error: Annotated[float, Bounds(0, 10)] = setting(
        "Predict: the share added to that by each bounce still to come.", 0.0
    )
    aim: Share = setting("Predict: how far off centre it goes to aim away from a rival.", 0.0)
    aim_way: Way | None = setting("Predict: it aims at this side of the court instead.", None)
    slow_way: Way | None = setting("It moves this way at half its speed.", None)
    smash: Share = setting("The share of balls that it tries to smash.", 0.0)
    smash_back: Share | None = setting("The same, of balls that come smashed, if it differs.", None)
    curve: Share | None = setting(
        "The share that it brushes to spin them. Left out, those that it takes well off centre.",
        None,
    )
    curve_way: Way | None = setting("With `curve`: the way that it always bends them.", None)
    dash: Share = setting("Predict: the share that it dashes for, of those it is late for.", 0.0)
    dash_early: Share = setting("Predict: seconds by which it dashes too soon.", 0.0)
    timing: Share = setting("Its usual error in timing a move, in seconds.", 0.05)
