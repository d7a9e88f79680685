"""Lesson 2: bounces, a score, and a ball that speeds up."""

from dataclasses import dataclass

import arcade
import esper

WIDTH, HEIGHT = 800, 600
BALL_SPEED = 300  # Speeds are in pixels a second.


# A component is data, and has no behaviour.


@dataclass
class Position:
    x: float
    y: float


@dataclass
class Velocity:
    x: float = 0
    y: float = 0


@dataclass
class PaddleControl:
    speed: float = 500


@dataclass
class Rectangle:
    width: float
    height: float


@dataclass
class Collider:
    width: float
    height: float


@dataclass
class Ball:
    hit: int | None = None  # The entity that it bounced off in this frame, if any.


@dataclass
class Score:
    points: int = 0


# A system is behaviour. It runs over every entity that has the components that it asks for.


class InputSystem(esper.Processor):
    def __init__(self, keys: set[int]) -> None:
        self.keys = keys

    def process(self, dt: float) -> None:
        direction = (arcade.key.RIGHT in self.keys) - (arcade.key.LEFT in self.keys)
        for _, (control, velocity) in esper.get_components(PaddleControl, Velocity):
            velocity.x = direction * control.speed


class MovementSystem(esper.Processor):
    def process(self, dt: float) -> None:
        for _, (position, velocity) in esper.get_components(Position, Velocity):
            position.x += velocity.x * dt
            position.y += velocity.y * dt


class CollisionSystem(esper.Processor):
    def process(self, dt: float) -> None:
        for _, (position, collider) in esper.get_components(Position, Collider):
            position.x = min(max(position.x, collider.width / 2), WIDTH - collider.width / 2)
        for _, (ball, position, velocity) in esper.get_components(Ball, Position, Velocity):
            if not 7 < position.x < WIDTH - 7:
                velocity.x = abs(velocity.x) if position.x < WIDTH / 2 else -abs(velocity.x)
            position.x = min(max(position.x, 7), WIDTH - 7)
            ball.hit = None
            for solid, (centre, collider) in esper.get_components(Position, Collider):
                across, up = position.x - centre.x, position.y - centre.y
                touches = abs(across) <= collider.width / 2 and abs(up) < collider.height / 2
                # Only a ball on its way out is turned, or one bounce could count twice.
                if touches and (position.y - HEIGHT / 2) * velocity.y > 0:
                    velocity.y, ball.hit = -velocity.y, solid


class ScoringSystem(esper.Processor):
    """A point for each return. A miss starts the count again."""

    def process(self, dt: float) -> None:
        for entity, (ball, position) in esper.get_components(Ball, Position):
            is_out = not 0 < position.y < HEIGHT
            for paddle, score in esper.get_component(Score):
                score.points = 0 if is_out else score.points + (ball.hit == paddle)
            if is_out:
                esper.delete_entity(entity)
                create_ball()


class DifficultySystem(esper.Processor):
    def process(self, dt: float) -> None:
        for _, (ball, velocity) in esper.get_components(Ball, Velocity):
            if ball.hit and abs(velocity.y) < 3 * BALL_SPEED:
                velocity.x *= 1.05
                velocity.y *= 1.05


class RenderSystem(esper.Processor):
    """It is not added to esper, since Arcade says when to draw."""

    def __init__(self) -> None:
        self.label = arcade.Text("", 0, 0, font_size=32)

    def process(self) -> None:
        for _, (position, size) in esper.get_components(Position, Rectangle):
            area = arcade.XYWH(position.x, position.y, size.width, size.height)
            arcade.draw_rect_filled(area, arcade.color.WHITE)
        for _, (position, score) in esper.get_components(Position, Score):
            self.label.text = str(score.points)
            self.label.position = 40, (position.y + HEIGHT) / 3
            self.label.draw()


# An entity is only a number, with some components.


def create_paddle(y: float, *more: object) -> None:
    body = Rectangle(100, 14), Collider(114, 28)  # Grown by the ball, which counts as a point.
    esper.create_entity(Position(WIDTH / 2, y), Velocity(), Score(), *body, *more)


def create_wall(y: float) -> None:
    esper.create_entity(Position(WIDTH / 2, y), Rectangle(WIDTH, 14), Collider(WIDTH, 28))


def create_ball() -> None:
    velocity = Velocity(0.6 * BALL_SPEED, 0.8 * BALL_SPEED)
    esper.create_entity(Position(WIDTH / 2, HEIGHT / 2), velocity, Ball(), Rectangle(14, 14))


def set_up(keys: set[int]) -> None:
    create_paddle(30, PaddleControl())
    create_wall(HEIGHT - 30)
    create_ball()
    esper.add_processor(InputSystem(keys))
    esper.add_processor(MovementSystem())
    esper.add_processor(CollisionSystem())
    esper.add_processor(ScoringSystem())
    esper.add_processor(DifficultySystem())


class Pong(arcade.Window):
    def __init__(self) -> None:
        super().__init__(WIDTH, HEIGHT, "Pong")
        self.keys: set[int] = set()
        self.render = RenderSystem()
        set_up(self.keys)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self.keys.add(symbol)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.keys.discard(symbol)

    def on_update(self, delta_time: float) -> None:
        esper.process(min(delta_time, 1 / 40))  # In a longer step the ball could jump a paddle.

    def on_draw(self) -> None:
        self.clear()
        self.render.process()


if __name__ == "__main__":
    Pong().run()
