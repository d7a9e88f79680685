from ecs_pong.sim.ai import STRATEGIES
from ecs_pong.sim.ai.player import Player
from ecs_pong.sim.components import AIControl, PaddleControl
from ecs_pong.sim.game import Game
from ecs_pong.sim.systems.system import System


class AISystem(System):
    """Plays the computer's seats, with the same commands that a person sends."""

    needs = AIControl

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.seated = game.query(AIControl, PaddleControl)
        self.players: list[Player] = []
        self.players_at = -1  # The world's revision when they were gathered.

    def process(self) -> None:
        game = self.game
        if self.players_at != game.revision:
            self.players = [Player(game, paddle) for paddle in self.seated]
            self.players_at = game.revision
        levels, commands = game.mode.ai_levels, game.commands
        for player in self.players:
            player.level = level = levels[player.memory.level]
            commands.setdefault(player.control.seat, STRATEGIES[level.strategy](player))
