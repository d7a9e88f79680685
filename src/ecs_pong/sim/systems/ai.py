from ecs_pong.ecs.system import System
from ecs_pong.sim.ai import BUILT_IN, STRATEGIES
from ecs_pong.sim.ai.buttons import with_buttons
from ecs_pong.sim.ai.forecast import Forecaster
from ecs_pong.sim.ai.moves import slowed, with_moves
from ecs_pong.sim.ai.player import Player
from ecs_pong.sim.components import AIControl, Collider, Home, PaddleControl
from ecs_pong.sim.game import Game


class AISystem(System[Game]):
    """Plays the computer's seats, with the same commands that a person sends."""

    needs = AIControl

    def start(self) -> None:
        self.levels, self.strategies = self.game.mode.ai_levels, STRATEGIES
        self.forecaster = Forecaster(self.game)
        self.changed: set[int] | None = None  # Watched only once there is a computer to play.
        self.players: list[Player] = []

    def process(self) -> None:
        game = self.game
        if self.changed is None:
            self.changed = game.changes.watch(game.entities())
        if self.changed:
            self.changed.clear()
            seated = game.query(AIControl, PaddleControl, Collider, Home)
            kept = {player.paddle: player for player in self.players}
            self.players = [kept.get(it) or Player(game, it, self.forecaster) for it in seated]
            for player in self.players:
                player.refresh()
        for player in self.players:
            player.level = level = self.levels[player.memory.level]
            strategy = level.strategy
            command = self.strategies[strategy](player)
            if player.has_buttons and strategy in BUILT_IN:
                command = with_buttons(player, command)
            if (player.has_moves or player.grips) and strategy in BUILT_IN:
                command = with_moves(player, command)
            if level.slow_way:
                command = slowed(command, level.slow_way)
            game.commands.setdefault(player.control.seat, command)
