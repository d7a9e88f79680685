from ecs_pong.sim.components import Goal, Lives, Penalty, Points, Score
from ecs_pong.sim.events import LifeLost, Scored
from ecs_pong.sim.game import Game
from ecs_pong.sim.system import System
from ecs_pong.sim.triggers import Firing, Triggers, sides_for


class ScoringSystem(System):
    """Gives points and takes lives, whenever a rule for that fires."""

    needs = Points, Penalty

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.triggers = Triggers(game, Points, Penalty)

    def process(self) -> None:
        if self.triggers.may_fire():
            for firing in self.triggers.fired():
                if isinstance(firing.rule, Points):
                    self._give(firing.rule.amount, self._sides(firing), firing)
                else:
                    self._take(firing.rule.amount, self._sides(firing), firing)
                if firing.rule.on == "goal":
                    self._blame(firing)

    def _blame(self, firing: Firing) -> None:
        """If a goal is nobody's own, whoever it costs points or a life has missed."""
        costly = "opponents" if isinstance(firing.rule, Points) else "owner"
        if self.game.progress.loser is None and firing.rule.to == costly:
            self.game.progress.loser = self.game.owner(firing.entity)

    def _sides(self, firing: Firing) -> list[str | None]:
        game = self.game
        sides = sides_for(game, firing, firing.rule.to)
        is_goal = game.get(firing.entity, Goal) is not None
        is_own_goal = (
            is_goal and firing.rule.to == "toucher" and sides == [game.owner(firing.entity)]
        )
        return [] if is_own_goal else sides

    def _give(self, amount: int, sides: list[str | None], at: Firing) -> None:
        for side, (holder, score) in self.game.by_side(Score).items():
            if side in sides:
                score.points += amount
                self.game.events.append(Scored(holder, at.x, at.y, side, amount))

    def _take(self, amount: int, sides: list[str | None], at: Firing) -> None:
        for side, (holder, lives) in self.game.by_side(Lives).items():
            if side in sides and (lost := min(amount, lives.count)):
                lives.count -= lost
                self.game.events.append(LifeLost(holder, at.x, at.y, side, lost, lives.count))
