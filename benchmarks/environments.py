"""The Gymnasium environments beside the Atari emulator's Pong, with random actions."""

from contextlib import closing
from functools import partial
from importlib.util import find_spec
from random import Random
from time import perf_counter

import ale_py
import gymnasium
import numpy as np

from benchmarks.harness import heading, in_turn, row, verdict

_OURS = "ecs_pong.rl:EcsPong-v0"
_COUNT = 16


def environments(_):
    ale_py.ALEInterface.setLoggerMode(ale_py.LoggerMode.Error)
    heading("Gymnasium, steps/s", "Ours", "Peer", "Its steps/s", "Ratio", "Target")
    for title, obs_type, their_type, skip, target in (
        ("state, frameskip 1", "state", "ram", 1, 3),
        ("state, frameskip 4", "state", "ram", 4, 10),
        ("84x84 grey, frameskip 4", "grayscale", "grayscale", 4, 4),
    ):
        ours = gymnasium.make(_OURS, mode="ai", obs_type=obs_type, frameskip=skip)
        theirs = gymnasium.make("ALE/Pong-v5", obs_type=their_type, frameskip=skip)
        rates = in_turn(partial(_steps, ours, 40_000), partial(_steps, theirs, 4_000))
        _row(title, f"ale-py, {their_type}", *rates, target)

    peers = {"ale-py's vector": _ale_vector}
    if find_spec("envpool"):
        peers["EnvPool"] = _envpool
    ours, *theirs = in_turn(
        partial(_vector_steps, _our_vector, 4_000),
        *(partial(_vector_steps, make, 500) for make in peers.values()),
    )
    for peer, rate in zip(peers, theirs, strict=True):
        _row(f"{_COUNT} on all cores, 84x84 grey, frameskip 4", peer, ours, rate, 4)
    if "EnvPool" not in peers:
        print("\nEnvPool is not installed, and was left out.")


def _row(title, peer, ours, theirs, target):
    judged = verdict(f"{target}x", ours / theirs >= target)
    row(title, f"{ours:,.0f}", peer, f"{theirs:,.0f}", f"{ours / theirs:.1f}x", judged)


def _steps(env, steps):
    env.reset(seed=0)
    actions, began = Random(0).choices(range(env.action_space.n), k=steps), perf_counter()
    for action in actions:
        if any(env.step(action)[2:4]):
            env.reset()
    return steps / (perf_counter() - began)


def _vector_steps(make, steps):
    """Each is closed after its turn, so that none of its threads disturbs another's."""
    with closing(make()) as envs:
        envs.reset()
        actions = np.random.default_rng(0).integers(3, size=(steps, _COUNT), dtype=np.int32)
        began = perf_counter()
        for batch in actions:
            envs.step(batch)
        return steps * _COUNT / (perf_counter() - began)


def _our_vector():
    return gymnasium.make_vec(_OURS, _COUNT, mode="ai", obs_type="grayscale")


def _ale_vector():
    """The peers stack no frames, since ours does not. That is their fastest way."""
    return ale_py.AtariVectorEnv("pong", _COUNT, stack_num=1, maxpool=False)


def _envpool():
    import envpool

    return envpool.make_gymnasium("Pong-v5", num_envs=_COUNT, stack_num=1)
