from typing import Final

from ecs_pong.ecs.system import System
from ecs_pong.ecs.world import Entity
from ecs_pong.sim.command import REST
from ecs_pong.sim.components import (
    Dash,
    Held,
    Lunge,
    PaddleControl,
    Position,
    Recovery,
    Smash,
    Swing,
    Velocity,
)
from ecs_pong.sim.events import Dashed
from ecs_pong.sim.game import Game
from ecs_pong.sim.paddles.reach import has_ball_in_reach, just_hit
from ecs_pong.sim.units import TICK, Vector, length, ticks, unit

_MOVING: Final = 0.2  # Of a full push. Even the first tick of a key press goes this far.


class MovesSystem(System[Game]):
    """Starts a swing or a dash on each press, and overrides the steering while a move lasts."""

    needs = Smash, Dash

    def start(self) -> None:
        self.paddles = self.game.query(PaddleControl, Position, Velocity)
        self.smashers, self.dashers = self.game.query(Smash), self.game.query(Dash)
        self.swings, self.lunges = self.game.query(Swing), self.game.query(Lunge)
        self.recoveries, self.held = self.game.query(Recovery), self.game.query(Held)

    def process(self) -> None:
        game, now = self.game, self.game.progress.tick
        for paddle in [it for it, (recovery,) in self.recoveries.items() if now > recovery.until]:
            game.remove(paddle, Recovery)
        pressing: dict[str, list[Entity]] = {}
        for paddle, (control, _, _) in self.paddles.items():
            if control.action_ticks == 1:
                pressing.setdefault(control.seat, []).append(paddle)
        for seat, paddles in pressing.items():
            if not any(self._is_busy(paddle) for paddle in paddles):
                self._press(seat, paddles)
        if self.lunges or self.recoveries or self.held:
            self._steer()

    def _is_busy(self, paddle: Entity) -> bool:
        """It is in the middle of a move, or else this press is a jump, a serve or a throw."""
        control = self.paddles[paddle][0]
        if paddle in self.swings or paddle in self.lunges or paddle in self.recoveries:
            return True
        holds = any(held.by == paddle for (held,) in self.held.values())
        return holds or (control.jump > 0 and control.standing)

    def _press(self, seat: str, paddles: list[Entity]) -> None:
        """All of a seat's paddles make the same move."""
        game, now = self.game, self.game.progress.tick
        smashers = [paddle for paddle in paddles if paddle in self.smashers]
        dashers = [it for it in paddles if it in self.dashers and any(self._heading(it, seat))]
        if dashers and not any(self._can_smash(paddle) for paddle in smashers):
            for paddle in dashers:
                (dash,), (x, y) = self.dashers[paddle], self._heading(paddle, seat)
                lasts = max(1, ticks(dash.seconds))
                speed = dash.distance / (lasts * TICK)
                game.add(paddle, Lunge(x * speed, y * speed, now + lasts - 1))
                game.add(paddle, Recovery(now + lasts - 1 + ticks(dash.recovery), dash.slowed))
            position = self.paddles[dashers[0]][1]
            way = self._heading(dashers[0], seat)
            game.events.append(Dashed(dashers[0], position.x, position.y, way[0], way[1]))
        else:
            for paddle in smashers:
                game.add(paddle, Swing(now))

    def _can_smash(self, paddle: Entity) -> bool:
        game, (smash,) = self.game, self.smashers[paddle]
        return has_ball_in_reach(game, paddle) or bool(just_hit(game, paddle, ticks(smash.late)))

    def _heading(self, paddle: Entity, seat: str) -> Vector:
        """A unit vector, or (0, 0) if it is not being steered."""
        axis, command = self.paddles[paddle][0].axis, self.game.commands.get(seat, REST)
        x, y = 0.0 if axis == "y" else command.x, 0.0 if axis == "x" else command.y
        return unit(x, y) if length(x, y) > _MOVING else (0.0, 0.0)

    def _steer(self) -> None:
        holders = [held.by for (held,) in self.held.values() if held.is_frozen]
        frozen = {self.paddles[it][0].seat for it in holders if it in self.paddles}
        for paddle, (control, _, velocity) in self.paddles.items():
            x, y = velocity.x, velocity.y
            if control.seat in frozen:
                velocity.x = velocity.y = x = y = 0.0
            elif paddle in self.lunges:
                (lunge,) = self.lunges[paddle]
                x, y = lunge.x, lunge.y
                if self.game.progress.tick >= lunge.until:
                    self.game.remove(paddle, Lunge)
            elif paddle in self.recoveries:
                share = self.recoveries[paddle][0].speed
                x, y = x * share, y * share
            if control.axis != "y":
                velocity.x = x
            if control.axis != "x":
                velocity.y = y
