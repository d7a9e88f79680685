"""What the benchmarks share."""

import gc
import json
import subprocess
import sys
from statistics import median
from time import perf_counter

ROUNDS = 5


def python(*arguments):
    """The last line that it prints."""
    command = [sys.executable, *map(str, arguments)]
    return (
        subprocess.run(command, capture_output=True, text=True, check=True)
        .stdout.strip()
        .rpartition("\n")[2]
    )


def frame_times(mode, *options):
    return json.loads(python("-m", "ecs_pong", "bench", "--mode", mode, *options, "--json"))


def seconds(work):
    gc.collect()
    began = perf_counter()
    work()
    return perf_counter() - began


def in_turn(*measures, rounds=ROUNDS):
    """The median of each. They take turns, so that a slow minute hurts all alike."""
    results = [[measure() for measure in measures] for _ in range(rounds)]
    return [median(each) for each in zip(*results, strict=True)]


def heading(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def verdict(target, met):
    return f"{target}: {'met' if met else '**missed**'}"
