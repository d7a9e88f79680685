from ecs_pong.ecs.system import System
from ecs_pong.ecs.world import Entity
from ecs_pong.sim import rng
from ecs_pong.sim.collision.carrying import put_ball
from ecs_pong.sim.components import (
    Ball,
    Collider,
    Countdown,
    Flight,
    Held,
    Home,
    PaddleControl,
    Position,
    Serve,
    Velocity,
)
from ecs_pong.sim.events import Served
from ecs_pong.sim.game import Game
from ecs_pong.sim.rules.launch import let_go, random_place, random_velocity
from ecs_pong.sim.units import rotated, ticks


class ServeSystem(System[Game]):
    """When no ball is in play, lines one up, counts down and serves it."""

    def start(self) -> None:
        self.balls = self.game.query(Ball, Position, Velocity)
        self.flying = self.game.query(Flight)
        self.waiting = self.game.query(Countdown)
        self.servable = self.game.query(Serve, Home, Position, Ball)
        self._line_up_all()

    def process(self) -> None:
        if len(self.flying) == len(self.balls):
            return
        if not self.waiting:
            self._line_up_all()
        due = []
        for ball, (_, _, velocity) in self.balls.items():
            # A parked ball has a velocity only if a plug-in or a bot has set it moving.
            if ball not in self.flying and (velocity.x or velocity.y or self._count_down(ball)):
                due.append(ball)
        if due:
            with self.game.in_bulk():
                for ball in due:
                    self._serve(ball)

    def _count_down(self, ball: Entity) -> bool:
        """Whether that sends it on its way."""
        if ball not in self.waiting:
            return False
        (countdown,) = self.waiting[ball]
        countdown.ticks_left -= 1
        server = self.game.get(countdown.server, PaddleControl) if countdown.server else None
        if countdown.ticks_left > 0 and not (server and server.action_ticks == 1):
            return False
        let_go(self.game, ball, countdown.velocity_x, countdown.velocity_y)
        return True

    def _serve(self, ball: Entity) -> None:
        game, (_, position, _) = self.game, self.balls[ball]
        server = self.waiting[ball][0].server if ball in self.waiting else 0
        game.remove(ball, Countdown)
        game.remove(ball, Held)
        game.add(ball, game.new_flight(toucher=game.owner(server)))
        game.events.append(Served(ball, position.x, position.y))

    def _line_up_all(self) -> None:
        if self.game.balls_in_play():
            return
        self._take_turns()
        for ball, (serve, home, position, _) in list(self.servable.items()):
            if ball not in self.flying:  # A shot may be.
                self._line_up(ball, serve, home, position)

    def _line_up(self, ball: Entity, serve: Serve, home: Home, position: Position) -> None:
        game = self.game
        x, y = random_place(game, serve, home.x, home.y)
        forward, sideways = velocity = random_velocity(game, serve)
        receiver = self._receiver(serve)
        if receiver:
            end = game.mode.ends[receiver]
            velocity = rotated((forward, sideways * rng.sign(game.progress)), end)
            x, y = x + serve.lead * end[0], y + serve.lead * end[1]
        position.jump_to(x, y)
        server = self._hand_to_server(ball, position, receiver) if serve.held else 0
        game.add(ball, Countdown(ticks(serve.delay), velocity[0], velocity[1], server))

    def _hand_to_server(self, ball: Entity, position: Position, receiver: str | None) -> Entity:
        """Put it just in front of the paddle of the side before the receiver, if there is one."""
        game, sides = self.game, self._sides()
        if not sides:
            return 0
        side = sides[sides.index(receiver) - 1] if receiver else sides[0]
        name = next(seat.paddle for seat in game.mode.seats.values() if seat.side == side)
        paddle, colliders = game.find(name) or 0, game.query(Position, Collider)
        if paddle not in colliders or ball not in colliders:
            return 0
        (place, collider), (end_x, end_y) = colliders[paddle], game.mode.ends[side]
        (half_width, half_height), gap = collider.shape().extent(), colliders[ball][1].radius + 1
        x, y = -end_x * (half_width + gap), -end_y * (half_height + gap)
        position.jump_to(place.x, place.y)
        put_ball(game, ball, paddle, place.x + x, place.y + y)
        game.add(ball, Held(paddle, x, y))
        return paddle

    def _take_turns(self) -> None:
        """The serve changes ends every so many points, and at deuce on every point."""
        game, progress, rules = self.game, self.game.progress, self.game.mode.rules
        serves = [serve for serve, _, _, _ in self.servable.values() if serve.toward == "alternate"]
        if not serves:
            return
        if progress.opening_turn < 0:
            progress.opening_turn = int(rng.fraction(progress) * len(game.mode.sides))
        fewest = min(game.points().values(), default=0)
        is_deuce = rules.first_to and rules.win_by > 1 and fewest >= rules.first_to - 1
        if progress.serves == 0:
            progress.turn = progress.opening_turn
        elif is_deuce or progress.serves % serves[0].every == 0:
            progress.turn += 1
        progress.serves += 1

    def _receiver(self, serve: Serve) -> str | None:
        progress, sides = self.game.progress, self._sides()
        if serve.toward == "none" or not sides:
            return None
        if serve.toward == "alternate":
            return sides[progress.turn % len(sides)]
        if serve.toward == "loser" and progress.loser in sides:
            return progress.loser
        return rng.choice(progress, sides)

    def _sides(self) -> list[str]:
        return [side for side in self.game.standing() if side in self.game.mode.ends]
