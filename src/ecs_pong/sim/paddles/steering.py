"""How a command drives a paddle along a track, and the command that takes it to a place."""

from typing import Final

from ecs_pong.sim.command import REST, Command
from ecs_pong.sim.components import Track
from ecs_pong.sim.paddles.course import Course, course_of
from ecs_pong.sim.units import Vector, clamp, length

BUTTONS: Final = {
    "left": Command(x=-1),
    "right": Command(x=1),
    "down": Command(y=-1),
    "up": Command(y=1),
    "action": Command(action=True),
}
"""The command that holds each button down."""

_PRESSED: Final = 0.2  # Even the first tick of a key press goes this far.
_SHARPNESS: Final = 3.0  # On a loop, it slows only when nearly where the stick points.


def is_held(button: str, command: Command) -> bool:
    x, y, action = BUTTONS[button]
    return command.action if action else x * command.x + y * command.y > _PRESSED


def pressing(buttons: list[str], command: Command = REST) -> Command:
    """A command with these buttons held as well."""
    for button in buttons:
        x, y, action = BUTTONS[button]
        command = Command(x or command.x, y or command.y, action or command.action)
    return command


def drive(course: Course, at: float, axis: str, x: float, y: float) -> float:
    """From -1 to 1. A key keeps its meaning round a bend, unless it points across a loop."""
    if not (x or y):
        return 0.0
    way_x, way_y = _forward(course, at, axis)
    push = x * way_x + y * way_y
    if not (course.is_loop and axis == "both"):
        return clamp(push, -1.0, 1.0)
    tilt = min(1.0, length(x, y))
    here, opposite = course.place(at), course.place(course.limited(at + course.length / 2))
    if x * (here[0] - opposite[0]) + y * (here[1] - opposite[1]) < 0:  # It is on the far side.
        return tilt if push >= 0 else -tilt
    return clamp(push * _SHARPNESS, -tilt, tilt)


def command_toward(track: Track, axis: str, x: float, y: float, stride: float) -> Vector:
    """The axes that head for the point nearest to a shift from home, and stop on it."""
    course = course_of(track)
    at = course.limited(course.start + track.at)
    effort = clamp(course.way_to(at, course.nearest(x, y)) / stride, -1.0, 1.0)
    way_x, way_y = _forward(course, at, axis)
    effort /= way_x * way_x + way_y * way_y
    return way_x * effort, way_y * effort


def _forward(course: Course, at: float, axis: str) -> Vector:
    """The push that drives a paddle toward the end of its course."""
    if course.is_loop and axis == "both":
        return course.tangent(at)
    x, y = course.tangent(course.start) if course.is_loop else course.chord
    sign_x, sign_y = 1.0 if x >= 0 else -1.0, 1.0 if y >= 0 else -1.0
    if axis == "both":
        return sign_x if abs(x) > 0.3 else 0.0, sign_y if abs(y) > 0.3 else 0.0
    return (sign_x, 0.0) if axis == "x" else (0.0, sign_y)
