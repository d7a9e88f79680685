"""What paddles meet: their limits, other solids and pick-ups."""

from ecs_pong.ecs.world import Entity
from ecs_pong.sim.components import Form, Home, PaddleControl, Pickup, Track, Velocity
from ecs_pong.sim.events import Collected
from ecs_pong.sim.game import Game
from ecs_pong.sim.obstacles import Obstacle
from ecs_pong.sim.physics.slide import meeting_time, move_and_slide
from ecs_pong.sim.units import Vector, clamp


def limits(
    half_width: float,
    half_height: float,
    control: PaddleControl,
    home: Home,
    width: float,
    height: float,
) -> tuple[float, float, float, float]:
    """The least x, greatest x, least y and greatest y of a paddle's centre, on such a court."""
    left, right = half_width, width - half_width
    bottom, top = half_height, height - half_height
    area, reach = control.area, control.reach
    if area is not None:
        left, right = max(left, area.left + half_width), min(right, area.right - half_width)
        bottom, top = max(bottom, area.bottom + half_height), min(top, area.top - half_height)
    if reach is not None:
        left, right = max(left, home.x - reach), min(right, home.x + reach)
        bottom, top = max(bottom, home.y - reach), min(top, home.y + reach)
    if left > right:  # It is bigger than its area.
        left = right = (left + right) / 2
    if bottom > top:
        bottom = top = (bottom + top) / 2
    return left, right, bottom, top


def _own_span(paddle: Obstacle, axis: str) -> Vector:
    return (paddle.left, paddle.right) if axis == "x" else (paddle.bottom, paddle.top)


class Paddles:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._width, self._height = game.mode.court.width, game.mode.court.height
        self._paddles = game.query(PaddleControl, Velocity, Home)
        self._tracks = game.query(Track)

    def stop_at_obstacles(self) -> None:
        """Cut each paddle's move short where it would break a limit or enter a solid."""
        obstacles = self._game.obstacles
        for entity, (control, velocity, home) in self._paddles.items():
            paddle = obstacles.by_entity.get(entity)
            if paddle is None or entity in self._tracks:
                continue
            position, wanted_x, wanted_y = paddle.position, paddle.x, paddle.y
            half_width, half_height = paddle.extent_x, paddle.extent_y
            if paddle.shape.is_hollow:  # Its outline is what must keep within the limits.
                half_width, half_height = paddle.shape.extent_at(paddle.axis[0], paddle.axis[1])
            left, right, bottom, top = limits(
                half_width, half_height, control, home, self._width, self._height
            )
            if not (left <= wanted_x <= right and bottom <= wanted_y <= top):
                position.from_x = clamp(position.from_x, left, right)
                position.from_y = clamp(position.from_y, bottom, top)
                position.x, position.y = clamp(wanted_x, left, right), clamp(wanted_y, bottom, top)
                obstacles.follow(paddle)
            solids = []
            for other in obstacles.near_body(paddle):
                if other is not paddle and other.role == "solid" and self._blocks(other, paddle):
                    solids.append(other)
            if solids:
                solids.sort(key=lambda solid: solid.entity)
                span = (left, right) if control.axis == "x" else (bottom, top)
                if paddle.collider.stretch > 1 or entity in self._game.query(Form):
                    span = _own_span(paddle, control.axis)  # It will shrink, so it jumps no wall.
                axis = "both" if control.jump else control.axis
                x, y = move_and_slide(paddle, solids, axis, span)
                position.x, position.y = clamp(x, left, right), clamp(y, bottom, top)
                obstacles.follow(paddle)
            if control.standing != (position.y > wanted_y):
                control.standing = not control.standing
            if position.x != wanted_x:
                velocity.x = 0.0
            if position.y != wanted_y:
                velocity.y = 0.0

    def _blocks(self, solid: Obstacle, paddle: Obstacle) -> bool:
        """Paddles pass through one that meets no balls. Everything overlaps a hollow one."""
        is_ghost = paddle.collider.meets == () and solid.entity in self._paddles
        return solid.is_hard() and not (is_ghost or paddle.shape.is_hollow)

    def catch(self, pickups: dict[Entity, tuple[Pickup]]) -> None:
        """Give each pick-up that is meant for paddles to the one that touches it first, if any."""
        obstacles = self._game.obstacles
        for entity, (rule,) in pickups.items():
            pickup = obstacles.by_entity.get(entity)
            if pickup is None or rule.by != "paddle":
                continue
            catches = []
            for other in obstacles.near_body(pickup):
                time = meeting_time(pickup, other) if other.entity in self._paddles else None
                if time is not None:
                    catches.append((time, other.entity))
            if catches:
                self._game.events.append(Collected(entity, pickup.x, pickup.y, min(catches)[1]))
