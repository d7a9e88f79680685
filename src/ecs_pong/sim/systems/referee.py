from ecs_pong.ecs.system import System
from ecs_pong.sim.components import Identity, Lives, Score
from ecs_pong.sim.components.state import Ending
from ecs_pong.sim.events import GameWon, MatchEnded
from ecs_pong.sim.game import MATCH, Game
from ecs_pong.sim.rules.launch import retire_all
from ecs_pong.sim.units import ticks


class RefereeSystem(System[Game]):
    """Ends the match when the mode's rules say so."""

    def start(self) -> None:
        rules = self.game.mode.rules
        self.first_to, self.win_by = rules.first_to, rules.win_by
        self.last_standing, self.levels_cleared = rules.last_standing, rules.levels_cleared
        self.last_tick = ticks(rules.time_limit) if rules.time_limit else None
        self.scores, self.lives = self.game.query(Score), self.game.query(Lives)
        self.sides = len(self.game.mode.sides)

    def process(self) -> None:
        if self.first_to is not None:
            for (score,) in self.scores.values():
                if score.points >= self.first_to and (leader := self._leader(self.win_by)):
                    return self._win_game(leader)
        if self.last_standing and self.sides - self._count_out() < min(2, self.sides):
            standing = self.game.standing()
            if len(standing) < min(2, self.sides):
                return self._end("lives", standing[0] if standing else None)
        if self.levels_cleared and self.game.progress.cleared:
            return self._end("levels", self._leader(1))
        if self.last_tick is not None and self.game.progress.tick >= self.last_tick:
            return self._end("time", self._ahead_at_full_time())
        return None

    def _count_out(self) -> int:
        """No more sides than this are out of lives. It is quicker than finding which."""
        return len([lives for (lives,) in self.lives.values() if lives.count <= 0])

    def _win_game(self, winner: str) -> None:
        game, court = self.game, self.game.mode.court
        scores = game.by_side(Score)
        if winner in scores:
            scores[winner][1].games += 1
        if winner not in scores or scores[winner][1].games >= game.mode.rules.games:
            return self._end("points", winner)
        for entity, (score,) in self.scores.items():  # Each starts again as its file has it.
            first = game.mode.entities.get(game.query(Identity)[entity][0].name, {}).get(Score)
            score.points = first.points if first else 0
        game.progress.serves = 0
        game.progress.opening_turn += 1
        retire_all(game)
        game.events.append(GameWon(MATCH, court.width / 2, court.height / 2, winner))
        return None

    def _leader(self, margin: int) -> str | None:
        """The side that is at least this far ahead of all others."""
        points = dict.fromkeys(self.game.mode.sides, 0) | self.game.points()
        ranked = sorted(points, key=points.__getitem__, reverse=True)
        if len(ranked) > 1 and points[ranked[0]] - points[ranked[1]] < margin:
            return None
        return ranked[0] if ranked else None

    def _ahead_at_full_time(self) -> str | None:
        """Of the sides still in, by games, then points, then lives."""
        game, rules = self.game, self.game.mode.rules
        if len(game.mode.sides) == 1:  # It wins only if all that it had to do was last.
            lasted = rules.last_standing and not (rules.first_to or rules.levels_cleared)
            return game.mode.sides[0] if lasted else None
        points, lives, games = game.points(), game.lives(), game.games()
        ranks = {
            side: (games.get(side, 0), points.get(side, 0), lives.get(side, 0))
            for side in game.standing()
        }
        best = [side for side, rank in ranks.items() if rank == max(ranks.values())]
        return best[0] if len(best) == 1 else None

    def _end(self, ending: Ending, winner: str | None) -> None:
        game, court = self.game, self.game.mode.court
        game.progress.ending, game.progress.winner = ending, winner
        game.events.append(MatchEnded(MATCH, court.width / 2, court.height / 2, winner))
