from ecs_pong.ecs.system import System
from ecs_pong.ecs.world import Entity
from ecs_pong.sim.components import (
    Ball,
    Flight,
    Held,
    Overspeed,
    Owner,
    PaddleControl,
    Position,
    Recovery,
    Smash,
    Swing,
    Velocity,
)
from ecs_pong.sim.events import PaddleHit, Smashed, Whiffed
from ecs_pong.sim.game import Game
from ecs_pong.sim.paddles.reach import just_hit
from ecs_pong.sim.rules.launch import rotation_of
from ecs_pong.sim.units import MAX_SPEED, Vector, direction, length, rotated, ticks, unit, unrotated


class SmashSystem(System[Game]):
    """Ends each swing in a smash or a miss, and slows a smashed ball at its next hit."""

    needs = Smash

    def start(self) -> None:
        self.swings = self.game.query(Swing)
        self.smashers = self.game.query(Smash, PaddleControl, Position, Owner)
        self.balls = self.game.query(Ball, Flight, Position, Velocity)
        self.smashed = self.game.query(Overspeed)

    def process(self) -> None:
        game = self.game
        if self.smashed:
            for event in game.events:
                if isinstance(event, PaddleHit) and event.ball in self.smashed:
                    self._slow_down(event.ball, event.rally)
        if not self.swings:
            return
        for paddle in list(self.swings):
            if paddle not in self.smashers:  # It has become something else.
                game.remove(paddle, Swing)
                continue
            ball = just_hit(game, paddle, ticks(self.smashers[paddle][0].late))
            if ball and paddle in self.swings:
                self._smash(paddle, ball)
        for paddle, (swing,) in list(self.swings.items()):
            smash, _, position, _ = self.smashers[paddle]
            if paddle in self.swings and game.progress.tick - swing.since >= ticks(smash.early):
                for each in self._end_swings(paddle):
                    game.add(each, Recovery(game.progress.tick + ticks(smash.recovery), 1.0))
                game.events.append(Whiffed(paddle, position.x, position.y))

    def _slow_down(self, ball: Entity, rally: int) -> None:
        """Its `Overspeed` is kept for one hit more, in case that is smashed too."""
        (overspeed,), velocity = self.smashed[ball], self.balls[ball][3]
        speed = length(velocity.x, velocity.y)
        if rally > overspeed.hit + 1:
            self.game.remove(ball, Overspeed)
        elif speed > overspeed.before:
            velocity.x *= overspeed.before / speed
            velocity.y *= overspeed.before / speed

    def _smash(self, paddle: Entity, ball: Entity) -> None:
        game, (smash, _, place, owner) = self.game, self.smashers[paddle]
        limits, flight, position, velocity = self.balls[ball]
        before, last = length(velocity.x, velocity.y), game.get(ball, Overspeed)
        speed = max(before * smash.factor, last.speed * smash.again if last else 0.0)
        speed = min(speed, max(before, limits.max_speed * smash.factor), float(MAX_SPEED))
        x, y = self._aimed(unit(velocity.x, velocity.y), smash, owner.side)
        velocity.x, velocity.y = x * speed, y * speed
        game.add(ball, Overspeed(before, speed, flight.hits))
        if freeze := ticks(smash.freeze):
            turn = rotation_of(game, paddle)
            at = unrotated((position.x - place.x, position.y - place.y), turn)
            thrown = unrotated((velocity.x, velocity.y), turn)
            until = game.progress.tick + freeze + 1
            game.add(ball, Held(paddle, at[0], at[1], thrown[0], thrown[1], until, is_frozen=True))
            velocity.x = velocity.y = 0.0
        self._end_swings(paddle)
        event = Smashed(paddle, position.x, position.y, ball, x, y, owner.side, speed, bool(last))
        game.events.append(event)

    def _aimed(self, way: Vector, smash: Smash, side: str) -> Vector:
        end = self.game.mode.ends.get(side)
        if smash.steepest is None or end is None:
            return way
        ahead, (cosine, sine) = (-end[0], -end[1]), direction(smash.steepest)
        forward, sideways = unrotated(way, ahead)
        if forward >= cosine:
            return way
        return rotated((cosine, sine if sideways >= 0 else -sine), ahead)

    def _end_swings(self, paddle: Entity) -> list[Entity]:
        """A seat's paddles swing as one, so a hit or a miss is that of them all."""
        seat = self.smashers[paddle][1].seat
        own = [it for it, row in self.smashers.items() if row[1].seat == seat]
        for each in own:
            self.game.remove(each, Swing)
        return own
