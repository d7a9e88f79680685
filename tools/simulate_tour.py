"""Has the computer play every stage of a tour in the player's seat, and prints how it fared."""

from argparse import ArgumentParser
from pathlib import Path
from statistics import median

from ecs_pong.sim.components.computer import HUMAN
from ecs_pong.sim.match import Match
from ecs_pong.sim.units import TICK
from ecs_pong.tour.goals import Tally
from ecs_pong.tour.load import listed, load_tour

_MOST_SECONDS = 600


def attempt(challenge, level, seed):
    """The stars that one try earns, and the seconds that it takes."""
    seat = next(name for name, player in challenge.players.items() if player == HUMAN)
    match = Match(challenge.mode, seed, challenge.players | {seat: level})
    stage, tally = challenge.stage, Tally(match, challenge.side)
    while not tally.is_over(stage.stars) and match.tick * TICK < _MOST_SECONDS:
        tally.take_in(match.step())
    return tally.stars(stage.stars), match.tick * TICK


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("tour", nargs="?", type=Path, default=listed()[0])
    parser.add_argument("--tries", type=int, default=20)
    parser.add_argument("--levels", nargs="+", default=["easy", "normal", "expert"])
    parser.add_argument("--stages", nargs="+", help="all of them, if left out")
    options = parser.parse_args()
    tour, levels = load_tour(options.tour), options.levels
    print(f"| Stage | {' | '.join(levels)} | Seconds |\n|{' --- |' * (len(levels) + 2)}")
    for name in options.stages or tour.file.stages:
        challenge, cells, seconds = tour.stage(name), [], []
        for level in levels:
            tries = [attempt(challenge, level, seed) for seed in range(options.tries)]
            counts = (sum(number in stars for stars, _ in tries) for number in (1, 2, 3))
            cells.append(" / ".join(map(str, counts)))
            seconds += [each for _, each in tries]
        print(
            f"| {challenge.stage.title} | {' | '.join(cells)} | {median(seconds):.0f} |", flush=True
        )


if __name__ == "__main__":
    main()
