"""Learns to beat `easy`, by the cross-entropy method, with nothing but NumPy.

    python examples/learn.py
    python -m ecs_pong --mode ai --player top=examples.learn:play

The policy is a handful of weights: a weighted sum of the observation says which way to move.
"""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path

import gymnasium
import numpy as np

from ecs_pong.rl import command_for, observe

INPUTS = [0, 10, 11, 12, 13]  # The paddle's place, and the ball's place and velocity.
SAVED = Path("policy.npy")


def act(weights, observation):
    push = weights @ observation[INPUTS]
    return 0 if abs(push) < 0.05 else 2 if push > 0 else 1


def play(match, seat):
    """The trained policy, as a bot."""
    return command_for(match, seat, act(saved_weights(), observe(match, seat)))


@cache
def saved_weights():
    return np.load(SAVED)


@cache
def environment():
    return gymnasium.make("ecs_pong.rl:EcsPong-v0", mode="ai", opponent="easy", frameskip=4)


def margin(weights, seed):
    """Points won less points lost, over one match."""
    (observation, _), total, over = environment().reset(seed=seed), 0.0, False
    while not over:
        observation, reward, ended, cut_short, _ = environment().step(act(weights, observation))
        total, over = total + reward, ended or cut_short
    return total


def learn(rounds):
    random, began = np.random.default_rng(0), time.perf_counter()
    mean, spread = np.zeros(len(INPUTS)), np.ones(len(INPUTS))
    with ProcessPoolExecutor() as pool:
        for number in range(rounds):
            tries = random.normal(mean, spread, (60, len(INPUTS)))
            margins = np.array(list(pool.map(margin, tries, [number] * len(tries))))
            best = tries[margins.argsort(kind="stable")[-8:]]
            mean, spread = best.mean(axis=0), best.std(axis=0) + 0.05
            print(
                f"round {number + 1}: mean margin {margins.mean():+.1f}, best {margins.max():+.0f}"
            )
        np.save(SAVED, mean)
        print(f"learned in {time.perf_counter() - began:.0f} s, and saved as {SAVED}")
        wins = sum(each > 0 for each in pool.map(margin, [mean] * 50, range(1000, 1050)))
    print(f"beats easy in {wins} of 50 new matches")


if __name__ == "__main__":
    learn(rounds=int(sys.argv[1]) if len(sys.argv) > 1 else 12)
