"""A plug-in: one new component, and the system that gives it meaning.

python -m ecs_pong --plugin examples/wind.py --mode examples/windy.toml
"""

from ecs_pong import TICK, Flight, System, Velocity, component, setting, system


@component
class Wind:
    """Blows this ball sideways, first one way and then the other."""

    strength: float = setting("Units a second, each second.", 200.0)
    turns_every: float = setting("Seconds.", 4.0)


@system(before="Movement")
class WindSystem(System):
    needs = Wind

    def process(self):
        seconds = self.game.progress.tick * TICK
        for wind, _, velocity in self.game.query(Wind, Flight, Velocity).values():
            way = 1 if seconds // max(wind.turns_every, TICK) % 2 == 0 else -1
            velocity.x += way * wind.strength * TICK
