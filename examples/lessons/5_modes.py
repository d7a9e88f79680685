"""Lesson 5: `--mode solo` and `--mode ai`, both described in modes.toml."""

import argparse
import math
import tomllib
from dataclasses import dataclass
from pathlib import Path

import arcade
import esper

WIDTH, HEIGHT = 800, 600
BALL_SPEED = 300  # Speeds are in pixels a second.

PULSE = [arcade.make_circle_texture(size, arcade.color.AMBER) for size in (14, 16, 18, 16)]
BLAST = [arcade.make_soft_circle_texture(size, arcade.color.ORANGE) for size in range(20, 180, 20)]
BEEP = arcade.load_sound(":resources:sounds/hit1.wav")
MODES = tomllib.loads(Path(__file__).with_name("modes.toml").read_text("utf-8"))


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
    per_miss: int = 0  # For a miss at the far end.
    per_return: int = 0
    points: int = 0


@dataclass
class AIControl:
    share: float = 0.75  # Of the ball's speed.


@dataclass
class Animation:
    frames: list[arcade.Texture]
    repeats: bool = True
    frame: float = 0


# A system is behaviour. It runs over every entity that has the components that it asks for.


class InputSystem(esper.Processor):
    def __init__(self, keys: set[int]) -> None:
        self.keys = keys

    def process(self, dt: float) -> None:
        direction = (arcade.key.RIGHT in self.keys) - (arcade.key.LEFT in self.keys)
        for _, (control, velocity) in esper.get_components(PaddleControl, Velocity):
            velocity.x = direction * control.speed


class AISystem(esper.Processor):
    def process(self, dt: float) -> None:
        for _, (control, position, velocity) in esper.get_components(AIControl, Position, Velocity):
            for _, (_, target, motion) in esper.get_components(Ball, Position, Velocity):
                fastest = control.share * math.hypot(motion.x, motion.y)
                wanted = 10 * (target.x - position.x)  # It eases off as it arrives.
                velocity.x = min(max(wanted, -fastest), fastest)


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
                    if esper.has_component(solid, Score):  # A paddle's ends send it wide.
                        velocity.x = 4 * abs(velocity.y) * across / collider.width


class ScoringSystem(esper.Processor):
    def process(self, dt: float) -> None:
        for entity, (ball, position) in esper.get_components(Ball, Position):
            is_out = not 0 < position.y < HEIGHT
            for paddle, (home, score) in esper.get_components(Position, Score):
                if ball.hit == paddle:
                    score.points += score.per_return
                elif is_out and abs(position.y - home.y) > HEIGHT / 2:
                    score.points += score.per_miss
            if is_out:
                esper.delete_entity(entity)
                esper.create_entity(position, Animation(BLAST, repeats=False))
                create_ball()


class DifficultySystem(esper.Processor):
    def process(self, dt: float) -> None:
        for _, (ball, velocity) in esper.get_components(Ball, Velocity):
            if ball.hit and abs(velocity.y) < 3 * BALL_SPEED:
                velocity.x *= 1.05
                velocity.y *= 1.05


class AnimationSystem(esper.Processor):
    def process(self, dt: float) -> None:
        for entity, animation in esper.get_component(Animation):
            animation.frame += 16 * dt
            if animation.frame >= len(animation.frames) and not animation.repeats:
                esper.delete_entity(entity)


class SoundSystem(esper.Processor):
    def process(self, dt: float) -> None:
        if any(ball.hit for _, ball in esper.get_component(Ball)):
            BEEP.play()


class RenderSystem(esper.Processor):
    """It is not added to esper, since Arcade says when to draw."""

    def __init__(self) -> None:
        self.label = arcade.Text("", 0, 0, font_size=32)

    def process(self) -> None:
        for _, (position, size) in esper.get_components(Position, Rectangle):
            area = arcade.XYWH(position.x, position.y, size.width, size.height)
            arcade.draw_rect_filled(area, arcade.color.WHITE)
        for _, (position, animation) in esper.get_components(Position, Animation):
            texture = animation.frames[int(animation.frame) % len(animation.frames)]
            arcade.draw_texture_rect(texture, arcade.XYWH(position.x, position.y, *texture.size))
        for _, (position, score) in esper.get_components(Position, Score):
            self.label.text = str(score.points)
            self.label.position = 40, (position.y + HEIGHT) / 3
            self.label.draw()


# An entity is only a number, with some components.


KINDS = Position, Velocity, PaddleControl, AIControl, Rectangle, Collider, Score
COMPONENTS = {kind.__name__: kind for kind in KINDS}


def create_ball() -> None:
    velocity = Velocity(0.6 * BALL_SPEED, 0.8 * BALL_SPEED)
    esper.create_entity(Position(WIDTH / 2, HEIGHT / 2), velocity, Ball(), Animation(PULSE))


def set_up(keys: set[int], mode: str) -> None:
    for entity in MODES[mode].values():
        esper.create_entity(*(COMPONENTS[name](**fields) for name, fields in entity.items()))
    create_ball()
    esper.add_processor(InputSystem(keys))
    esper.add_processor(AISystem())
    esper.add_processor(MovementSystem())
    esper.add_processor(CollisionSystem())
    esper.add_processor(ScoringSystem())
    esper.add_processor(DifficultySystem())
    esper.add_processor(AnimationSystem())
    esper.add_processor(SoundSystem())


class Pong(arcade.Window):
    def __init__(self, mode: str = "ai") -> None:
        super().__init__(WIDTH, HEIGHT, "Pong")
        self.keys: set[int] = set()
        self.render = RenderSystem()
        set_up(self.keys, mode)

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
    parser = argparse.ArgumentParser()
    parser.add_argument("--mode", choices=MODES, default="ai")
    Pong(parser.parse_args().mode).run()
