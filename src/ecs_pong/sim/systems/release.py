from ecs_pong.ecs.system import System
from ecs_pong.sim.components import Flight, Held, PaddleControl, Position, Velocity
from ecs_pong.sim.events import Released
from ecs_pong.sim.game import Game
from ecs_pong.sim.rules.launch import let_go


class ReleaseSystem(System[Game]):
    """Throws a caught ball on the action button, or when its time is up. It also ends a freeze."""

    needs = Held

    def start(self) -> None:
        self.caught = self.game.query(Held, Flight, Position, Velocity)

    def process(self) -> None:
        game, now = self.game, self.game.progress.tick
        for ball in list(self.caught):
            held, flight, position, _ = self.caught[ball]
            flight.progress_at = flight.touched_at = now  # So it is not nudged, and is one hit.
            control = game.get(held.by, PaddleControl)
            is_thrown = bool(control and control.action_ticks) and not held.is_frozen
            if now >= held.until or held.by not in game or is_thrown:
                let_go(game, ball, held.velocity_x, held.velocity_y)
                if not held.is_frozen:
                    game.events.append(Released(ball, position.x, position.y))
