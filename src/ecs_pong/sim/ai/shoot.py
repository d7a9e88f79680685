"""Shooting: where to meet a ball so that it goes through a gate that scores, such as a basket."""

from math import inf, sqrt
from typing import Final

from ecs_pong.ecs.world import Entity
from ecs_pong.sim.ai.forecast import Leg
from ecs_pong.sim.ai.intercept import Crossing, crossing_of
from ecs_pong.sim.ai.player import Player
from ecs_pong.sim.collision.ball_sweep import SAME_HIT
from ecs_pong.sim.collision.bounce import reflect, steer
from ecs_pong.sim.components import Ball, Gravity, Owner, PaddleControl, Points, Position
from ecs_pong.sim.obstacles import Obstacle
from ecs_pong.sim.units import WAYS, Vector, clamp, dot, length, ticks

_FIRST_TRIES: Final[tuple[float, ...]] = (-0.7, -0.35, 0.0, 0.35, 0.7)
_REFINEMENTS: Final[tuple[float, ...]] = (0.16, 0.08)
_LONGEST_WAIT: Final = 3.0  # Seconds, for the ball to come down, and again for the shot.
_GOOD_RANGE: Final = 0.3  # From a basket, as a share of the court's length.
_ERROR_SHARE: Final = 0.3  # Of its usual error, when it has lined up a shot.
_CONTESTED: Final = 4.0  # It jumps for the ball if a rival is within this many half lengths of it.
_JUMP_SHARE: Final = 0.8  # It meets the ball this far into the rise of a jump, in time.


def baskets(player: Player, own: bool = True) -> list[Obstacle]:
    """The gates that give its side points, or else those that give them to its rivals."""
    game, found = player.game, []
    game.obstacles.update()
    for gate in sorted(game.obstacles.gates):
        points, is_own = game.get(gate, Points), game.owner(gate) == player.side
        for rule in points.all() if points else ():
            is_paid = rule.to == "toucher" or (rule.to == "owner") == is_own
            if rule.on == "pass" and rule.amount > 0 and is_paid == own:
                found.append(game.obstacles.by_entity[gate])
    return found


def line_up_shot(player: Player, ball: Entity, targets: list[Obstacle]) -> bool:
    """Set its target and its jump. False if the ball is not coming its way."""
    memory, level, now = player.memory, player.level, player.progress.tick
    shot = _Shot(player, ball, targets)
    meeting = shot.meeting(0.0)
    if meeting is None:
        return False
    if _is_contested(player, meeting[1]):
        shot.jump()
        if shot.meeting(0.0) is None:  # The ball does not come that high.
            shot.rise = shot.lift = shot.lift_speed = 0.0
    is_stale = not memory.aimed or bool(shot.lift) != (memory.jump_at >= now)
    if is_stale and shot.is_in_time(meeting[1], 0.0):
        memory.lean, memory.aimed = shot.best_lean(), True
    _, crossing = shot.meeting(memory.lean) or meeting
    stand = crossing.along - shot.offset(memory.lean)[0]
    stand += memory.slip * crossing.speed * level.error * _ERROR_SHARE
    memory.target_x, memory.target_y = player.split(stand, player.line())
    memory.jump_at = now + max(0, ticks(crossing.seconds - shot.rise)) if shot.lift else -1
    if not shot.lift and (hop := _seconds_to_hop(player, stand)) < crossing.seconds:
        memory.jump_at = now + ticks(hop)
    return True


def is_pinned(player: Player, ball: Entity) -> bool:
    """Whether one hit has gone on and on, as in a corner. All must back off to let it out."""
    flight, now = player.balls[ball][0], player.progress.tick
    is_touching = flight.paddle != 0 and now - flight.touched_at <= SAME_HIT
    return is_touching and now - flight.progress_at > 2 * SAME_HIT


def _rivals(player: Player) -> list[float]:
    """Where each is, along the line."""
    paddles = player.game.query(PaddleControl, Owner, Position).values()
    return [player.split(at.x, at.y)[0] for _, owner, at in paddles if owner.side != player.side]


def _is_contested(player: Player, crossing: Crossing) -> bool:
    near = _CONTESTED * player.half_sizes()[0]
    return any(abs(rival - crossing.along) < near for rival in _rivals(player))


def _seconds_to_hop(player: Player, stand: float) -> float:
    """Until it must jump, to get over a rival who is in its way."""
    here, speed = player.here(), player.control.speed
    gaps = [abs(it - here) for it in _rivals(player) if min(here, stand) < it < max(here, stand)]
    if not (gaps and speed and player.control.jump):
        return inf
    return max(0.0, (min(gaps) - _CONTESTED * player.half_sizes()[0]) / speed)


