"""Time, lengths, angles and the limits of the simulation."""

from math import sqrt
from typing import Final, Literal

TICKS_PER_SECOND: Final = 60
TICK: Final = 1 / TICKS_PER_SECOND  # seconds

MAX_ENTITIES: Final = 50_000
MAX_SPEED: Final = 100_000  # units a second
MAX_DISTANCE: Final = 100_000  # units; keeps rounding error far below the tolerance of the sweep

Vector = tuple[float, float]

Way = Literal["left", "right", "up", "down"]
WAYS: Final = {"left": (-1.0, 0.0), "right": (1.0, 0.0), "up": (0.0, 1.0), "down": (0.0, -1.0)}

_RADIANS_PER_DEGREE: Final = 0.017453292519943295


def ticks(seconds: float) -> int:
    return round(seconds * TICKS_PER_SECOND)


def times_due(age: int, seconds: float) -> int:
    """How often a repeating timer fires on this tick of its life. Its rounding never adds up."""
    period = seconds * TICKS_PER_SECOND
    return int((age + 0.5) / period) - int((age - 0.5) / period) if age > 0 else 0


def clock(tick_count: float) -> str:
    """As minutes and seconds."""
    minutes, seconds = divmod(int(tick_count / TICKS_PER_SECOND), 60)
    return f"{minutes}:{seconds:02}"


def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


def length(x: float, y: float) -> float:
    return sqrt(x * x + y * y)  # `math.hypot` rounds differently from one Python to the next.


def dot(one: Vector, other: Vector) -> float:
    return one[0] * other[0] + one[1] * other[1]


def unit(x: float, y: float) -> Vector:
    """The same direction, with length 1. No direction at all is taken to be along x."""
    size = length(x, y)
    return (x / size, y / size) if size else (1.0, 0.0)


def capped(vector: Vector, most: float) -> Vector:
    """The same direction, and no longer than `most`."""
    x, y = vector
    size = length(x, y)
    return (x * most / size, y * most / size) if size > most else vector


def rotated(vector: Vector, turn: Vector) -> Vector:
    """Turned anticlockwise by the angle of a unit vector."""
    x, y = vector
    cosine, sine = turn
    return x * cosine - y * sine, x * sine + y * cosine


def unrotated(vector: Vector, turn: Vector) -> Vector:
    x, y = vector
    cosine, sine = turn
    return x * cosine + y * sine, y * cosine - x * sine


def direction(degrees: float) -> Vector:
    """The unit vector at this angle, anticlockwise from the x axis.

    `math.sin` and `math.cos` differ between platforms in the last bit, which is enough to
    make two runs drift apart. Their series needs only arithmetic, which is the same everywhere.
    """
    quarter_turns = round(degrees / 90)
    radians = (degrees - quarter_turns * 90) * _RADIANS_PER_DEGREE
    square = radians * radians
    cosine = sine = 1.0
    for power in range(16, 0, -2):
        cosine = 1 - cosine * square / (power * (power - 1))
        sine = 1 - sine * square / (power * (power + 1))
    x, y = cosine, sine * radians
    for _ in range(quarter_turns % 4):
        x, y = 0.0 - y, x
    return x, y
