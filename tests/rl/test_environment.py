import hashlib
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pytest import approx

from ecs_pong import Command, Match, load_mode
from ecs_pong.modes import folders
from ecs_pong.rl import command_for, observe
from tests.support.courts import place, throw

ID = "ecs_pong.rl:EcsPong-v0"


def episode(env, policy, seed=0):
    (observation, _), steps = env.reset(seed=seed), []
    while not steps or not any(steps[-1][2:4]):
        steps.append(env.step(policy(observation)))
        observation = steps[-1][0]
    return steps


def chase(observation):
    return 2 if observation[10] > observation[0] else 1


@pytest.mark.parametrize("mode", folders.defaults().menu_order)
def test_every_mode_passes_gymnasiums_own_checks(mode):
    check_env(gymnasium.make(ID, mode=mode).unwrapped, skip_render_check=True)


def test_the_trajectory_is_pinned():
    """If this fails, published results no longer compare: register a new version."""
    steps = episode(
        gymnasium.make(ID, mode="ai", seat="bottom", opponent="normal", frameskip=4), chase
    )
    trajectory = hashlib.sha256(
        b"".join(step[0].astype("<f4").tobytes() + bytes([int(step[1]) + 1]) for step in steps)
    )
    assert (len(steps), trajectory.hexdigest()[:16]) == (2752, "612523cd0fcf9ae9")


def test_reward_is_points_for_less_points_against_and_no_step_is_a_countdown():
    env = gymnasium.make(ID, mode="ai", opponent="easy", frameskip=1)
    steps = episode(env, chase)
    scores = env.unwrapped.match.scores
    assert sum(step[1] for step in steps) == scores["bottom"] - scores["top"]
    assert all(step[0][14] == 1 and step[0][13] != 0 for step in steps[:-1])
    assert steps[-1][2:4] == (True, False)


def test_an_episode_ends_when_the_side_is_out_of_lives():
    env = gymnasium.make(ID, mode="quad", opponent="perfect")
    steps = episode(env, lambda _: 1)
    assert (env.unwrapped.match.lives["bottom"], env.unwrapped.match.finished) == (0, False)
    assert steps[-1][2]
    assert sum(step[1] for step in steps) <= -3


def test_an_endless_mode_is_truncated():
    assert episode(gymnasium.make(ID, mode="rally", max_ticks=500), chase)[-1][2:4] == (False, True)


def test_one_policy_plays_either_end():
    near, far = (Match(load_mode("ai"), players={"top": "human"}) for _ in range(2))
    throw(near, 100, 100, 50, -200)
    throw(far, 540, 380, -50, 200)
    near.step({"bottom": command_for(near, "bottom", 2)})
    far.step({"top": command_for(far, "top", 2)})
    assert observe(near, "bottom") == approx(observe(far, "top"))
    assert observe(near, "bottom")[[0, 2, 4, 9, 14, 19]] == approx(
        [10 / 320, 600 / 480, 50 / 320, 1, 1, 0]
    )


def test_the_most_urgent_balls_come_first():
    match = Match(load_mode("swarm"))
    for _ in range(60):
        match.step()
    observation = observe(match, "bottom")
    balls = observation[10:].reshape(3, 5)
    seconds = list((balls[:, 1] - observation[1]) / -balls[:, 3])
    assert seconds == sorted(seconds) and seconds[0] > 0


def test_a_bot_can_be_the_opponent():
    env = gymnasium.make(ID, opponent=lambda match, seat: Command(x=1))
    env.reset(seed=0)
    for _ in range(10):
        env.step(0)
    assert place(env.unwrapped.match, "top")[0] == 590


def test_sync_and_async_vectors_agree():
    results = []
    for way in ("sync", "async"):
        envs = gymnasium.make_vec(
            "EcsPong-v0", 2, way, {"context": "spawn"} if way == "async" else {}
        )
        envs.reset(seed=5)
        results.append(np.array([envs.step([1, 2])[0] for _ in range(400)]))
        envs.close()
    assert (results[0] == results[1]).all()


def run(script):
    return subprocess.check_output(
        [sys.executable, "-c", f"import gymnasium, sys\n{script}"], text=True
    ).strip()


def test_without_rendering_arcade_is_never_imported():
    script = f"env = gymnasium.make({ID!r}); env.reset(); env.step(0); print({{'arcade', 'pyglet'}} & set(sys.modules))"
    assert run(script) == "set()"


def test_it_renders_to_an_array_and_to_a_window(display):
    script = f"""
pictured, shown = (gymnasium.make({ID!r}, render_mode=way) for way in ("rgb_array", "human"))
for env in (pictured, shown, pictured):
    env.reset(seed=1); env.step(2); frame = env.render()
shown.close()
print(frame.shape, frame.dtype, frame[-4, 360].tolist(), (pictured.render() == frame).all())
"""
    assert run(script) == "(480, 640, 3) uint8 [255, 255, 0] True"
