"""Whether skill pays in a mode with moves: `python -m benchmarks.moves [MODE] [MATCHES] [WORD...]`.

The two players swap ends for half of the seeded matches. Words pick the rows that have them.
"""

import sys
from dataclasses import replace
from statistics import median, quantiles

from ecs_pong import Match, load_mode, strategy
from ecs_pong.sim.ai.moves import with_moves
from ecs_pong.sim.ai.predict import predict

NO_BUTTON = {"smash": 0, "smash_back": None, "dash": 0}
PLAIN = NO_BUTTON | {"curve": 0}
VARIANTS = {
    "without moves": PLAIN,
    "never pressing": NO_BUTTON,
    "mashing": NO_BUTTON | {"strategy": "mash"},
    "only smashing": PLAIN | {"smash": 1},
    "only curving": PLAIN | {"curve": 1},
    "only dashing": PLAIN | {"dash": 1},
    "only aiming at a corner": PLAIN | {"aim": 0.8, "aim_way": "up"},
}
LEVELS = ("easy", "normal", "hard", "expert")
PAIRINGS = [
    *((level, f"{level} without moves") for level in LEVELS[::-1]),
    *(("expert", "hard"), ("hard", "normal"), ("normal", "easy")),
    *((f"hard {trick}", "hard") for trick in VARIANTS if trick.startswith("only")),
    ("normal mashing", "normal never pressing"),
    *((level, level) for level in ("easy", "expert")),
]


@strategy
def mash(player):
    """Moves as its level does, and presses six times a second."""
    return with_moves(player, predict(player))._replace(action=player.progress.tick % 10 < 5)


def with_variants(mode):
    levels = {
        f"{level} {name}": replace(mode.ai_levels[level], **changes)
        for level in LEVELS
        for name, changes in VARIANTS.items()
    }
    return replace(mode, ai_levels=mode.ai_levels | levels)


def play(mode, first, second, matches):
    """The share that the first wins, and the minutes that each match took."""
    wins, minutes = 0, []
    for seed in range(matches):
        own, other = list(mode.seats)[:: 1 if seed % 2 else -1]
        match = Match(mode, seed, {own: first, other: second})
        while not match.finished:
            match.step()
        wins += match.winner == own
        minutes.append(match.tick / 3600)
    return wins / matches, minutes


def report(mode, matches, words):
    mode = with_variants(mode)
    print("| First | Second | First wins | Minutes: median (10th to 90th) |\n" + "| --- " * 4 + "|")
    for first, second in PAIRINGS:
        if not words or any(word in f"{first}, {second}" for word in words):
            share, minutes = play(mode, first, second, matches)
            low, *_, high = quantiles(minutes, n=10)
            length = f"{median(minutes):.1f} ({low:.1f} to {high:.1f})"
            print(f"| {first} | {second} | {share:.0%} | {length} |", flush=True)


if __name__ == "__main__":
    name, count = [*sys.argv[1:3], *("duel", 200)[len(sys.argv) - 1 :]]
    report(load_mode(name), int(count), sys.argv[3:])