class _Shot:
    """Tries returns of one ball. A lean is where on the paddle it is taken, from -1 to 1."""

    def __init__(self, player: Player, ball: Entity, targets: list[Obstacle]) -> None:
        self.player, self.ball, self.targets = player, ball, targets
        self.rival_baskets = baskets(player, own=False)
        court = player.game.mode.court
        self.good_range = player.split(court.width, court.height)[0] * _GOOD_RANGE
        self.radius = player.balls[ball][3].radius
        self.rise = self.lift = self.lift_speed = 0.0  # Of its jump, when it meets the ball.
        self.legs: list[Leg] = []
        """Until the ball has come level with the paddle, at a place that it has time to get to."""
        for leg in player.forecaster.path(ball, horizon=_LONGEST_WAIT):
            self.legs.append(leg)
            crossing = crossing_of(player, leg, player.line(), player.facing)
            if crossing and (meeting := self.meeting(0.0)) and self.is_in_time(meeting[1], 0.0):
                break

    def jump(self) -> None:
        gravity, speed = self.player.game.get(self.player.paddle, Gravity), self.player.control.jump
        if speed and gravity and gravity.y < 0:
            self.rise = _JUMP_SHARE * speed / -gravity.y
            self.lift_speed = speed + gravity.y * self.rise
            self.lift = (speed + self.lift_speed) / 2 * self.rise

    def offset(self, lean: float) -> Vector:
        """Along and across, from the paddle's centre to the ball's as they touch."""
        half_length, half_thickness = self.player.half_sizes()
        across = (half_thickness + self.radius) * self.player.facing
        if self.player.collider.radius:
            return lean * abs(across), across * sqrt(max(0.0, 1 - lean * lean))
        return lean * half_length, across

    def meeting(self, lean: float) -> tuple[Leg, Crossing] | None:
        """The first that it has time for, or else the last."""
        player, found = self.player, None
        line = player.line() + self.offset(lean)[1] + self.lift
        for leg in self.legs:
            if crossing := crossing_of(player, leg, line, player.facing):
                found = leg, crossing
                if self.is_in_time(crossing, lean):
                    break
        return found

    def is_in_time(self, crossing: Crossing, lean: float) -> bool:
        player, stand = self.player, crossing.along - self.offset(lean)[0]
        way = abs(stand - player.here()) - player.half_sizes()[0] / 4
        return player.level.outrun or way <= player.control.speed * crossing.seconds

    def best_lean(self) -> float:
        """Of equally good ones, the straightest."""
        tries = [(self._miss(lean), abs(lean), lean) for lean in _FIRST_TRIES]
        for step in _REFINEMENTS:
            miss, _, best = min(tries)
            if miss < self.radius / 2:  # That is as good as in.
                break
            tries += [(self._miss(lean), abs(lean), lean) for lean in (best - step, best + step)]
        return min(tries)[2]

    def _miss(self, lean: float) -> float:
        """How near a return comes to the middle of a target, while it goes the way that counts."""
        player, meeting = self.player, self.meeting(lean)
        if meeting is None or not self.is_in_time(meeting[1], lean):
            return inf
        leg, crossing = meeting
        low, high = player.limits_along(player.paddle)
        if not low <= crossing.along - self.offset(lean)[0] <= high:
            return inf
        start = player.split(crossing.along, crossing.across)
        nearest, end = inf, start
        shot = start, self._return(leg, lean)
        for step in player.forecaster.path(self.ball, shot, _LONGEST_WAIT):
            height = (player.split(step.x, step.y)[1] - crossing.across) * player.facing
            if height < -self.radius:
                break
            end = step.x, step.y
            if any(_distance(step, it.x, it.y) < 2 * it.extent_x for it in self.rival_baskets):
                return inf
            for target in self.targets:
                one_way = target.bounce.one_way
                if one_way is None or _is_heading_in(step, target, WAYS[one_way]):
                    nearest = min(nearest, _distance(step, target.x, target.y))
        # If it cannot score, as from under the basket, it sends the ball to a good range.
        target = self.targets[0]
        away = abs(player.split(end[0] - target.x, end[1] - target.y)[0])
        return min(nearest, self.good_range + abs(away - self.good_range))

    def _return(self, leg: Leg, lean: float) -> Vector:
        player, game = self.player, self.player.game
        paddle = game.obstacles.by_entity[player.paddle]
        arriving = leg.dx / leg.lasts, leg.dy / leg.lasts
        along, across = self.offset(lean)
        offset, normal = player.split(along, across), player.split(0.0, player.facing)
        if player.collider.radius:
            normal = offset[0] / length(along, across), offset[1] / length(along, across)
        steered = None
        if paddle.bounce.kind != "mirror":
            steered = steer(arriving, normal, offset, paddle.shape, self.radius, paddle.bounce)
        top_speed = game.query(Ball)[self.ball][0].max_speed
        advance = self.lift_speed * normal[1]
        return steered or reflect(arriving, normal, advance, paddle.bounce, top_speed)


def _is_heading_in(leg: Leg, gate: Obstacle, way: Vector) -> bool:
    return dot((leg.dx, leg.dy), way) > 0 and dot((gate.x - leg.x, gate.y - leg.y), way) > 0


def _distance(leg: Leg, x: float, y: float) -> float:
    """From a point to the nearest part of a leg."""
    x, y, size = x - leg.x, y - leg.y, leg.dx * leg.dx + leg.dy * leg.dy
    share = clamp((x * leg.dx + y * leg.dy) / size, 0.0, 1.0) if size else 0.0
    return length(x - leg.dx * share, y - leg.dy * share)
