"""What the computer knows about its own seat, and how it moves."""

from math import inf
from typing import Final

from ecs_pong.ecs.coercion import Extensible
from ecs_pong.ecs.world import Entity
from ecs_pong.sim import rng
from ecs_pong.sim.ai.forecast import Forecaster
from ecs_pong.sim.collision.paddles import limits
from ecs_pong.sim.command import AXIS_STEPS, REST, Command
from ecs_pong.sim.components import (
    AIControl,
    Bounce,
    Collider,
    Dash,
    Flight,
    Held,
    Home,
    Owner,
    PaddleControl,
    Position,
    Shot,
    Smash,
    Track,
    Velocity,
)
from ecs_pong.sim.components.computer import AILevel
from ecs_pong.sim.game import Game
from ecs_pong.sim.mode import Seat
from ecs_pong.sim.paddles.steering import command_toward
from ecs_pong.sim.units import TICK, dot, length, unit

_NEAR_ENOUGH: Final = 0.25  # units
_TRACK_OVERDRIVE: Final = 4.0  # For a level that may outrun a person.
_STEPS: Final = range(-AXIS_STEPS, AXIS_STEPS + 1)
# Looking a command up is faster than making it.
_ALONG_X: Final = {steps: Command(x=steps / AXIS_STEPS) for steps in _STEPS}
_ALONG_Y: Final = {steps: Command(y=steps / AXIS_STEPS) for steps in _STEPS}


def urgency(gap: float, closing: float) -> tuple[int, float]:
    """Sorts the balls that are coming by their seconds to go, then the rest by distance."""
    return (0, gap / closing) if gap > 0 and closing > 0 else (2, abs(gap))


