from collections.abc import Iterator

from ecs_pong.sim.components import (
    Flight,
    Goal,
    Lives,
    Owner,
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
from ecs_pong.sim.game import Game
from ecs_pong.sim.systems.system import System
from ecs_pong.sim.world import Entity


class ScoringSystem(System):
    """Gives points and takes lives for what was touched or broken."""

    reacts = True

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.points = game.query(Points)
        self.penalties = game.query(Penalty)
        self.paddles = game.query(PaddleControl)

    def process(self) -> None:
        if not (self.points or self.penalties):
            return
        for trigger, event, cause in list(self._triggers()):
            for points in self.points.get(event.entity, ()):
                if points.on == trigger:
                    self._give(points.amount, self._sides(points.to, event, cause), event)
            for penalty in self.penalties.get(event.entity, ()):
                if penalty.on == trigger:
                    self._take(penalty.amount, self._sides(penalty.to, event, cause), event)

    def _triggers(self) -> Iterator[tuple[str, Event, Entity]]:
        """Each thing that happened: its kind, its event, and the ball or paddle behind it."""
        balls_left = len(self.game.query(Flight))
        for event in self.game.events:
            if isinstance(event, Bounced | Teleported) and event.entity not in self.paddles:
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
        for keeper, (owner, score) in self.game.query(Owner, Score).items():
            if owner.side in sides:
                score.points += amount
                self.game.events.append(Scored(keeper, event.x, event.y, owner.side, amount))

    def _take(self, amount: int, sides: list[str | None], event: Event) -> None:
        for keeper, (owner, lives) in self.game.query(Owner, Lives).items():
            if owner.side in sides and lives.count > 0:
                lost = min(amount, lives.count)
                lives.count -= lost
                self.game.events.append(
                    LifeLost(keeper, event.x, event.y, owner.side, lost, lives.count)
                )
