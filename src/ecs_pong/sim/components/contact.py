"""What happens when a ball meets a thing."""

from typing import Annotated, Literal

from ecs_pong.ecs.declare import Bounds, component, setting, state
from ecs_pong.sim.components.ball import Ball
from ecs_pong.sim.components.collider import Collider
from ecs_pong.sim.components.paddle import PaddleControl
from ecs_pong.sim.quantities import Count, Interval, Name, Rate, Share, Speed
from ecs_pong.sim.units import Way

Angle = Annotated[float, Bounds(0, 85)]


@component(requires=[Collider])
class Bounce:
    """How a solid returns a ball. Without this it is a plain mirror."""

    kind: Literal["mirror", "aimed", "segments", "catch"] = setting(
        "`aimed` and `segments` steer by where the ball meets a box's long face. "
        "`catch` holds it until the action button, and then throws it as `aimed` would.",
        "mirror",
    )
    least: Angle = setting("Aimed: degrees from straight, at the middle.", 10.0)
    greatest: Angle = setting("Aimed: degrees from straight, at either end.", 60.0)
    segments: tuple[Rate, ...] = setting(
        "Segments: the speed along the face that each gives, from its bottom or left end.", ()
    )
    restitution: Annotated[float, Bounds(0, 2)] = setting(
        "Mirror: the share of the approach speed that is given back.", 1.0
    )
    carry: Share = setting(
        "Mirror: the share passed on of the solid's motion toward the ball.", 0.0
    )
    kick: Speed = setting("Mirror: the ball leaves the surface at least this fast.", 0.0)
    one_way: Way | None = setting("A ball going this way passes through, even a goal.", None)
    grip: Share = setting(
        "The share of the solid's motion along its face that becomes the ball's spin. "
        "A mirror passes it on as speed too.",
        0.0,
    )
    hold: Interval = setting("Catch: the most seconds for which it holds a ball.", 3.0)

    def __post_init__(self) -> None:
        if self.least > self.greatest:
            raise ValueError("expected least to be no more than greatest")
        if self.kind == "segments" and not self.segments:
            raise ValueError('expected a list of segments, as kind is "segments"')


@component(requires=[Collider], excludes=[Ball, PaddleControl])
class Goal:
    """Takes a ball that touches it out of play. Its `owner` is the side that missed."""


@component(requires=[Collider], excludes=[Ball, PaddleControl, Goal])
class Portal:
    """Sends a ball that enters it out of another entity, at the same velocity."""

    to: Name = setting("The entity that the ball comes out of.")


@component(requires=[Collider], excludes=[Ball, PaddleControl, Goal, Portal])
class Pickup:
    """Breaks when it is touched, and deflects nothing."""

    by: Literal["ball", "paddle"] = setting("What can take it.", "ball")


@component(requires=[Collider])
class Health:
    """Breaks after some hits from a ball."""

    hits: Count = setting("How many it takes.", 1)
    clears: bool = setting("Whether it must be broken to clear the level.", True)
    damage: int = state(0)
