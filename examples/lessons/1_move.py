"""Lesson 1: a paddle and a ball. Left and Right move the paddle."""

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


class RenderSystem(esper.Processor):
    """It is not added to esper, since Arcade says when to draw."""

    def process(self) -> None:
        for _, (position, size) in esper.get_components(Position, Rectangle):
            area = arcade.XYWH(position.x, position.y, size.width, size.height)
            arcade.draw_rect_filled(area, arcade.color.WHITE)


# An entity is only a number, with some components.


def create_paddle(y: float, *more: object) -> None:
    esper.create_entity(Position(WIDTH / 2, y), Velocity(), Rectangle(100, 14), *more)


def create_ball() -> None:
    velocity = Velocity(0.6 * BALL_SPEED, 0.8 * BALL_SPEED)
    esper.create_entity(Position(WIDTH / 2, HEIGHT / 2), velocity, Rectangle(14, 14))


def set_up(keys: set[int]) -> None:
    create_paddle(30, PaddleControl())
    create_ball()
    esper.add_processor(InputSystem(keys))
    esper.add_processor(MovementSystem())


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
        esper.process(delta_time)

    def on_draw(self) -> None:
        self.clear()
        self.render.process()


if __name__ == "__main__":
    Pong().run()
