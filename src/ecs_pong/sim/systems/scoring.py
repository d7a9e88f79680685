from ecs_pong.ecs.system import System
from ecs_pong.sim.components import Goal, Lives, Penalty, Points, Score
from ecs_pong.sim.events import LifeLost, Scored
from ecs_pong.sim.game import Game
from ecs_pong.sim.rules.triggers import Firing, Triggers, sides_for


class ScoringSystem(System[Game]):
    """Gives points and takes lives, whenever a rule for that fires."""

    needs = Points, Penalty

    def start(self) -> None:
        self.triggers = Triggers(self.game, Points, Penalty)

    def process(self) -> None:
        # A firing is one `Points` or `Penalty` rule whose trigger, such as a touch, has happened.
        for firing in self.triggers.fired():
            if isinstance(firing.rule, Points):
                self._give_points(firing)
            else:
                self._take_lives(firing)
            if firing.rule.on == "goal":
                self._note_loser(firing)

    def _give_points(self, firing: Firing) -> None:
        sides, amount = self._sides(firing), firing.rule.amount
        for side, (holder, score) in self.game.by_side(Score).items():
            if side in sides:
                score.points += amount
                self.game.events.append(Scored(holder, firing.x, firing.y, side, amount))

    def _take_lives(self, firing: Firing) -> None:
        sides, events = self._sides(firing), self.game.events
        for side, (holder, lives) in self.game.by_side(Lives).items():
            if side in sides and (lost := min(firing.rule.amount, lives.count)):
                lives.count -= lost
                events.append(LifeLost(holder, firing.x, firing.y, side, lost, lives.count))

    def _sides(self, firing: Firing) -> list[str | None]:
        """The sides that get the points, or lose the lives. An own goal earns none."""
        game, to = self.game, firing.rule.to
        sides = sides_for(game, firing, to)
        is_goal = game.get(firing.entity, Goal) is not None
        is_own_goal = is_goal and to == "toucher" and sides == [game.owner(firing.entity)]
        return [] if is_own_goal else sides

    def _note_loser(self, firing: Firing) -> None:
        """For the next serve. If a goal has no owner, the side that it costs has lost the rally."""
        costly = "opponents" if isinstance(firing.rule, Points) else "owner"
        if self.game.progress.loser is None and firing.rule.to == costly:
            self.game.progress.loser = self.game.owner(firing.entity)
