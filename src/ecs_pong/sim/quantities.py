"""The kinds of value that a setting can have, each with its limits."""

from typing import Annotated, TypeVar

from ecs_pong.ecs.declare import Bounds, Text
from ecs_pong.sim.units import MAX_DISTANCE, MAX_SPEED

T = TypeVar("T")

Coordinate = Annotated[float, Bounds(-MAX_DISTANCE, MAX_DISTANCE)]
Distance = Annotated[float, Bounds(0, MAX_DISTANCE)]
Length = Annotated[float, Bounds(0.01, MAX_DISTANCE)]
Speed = Annotated[float, Bounds(0, MAX_SPEED)]
Rate = Annotated[float, Bounds(-MAX_SPEED, MAX_SPEED)]
Seconds = Annotated[float, Bounds(0, 86_400)]
Interval = Annotated[float, Bounds(0.01, 86_400)]
Degrees = Annotated[float, Bounds(-360, 360)]
Share = Annotated[float, Bounds(0, 1)]
Factor = Annotated[float, Bounds(0.1, 10)]
Count = Annotated[int, Bounds(1, 1_000_000)]
Amount = Annotated[int, Bounds(-1_000_000, 1_000_000)]
Name = Annotated[str, Text("name")]
Names = tuple[Name, ...]
Color = Annotated[str, Text("color")]
File = Annotated[str, Text("file")]
# In a file, one number or [low, high]; a value between the two is drawn each time.
Range = Annotated[tuple[T, T], "range"]
