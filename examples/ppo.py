"""Trains Stable-Baselines3's PPO, draws its learning curve, and then plays you in the window.

    pip install ".[rl]" stable-baselines3 matplotlib
    python examples/ppo.py

The policy is saved as ppo.zip. To play it again, or to rate it:

    python -m ecs_pong --mode ai --player top=examples/ppo.py:play
    python -m ecs_pong simulate --round-robin normal hard expert examples/ppo.py:play
"""

import subprocess
import sys
import time
from argparse import ArgumentParser
from functools import cache
from pathlib import Path

import numpy as np
import torch
from matplotlib.figure import Figure
from stable_baselines3 import PPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.env_util import make_vec_env

from ecs_pong.rl import EcsPongEnv, command_for, observe

MODE, OPPONENT = "ai", "expert"
POLICY, CURVE = Path("ppo.zip"), Path("ppo.png")

torch.set_num_threads(1)  # The network is so small that more threads only get in the way.


def play(match, seat):
    """The trained policy, as a bot for either end."""
    action, _ = saved_policy().predict(observe(match, seat), deterministic=True)
    return command_for(match, seat, action)


@cache
def saved_policy():
    with POLICY.open("rb") as file:
        return PPO.load(file, device="cpu")


class Margins(BaseCallback):
    """Notes the step on which each match ends, and the points won less the points lost."""

    def __init__(self):
        super().__init__()
        self.matches = []

    def _on_step(self):
        for info in self.locals["infos"]:
            if "episode" in info:
                self.matches.append((self.num_timesteps, info["episode"]["r"]))
                if len(self.matches) % 50 == 0:
                    mean = np.mean([margin for _, margin in self.matches[-50:]])
                    print(f"{self.num_timesteps:>9,} steps: mean margin {mean:+.1f}", flush=True)
        return True


def train(steps):
    options = {"mode": MODE, "opponent": OPPONENT, "frameskip": 4}
    envs = make_vec_env(EcsPongEnv, 64, seed=0, env_kwargs=options)
    model = PPO(
        "MlpPolicy",
        envs,
        n_steps=128,
        batch_size=512,
        n_epochs=4,
        learning_rate=lambda share_left: 3e-3 * share_left,
        gamma=0.98,
        ent_coef=0.01,
        seed=0,
        device="cpu",
    )
    margins = Margins()
    model.learn(steps, margins).save(POLICY)
    return margins.matches


def draw_curve(matches, minutes):
    steps, margins = np.reshape(matches, (-1, 2)).T
    recent = [margins[max(0, end - 30) : end].mean() for end in range(1, len(margins) + 1)]
    figure = Figure(figsize=(7, 3.6), layout="constrained")
    axes = figure.subplots()
    axes.axhline(0, color="grey", linewidth=0.8)
    axes.plot(steps / 1e6, margins, ".", alpha=0.25, label="one match")
    axes.plot(steps / 1e6, recent, color="C0", linewidth=2, label="mean of the last 30")
    axes.set(xlabel="millions of steps", ylabel="points won less points lost")
    axes.set_title(f"PPO against {OPPONENT}, in {minutes:.1f} minutes")
    axes.legend(loc="lower right")
    figure.savefig(CURVE)


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--steps", type=int, default=1_000_000, help="how long to train")
    parser.add_argument("--no-window", action="store_true", help="stop after training")
    arguments = parser.parse_args()

    began = time.perf_counter()
    matches = train(arguments.steps)
    draw_curve(matches, (time.perf_counter() - began) / 60)
    print(f"saved {POLICY} and {CURVE}")
    if not arguments.no_window:
        game = ["-m", "ecs_pong", "--mode", MODE, "--player", f"top={__file__}:play"]
        sys.exit(subprocess.call([sys.executable, *game]))
