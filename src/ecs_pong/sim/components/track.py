"""Paddles that run along something other than an axis."""

from typing import Annotated, Literal

from ecs_pong.ecs.declare import Bounds, component, setting, state
from ecs_pong.sim.components.paddle import PaddleControl
from ecs_pong.sim.components.state import Rotation
from ecs_pong.sim.components.tables import Point
from ecs_pong.sim.quantities import Degrees, Interval

Button = Literal["left", "right", "down", "up", "action"]


@component(requires=[PaddleControl], brings=[Rotation])
class Track:
    """Keeps a paddle on a line, an arc or a hinge. Nothing but a trapped ball stops it there."""

    points: tuple[Point, ...] = setting(
        "A line through these shifts from where it starts, or straight to a single one. "
        "It is a loop if the last is the first.",
        (),
    )
    around: Point | None = setting(
        "In place of `points`: the shift to the centre that it circles, or to its hinge.", None
    )
    arc: tuple[Degrees, ...] = setting(
        "How far round it can go, in degrees anticlockwise: one end, or both. "
        "All the way if left out.",
        (),
    )
    turns: bool = setting("Whether it turns as the track does.", True)
    button: Button | None = setting(
        "Holding this sends it to the far end, and letting go brings it back.", None
    )
    spring: Annotated[float, Bounds(0, 60)] = setting(
        "Let go, it returns at its speed or, if that is faster, this many times its distance "
        "from home a second.",
        0.0,
    )
    hold: Interval | None = setting(
        "The most seconds for which its button holds it out. It then needs a fresh press.", None
    )
    held_ticks: int = state(0)  # For how long its button has been down.
    at: float = state(0.0)  # The distance along it from home,
    was_at: float = state(0.0)  # and that before this tick.

    def __post_init__(self) -> None:
        if bool(self.points) == bool(self.around):
            raise ValueError("expected either points or around")
        if self.points and len(set(self.points[1:] or [Point()]) | {self.points[0]}) < 2:
            raise ValueError("expected points that are apart")
        if self.around and max(abs(self.around.x), abs(self.around.y)) < 0.01:
            raise ValueError("expected around to be away from its own centre")
        span = max([0.0, *self.arc]) - min([0.0, *self.arc])
        if self.arc and not (self.around and len(self.arc) <= 2 and 0.01 <= span <= 360):
            raise ValueError("expected arc to be one or two angles within a full turn, with around")
