from ecs_pong.sim.ai import BUILT_IN, STRATEGIES
from ecs_pong.sim.ai.buttons import with_buttons
from ecs_pong.sim.ai.moves import slowed, with_moves
from ecs_pong.sim.ai.player import Player
from ecs_pong.sim.components import AIControl, Collider, Home, PaddleControl
from ecs_pong.sim.forecast import Forecaster
from ecs_pong.sim.game import Game
from ecs_pong.sim.system import System


class AISystem(System):
    """Plays the computer's seats, with the same commands that a person sends."""

    needs = AIControl

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.levels, self.strategies = game.mode.ai_levels, STRATEGIES
        self.forecaster = Forecaster(game)
        self.changed: set[int] | None = None  # Watched only once there is a computer to play.
        self.players: list[Player] = []

    def process(self) -> None:
        game = self.game
        if self.changed is None:
            self.changed = game.changes.watch(game.entities())
        if self.changed:
            self.changed.clear()
            seated = game.query(AIControl, PaddleControl, Collider, Home)
            self.players = [Player(game, paddle, self.forecaster) for paddle in seated]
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
