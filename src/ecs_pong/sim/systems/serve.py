from ecs_pong.sim import dice
from ecs_pong.sim.components import Ball, Countdown, Flight, Home, Position, Serve, Velocity
from ecs_pong.sim.events import Served
from ecs_pong.sim.game import Game
from ecs_pong.sim.launch import random_place, random_velocity
from ecs_pong.sim.system import System
from ecs_pong.sim.units import ticks
from ecs_pong.sim.world import Entity


class ServeSystem(System):
    """When no ball is in play, lines one up, counts down and serves it."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.balls = game.query(Ball, Position, Velocity)
        self.flying = game.query(Flight)
        self.waiting = game.query(Countdown)
        self.servable = game.query(Serve, Home, Position)

    def start(self) -> None:
        if not self.flying:
            self._line_up_all()

    def process(self) -> None:
        if len(self.flying) == len(self.balls):
            return
        if not self.flying and not self.waiting:
            self._line_up_all()
        due = [
            ball
            for ball, (_, _, velocity) in self.balls.items()
            if ball not in self.flying and self._is_off(ball, velocity)
        ]
        if due:
            with self.game.in_bulk():
                for ball in due:
                    self._serve(ball)

    def _is_off(self, ball: Entity, velocity: Velocity) -> bool:
        """Count a parked ball down, and say whether it is now on its way."""
        if velocity.x or velocity.y:  # A plug-in or a bot has set it moving.
            return True
        if ball not in self.waiting:
            return False
        (countdown,) = self.waiting[ball]
        countdown.ticks_left -= 1
        if countdown.ticks_left <= 0:
            velocity.x, velocity.y = countdown.velocity_x, countdown.velocity_y
        return countdown.ticks_left <= 0

    def _serve(self, ball: Entity) -> None:
        _, position, _ = self.balls[ball]
        self.game.remove(ball, Countdown)
        self.game.add(ball, self.game.new_flight())
        self.game.events.append(Served(ball, position.x, position.y))

    def _line_up_all(self) -> None:
        for ball, (serve, home, position) in self.servable.items():
            self._line_up(ball, serve, home, position)

    def _line_up(self, ball: Entity, serve: Serve, home: Home, position: Position) -> None:
        game = self.game
        x, y = random_place(game, serve, home.x, home.y)
        velocity = random_velocity(game, serve)
        if side := self._receiver(serve):
            end_x, end_y = game.mode.ends[side]
            forward, sideways = velocity[0], velocity[1] * dice.sign(game.progress)
            velocity = forward * end_x - sideways * end_y, forward * end_y + sideways * end_x
            x, y = x + serve.lead * end_x, y + serve.lead * end_y
        position.jump_to(x, y)
        game.add(ball, Countdown(ticks(serve.delay), *velocity))

    def _receiver(self, serve: Serve) -> str | None:
        game = self.game
        sides = [side for side in game.standing() if side in game.mode.ends]
        if serve.toward == "none" or not sides:
            return None
        if serve.toward == "loser" and game.progress.loser in sides:
            return game.progress.loser
        return dice.choice(game.progress, sides)
