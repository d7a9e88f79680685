from typing import Final

from ecs_pong.ecs.system import System
from ecs_pong.sim.command import REST, Command
from ecs_pong.sim.components import Home, PaddleControl, Position, Rotation, Track, Velocity
from ecs_pong.sim.game import Game
from ecs_pong.sim.paddles.course import Course, course_of
from ecs_pong.sim.paddles.steering import drive, is_held
from ecs_pong.sim.units import TICK, clamp, rotated, ticks, unit, unrotated

_MOST_TURN: Final = 0.7  # As a cosine: about 45 degrees a tick, which the sweep can follow.


class TrackSystem(System[Game]):
    """Takes each paddle that has a track one step along it, and turns it to match."""

    needs = Track

    def start(self) -> None:
        self.paddles = self.game.query(Track, PaddleControl, Home, Position, Velocity, Rotation)

    def process(self) -> None:
        for track, control, home, position, velocity, rotation in self.paddles.values():
            course, seconds = course_of(track), velocity.tempo * TICK
            command = self.game.commands.get(control.seat, REST)
            at = course.limited(course.start + track.at)
            at = course.limited(at + _step(track, course, at, control, command, seconds))
            track.was_at, track.at = track.at, at - course.start
            x, y = course.place(at)
            velocity.x = (home.x + x - position.x) / seconds
            velocity.y = (home.y + y - position.y) / seconds

            before, after = (rotation.x, rotation.y), course.turn(at) if track.turns else (1.0, 0.0)
            cosine, sine = unrotated(after, before)
            if cosine < _MOST_TURN:
                after = rotated(before, unit(1.0, 1.0 if sine >= 0 else -1.0))
            rotation.turn_to(after)


def _step(
    track: Track,
    course: Course,
    at: float,
    control: PaddleControl,
    command: Command,
    seconds: float,
) -> float:
    stride = control.speed * control.overdrive * seconds
    if track.button:
        track.held_ticks = track.held_ticks + 1 if is_held(track.button, command) else 0
        if track.held_ticks and (track.hold is None or track.held_ticks <= ticks(track.hold)):
            return clamp(course.far_end - at, -stride, stride)
    elif (push := drive(course, at, control.axis, command.x, command.y)) or not track.spring:
        return push * stride
    way_home = course.way_to(at, course.start)
    stride = max(stride, abs(way_home) * track.spring * seconds)
    return clamp(way_home, -stride, stride)
