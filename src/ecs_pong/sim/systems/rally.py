from ecs_pong.sim.collision.ball_sweep import SAME_HIT
from ecs_pong.sim.components import Flight, Owner, PaddleControl, Shot
from ecs_pong.sim.events import Bounced, Missed, PaddleHit
from ecs_pong.sim.game import Game
from ecs_pong.sim.jams import is_jammed, squeeze_out
from ecs_pong.sim.system import System


class RallySystem(System):
    """Counts paddle hits, and remembers who touched each ball last and who missed one."""

    reacts = True

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.paddles = game.query(PaddleControl, Owner)
        self.shots = game.query(Shot)
        self.flights = game.query(Flight)

    def process(self) -> None:
        events = self.game.events
        for event in events:
            if isinstance(event, Missed):
                self.game.progress.loser = self.game.owner(event.entity)
            if not (isinstance(event, Bounced) and event.entity in self.paddles):
                continue
            if event.ball in self.shots:
                continue
            (flight,), now = self.flights[event.ball], self.game.progress.tick
            is_new = now - flight.touched_at > SAME_HIT
            if not is_new and flight.paddle != event.entity:
                is_new = not is_jammed(self.game, event, flight.paddle)
                if not is_new:
                    squeeze_out(self.game, event)
            flight.paddle, flight.touched_at = event.entity, now
            if is_new:
                side = self.paddles[event.entity][1].side
                flight.hits += 1
                flight.toucher, flight.progress_at = side, now
                contact = event.x, event.y, event.ball, event.normal_x, event.normal_y
                events.append(PaddleHit(event.entity, *contact, side, flight.hits))
