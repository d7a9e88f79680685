from collections.abc import Iterator

from ecs_pong.sim.components import (
    Flight,
    Goal,
    Lives,
    PaddleControl,
    Penalty,
    Points,
    Score,
)
from ecs_pong.sim.events import (
    Bounced,
    Broken,
    Collected,
    Event,
    LifeLost,
    Missed,
    PaddleHit,
    Scored,
    Teleported,
)
from ecs_pong.sim.system import System
from ecs_pong.sim.world import Entity


class ScoringSystem(System):
    """Gives points and takes lives for what was touched or broken."""

    needs = Points, Penalty
    reacts = True

    def process(self) -> None:
        game = self.game
        if not game.events:
            return
        for trigger, event, cause in list(self._triggers()):
            points, penalty = game.get(event.entity, Points), game.get(event.entity, Penalty)
            if points and points.on == trigger:
                self._give(points.amount, self._sides(points.to, event, cause), event)
            if penalty and penalty.on == trigger:
                self._take(penalty.amount, self._sides(penalty.to, event, cause), event)

    def _triggers(self) -> Iterator[tuple[str, Event, Entity]]:
        """Each thing that happened: its kind, its event, and the ball or paddle behind it."""
        balls_left, paddles = len(self.game.query(Flight)), self.game.query(PaddleControl)
        for event in self.game.events:
            if isinstance(event, Bounced | Teleported) and event.entity not in paddles:
                yield "touch", event, event.ball
            elif isinstance(event, PaddleHit):
                yield "touch", event, event.entity
            elif isinstance(event, Broken):
                if isinstance(event, Collected):
                    yield "touch", event, event.by
                yield "break", event, event.by
            elif isinstance(event, Missed):
                yield "touch", event, event.ball
                balls_left -= 1
                if not balls_left:
                    yield "last_ball", event, event.ball

    def _sides(self, recipient: str, event: Event, cause: Entity) -> list[str | None]:
        game = self.game
        owner, toucher = game.owner(event.entity), game.toucher(cause)
        if recipient == "owner":
            return [owner]
        if recipient == "toucher":
            own_goal = toucher == owner and game.get(event.entity, Goal) is not None
            return [] if own_goal else [toucher]
        return [side for side in game.standing() if side != (owner or toucher)]

    def _give(self, amount: int, sides: list[str | None], event: Event) -> None:
        for side, (holder, score) in self.game.by_side(Score).items():
            if side in sides:
                score.points += amount
                self.game.events.append(Scored(holder, event.x, event.y, side, amount))

    def _take(self, amount: int, sides: list[str | None], event: Event) -> None:
        for side, (holder, lives) in self.game.by_side(Lives).items():
            if side in sides and (lost := min(amount, lives.count)):
                lives.count -= lost
                self.game.events.append(LifeLost(holder, event.x, event.y, side, lost, lives.count))
