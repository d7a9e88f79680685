"""Whether each AI level beats the one below. The two swap ends for half of the matches."""

import json
from statistics import median, quantiles

from benchmarks.harness import heading, python, row, verdict
from ecs_pong import load_mode

MATCHES = 200
_PAIRINGS = [("normal", "easy"), ("hard", "normal"), ("expert", "hard"), ("normal", "normal")]


def levels(_):
    heading("Mode", "Pairing", "First wins", "Ended", "Minutes: median (10th to 90th)", "Target")
    for mode in ("ai", "versus"):
        for first, second in _PAIRINGS:
            wins, matches, seats = 0, [], list(load_mode(mode).seats)
            for half, (own, other) in enumerate((seats, seats[::-1])):
                players = "--player", f"{own}={first}", "--player", f"{other}={second}"
                seeds = "--seed", half * MATCHES // 2, "--matches", MATCHES // 2
                output = python(
                    "-m", "ecs_pong", "simulate", "--mode", mode, *players, *seeds, "--json"
                )
                matches += (played := json.loads(output)["matches"])
                wins += sum(match["winner"] == own for match in played)
            minutes = [match["ticks"] / 3600 for match in matches]
            low, *_, high = quantiles(minutes, n=10)
            judged = verdict("75%", wins >= 0.75 * MATCHES)
            if first == second:
                judged = verdict("3 to 5 min", 3 <= median(minutes) <= 5)
            ended = sum(match["finished"] for match in matches)
            length = f"{median(minutes):.1f} ({low:.1f} to {high:.1f})"
            row(
                mode,
                f"{first}, {second}",
                f"{wins / MATCHES:.0%}",
                f"{ended} of {MATCHES}",
                length,
                judged,
            )
