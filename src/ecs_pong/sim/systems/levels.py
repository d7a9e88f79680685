from ecs_pong.ecs.system import System
from ecs_pong.sim.components import Health, InLevel
from ecs_pong.sim.events import LevelStarted
from ecs_pong.sim.game import MATCH, Game
from ecs_pong.sim.rules.launch import retire_all


class LevelSystem(System[Game]):
    """Lays the next level when the last target has gone. After the last comes the first."""

    needs = Health
    reacts = True

    def start(self) -> None:
        game, levels = self.game, self.game.mode.levels
        if levels:
            for name, blueprint in levels[(game.progress.level - 1) % len(levels)].items():
                if not game.full:
                    game.build(name, blueprint, InLevel())

    def process(self) -> None:
        game, mode = self.game, self.game.mode
        if not (game.events and (mode.levels or mode.rules.levels_cleared)):
            return
        if any(health.clears for (health,) in game.query(Health).values()):
            return
        if game.progress.level >= len(mode.levels):
            game.progress.cleared = True
            if mode.rules.levels_cleared:
                return
        for entity in list(game.query(InLevel)):
            game.delete(entity)
        retire_all(game)
        game.progress.level += 1
        self.start()
        middle = mode.court.width / 2, mode.court.height / 2
        game.events.append(LevelStarted(MATCH, *middle, game.progress.level))