class Player(Extensible):
    """Live references for one seat. Anything that it must remember goes in `memory`.

    A paddle guards a line. "Along" is the way that the line runs, and "across" the other axis.
    """

    def __init__(self, game: Game, paddle: Entity, forecaster: Forecaster) -> None:
        self.game = game
        self.forecaster = forecaster
        self.paddle = paddle

    def refresh(self) -> None:
        """Call first, and whenever any entity has gained or lost a component."""
        game, paddle = self.game, self.paddle
        self.memory, self.control, owner = game.query(AIControl, PaddleControl, Owner)[paddle]
        self.level: AILevel = game.mode.ai_levels[self.memory.level]
        self.progress = game.progress
        paddles = game.query(PaddleControl, Position, Velocity, Collider, Home)
        _, self.position, self.velocity, self.collider, self.home = paddles[paddle]
        self.paddles = {
            entity: row for entity, row in paddles.items() if row[0].seat == self.control.seat
        }
        self.balls = game.query(Flight, Position, Velocity, Collider)
        self.held = game.query(Held)
        self.track = game.get(paddle, Track)
        self.tracks = {it: row[0] for it, row in game.query(Track).items() if it in self.paddles}
        self.seat = game.mode.seats.get(self.control.seat) or _unlisted_seat(self.control, owner)
        self.has_buttons = bool(self.seat.buttons or set(self.seat.actions) - {"jumps"})
        self.dash = game.get(paddle, Dash)
        self.has_moves = bool(game.get(paddle, Smash) or self.dash)
        bounce = game.get(paddle, Bounce)
        self.grips = bool(bounce and bounce.grip)
        self.side = owner.side
        self.end = game.mode.ends.get(self.side, (0.0, -1.0))
        axis = self.control.axis
        self.runs_along_x = axis == "x" or (axis == "both" and not self.end[0])
        # The sign, across its line, of the direction that balls come from.
        end_across = self.end[1] if self.runs_along_x else self.end[0]
        court = game.mode.court
        to_middle = self.split(court.width / 2 - self.home.x, court.height / 2 - self.home.y)[1]
        self.facing = -end_across or (1.0 if to_middle >= 0 else -1.0)

    def split(self, x: float, y: float) -> tuple[float, float]:
        """(x, y) as (along, across), or back again."""
        return (x, y) if self.runs_along_x else (y, x)

    def here(self) -> float:
        """Where the paddle is, along its line."""
        return self.position.x if self.runs_along_x else self.position.y

    def line(self) -> float:
        """Where its line is, across."""
        return self.home.y if self.runs_along_x else self.home.x

    def half_sizes(self) -> tuple[float, float]:
        """Half the paddle's size, along and across."""
        half_width, half_height = self.collider.shape().extent()
        return self.split(half_width, half_height)

    def limits(self, paddle: Entity) -> tuple[float, float, float, float]:
        """The least x, greatest x, least y and greatest y of one of its paddles."""
        control, _, _, collider, home = self.paddles[paddle]
        court = self.game.mode.court
        half_width, half_height = collider.shape().extent()
        return limits(half_width, half_height, control, home, court.width, court.height)

    def limits_along(self, paddle: Entity) -> tuple[float, float]:
        left, right, bottom, top = self.limits(paddle)
        return (left, right) if self.runs_along_x else (bottom, top)

    def most_urgent_ball(self) -> Entity:
        """The ball that arrives soonest, among those that it can reach in time. 0 if none."""
        balls, meets, shots = self.balls, self.collider.meets, self.game.query(Shot)
        if shots or meets is not None:
            own = (it for it in balls if meets is None or self.game.is_any_of(it, meets))
            balls = {ball: balls[ball] for ball in own if ball not in shots}
        if len(balls) <= 1:
            return next(iter(balls), 0)
        if self.track:  # It has no line, so the nearest in time comes first.
            return min(balls, key=self._seconds_away)
        here, line = self.split(self.position.x, self.position.y)
        half_length = self.half_sizes()[0]
        speed = inf if self.level.outrun else self.control.speed
        best = (3, 0.0, 0)
        for ball, (_, position, velocity, _) in balls.items():
            along, across = self.split(position.x, position.y)
            drift, closing = self.split(velocity.x, velocity.y)
            rank, wait = urgency((across - line) * self.facing, -closing * self.facing)
            distance = abs(along + drift * wait - here) - half_length
            if rank == 0 and wait < 1 and distance > speed * wait:  # It cannot get there in time.
                rank = 1
            best = min(best, (rank, wait, ball))
        return best[2]

    def _seconds_away(self, ball: Entity) -> tuple[int, float]:
        _, position, velocity, _ = self.balls[ball]
        x, y = self.position.x - position.x, self.position.y - position.y
        return urgency(length(x, y), dot((velocity.x, velocity.y), unit(x, y)))

    def is_new_shot(self, ball: Entity) -> bool:
        """True once for each serve or hit, when it decides afresh how it will take the ball."""
        memory, (flight, _, _, _) = self.memory, self.balls[ball]
        shot = flight.served_at + flight.hits
        if memory.ball == ball and memory.shot == shot:
            return False
        memory.ball, memory.shot, memory.aimed = ball, shot, False
        memory.lean = rng.between(memory, -1, 1) * self.level.lean
        memory.slip = rng.normal(memory)
        return True

    def lean(self) -> float:
        """Where on the paddle it takes this shot, from -1 to 1.

        A paddle that plays sideways, as over a net, stays behind the ball to send it forward.
        """
        end_along = self.split(self.end[0], self.end[1])[0]
        return -end_along * (0.3 + 0.4 * abs(self.memory.lean)) if end_along else self.memory.lean

    def move_to(self, x: float, y: float, action: object = False) -> Command:
        """The command that heads for a place and stops on it, so the paddle never trembles."""
        control, level, x, y = self.control, self.level, float(x), float(y)
        if self.track is not None:
            return self._run_to(self.track, x, y, bool(action))
        dx = 0.0 if control.axis == "y" else x - self.position.x
        dy = 0.0 if control.axis == "x" else y - self.position.y
        distance = length(dx, dy) if dx and dy else abs(dx + dy)
        stride = control.speed * self.velocity.tempo * TICK
        if distance < _NEAR_ENOUGH or not stride:
            return Command(action=True) if action else REST
        if level.outrun:
            overdrive = max(1.0, distance / stride)
            for other, _, _, _, _ in self.paddles.values():
                other.overdrive = overdrive
            stride *= overdrive
        effort = distance / stride if distance < stride else 1.0
        if level.speed is not None and effort * control.speed > level.speed:
            effort = level.speed / control.speed
        if action or (dx and dy):
            return Command(dx / distance * effort, dy / distance * effort, bool(action))
        steps: int = round(effort * AXIS_STEPS) * (1 if dx + dy > 0 else -1)
        return (_ALONG_X if dx else _ALONG_Y)[steps]

    def _run_to(self, track: Track, x: float, y: float, action: bool) -> Command:
        """`move_to`, along a track."""
        control, level = self.control, self.level
        overdrive = _TRACK_OVERDRIVE if level.outrun and not track.button else 1.0
        if control.overdrive != overdrive:
            control.overdrive = overdrive
        stride = control.speed * control.overdrive * self.velocity.tempo * TICK
        if track.button or not stride:
            return REST
        x, y = command_toward(track, control.axis, x - self.home.x, y - self.home.y, stride)
        share = 1.0 if level.speed is None else min(1.0, level.speed / control.speed)
        if length(x, y) * stride < _NEAR_ENOUGH:
            return Command(action=True) if action else REST
        return Command(x * share, y * share, action)


def _unlisted_seat(control: PaddleControl, owner: Owner) -> Seat:
    """For a paddle that a plug-in or a spawner has made for a seat of its own."""
    return Seat("", owner.side, control.axis, control.jump > 0, "", (), True, ())
