"""What can be seen of a match, as a hash: every moving thing's place, the events and the scores.

A digest changes whenever a component gains a field. This changes only if the play does.
A bounce shows in the places, so its event is left out.
"""

from dataclasses import astuple
from hashlib import blake2b
from random import Random

from ecs_pong import Ball, Bounced, Command, Match, Position, Velocity, load_mode


def trajectory(name, player, seed=1, ticks=4000):
    """`player` is an AI level for every seat, or "random" for seeded random commands."""
    mode, random, commands = load_mode(name), Random(seed), {}
    match = Match(mode, seed, dict.fromkeys(mode.seats, player.replace("random", "human")))
    seen = blake2b(digest_size=8)
    for tick in range(ticks if len(match.query(Ball)) < 100 else ticks // 20):
        if player == "random" and tick % 12 == 0:
            commands = {
                seat: Command(random.randint(-1, 1), random.randint(-1, 1), random.random() < 0.5)
                for seat in mode.seats
            }
        events = [
            (type(each).__name__, *map(_plain, astuple(each)))
            for each in match.step(commands)
            if not isinstance(each, Bounced)
        ]
        places = [
            (entity, _plain(at.x), _plain(at.y))
            for entity, (at, _) in match.query(Position, Velocity)
        ]
        seen.update(repr((places, events, match.scores, match.lives)).encode())
    return seen.hexdigest()


def _plain(value):
    """1 and 1.0 are the same number, and so are 0.0 and -0.0."""
    return value + 0.0 if isinstance(value, int | float) else value
