import copy
import hashlib
import pickle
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


def test_a_side_that_was_out_plays_on_after_a_restore():
    env = gymnasium.make(ID, mode="solo").unwrapped
    env.reset(seed=0)
    saved = env.match.snapshot()
    assert any(env.step(1)[2] for _ in range(9000))
    env.match.restore(saved)
    assert not env.step(1)[2]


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


def test_a_bot_given_by_name_remembers_nothing_of_other_episodes(write):
    code = "from ecs_pong import Command\ncalls = []\ndef play(match, seat):\n    calls.append(seat)\n    return Command(x=len(calls) < 20)"
    opponent = f"{write('tiring.py', code)}:play"
    first, second = (gymnasium.make(ID, opponent=opponent) for _ in range(2))
    places = []
    for env in (first, first, second, copy.deepcopy(first)):
        env.reset(seed=0)
        for _ in range(10):
            env.step(0)
        places.append(place(env.unwrapped.match, "top")[0])
    assert places == [320 + 19 * 10] * 4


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
        [sys.executable, "-c", f"import gymnasium, sys\n{script}"], text=True, timeout=120
    ).strip()


def test_only_a_window_needs_arcade():
    script = f"env = gymnasium.make({ID!r}, render_mode='rgb_array', obs_type='rgb'); env.reset(); env.step(0); env.render(); print({{'arcade', 'pyglet', 'pettingzoo'}} & set(sys.modules))"
    assert run(script) == "set()"


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ([], ["match.first_to=3"]),
        (["match.first_to=5", "match.win_by=2"], ["match.first_to=11"]),
        (["prefabs.paddle.collider.height=40"], ["prefabs.paddle.collider.height=60"]),
        (["entities.net=false", "entities.left.collider={radius=9}"], ["court.width=900"]),
        (['entities.ball.sprite.parts=[{clip="disc"}]', "title=Ö"], ["match.first_to=false"]),
    ],
)
def test_settings_apply_to_a_mode_that_is_loaded_already(earlier, later):
    mode = load_mode("versus", earlier)
    changed = gymnasium.make(ID, mode=mode, settings=later).unwrapped.mode
    assert changed.document == load_mode("versus", [*earlier, *later]).document
    assert mode.document == load_mode("versus", earlier).document


def test_a_frame_shows_each_thing_where_it_is():
    env = gymnasium.make(ID, render_mode="rgb_array")
    env.reset(seed=1)
    env.step(2)
    frame, (x, y) = env.render(), place(env.unwrapped.match, "ball")
    assert (frame.shape, frame.dtype) == ((480, 640, 3), np.uint8)
    assert frame[int(480 - y), int(x)].tolist() == [255, 255, 255]
    assert np.nonzero((frame[-4] == [255, 255, 0]).all(axis=1))[0].tolist() == [*range(310, 410)]


@pytest.mark.parametrize(
    "duplicate",
    [
        copy.deepcopy,
        lambda env: copy.copy(env.unwrapped),
        lambda env: pickle.loads(pickle.dumps(env)),
    ],
)
@pytest.mark.parametrize("mode", ["bricks", "chaos"])
def test_a_copy_plays_and_draws_as_the_original_does_and_leaves_it_alone(duplicate, mode):
    def play_on(env):
        observations = [env.step(number // 9 % 3)[0] for number in range(150)]
        return np.array(observations).tobytes(), env.render().tobytes()

    env = duplicate(gymnasium.make(ID, mode=mode, render_mode="rgb_array"))
    env.reset(seed=4)
    play_on(env)
    assert play_on(duplicate(env)) == play_on(env)


WINDOWS = f"""
import copy, os

def shown():
    env = gymnasium.make({ID!r}, render_mode="human")
    env.reset(seed=1)
    return env

def sees_its_paddle(env):
    import arcade

    flip, seen = arcade.Window.flip, []
    arcade.Window.flip = lambda window: seen.append(arcade.get_pixel(320, 5)) or flip(window)
    env.step(0)
    arcade.Window.flip = flip
    return seen[0][0] > 200 and seen[0][2] < 200
"""


def test_windows_open_and_close_in_any_order(display):
    script = """
first, second = shown(), shown()
twin = copy.deepcopy(second)
seen = [sees_its_paddle(env) for env in (first, second, twin)]
twin.close(); first.close()
third = shown()
seen += [sees_its_paddle(env) for env in (second, third)]
second.close(); third.close()
print(seen, sees_its_paddle(shown()))
"""
    assert run(WINDOWS + script) == f"{[True] * 5} True"


@pytest.mark.skipif(sys.platform != "linux", reason="workers are forked on Linux alone")
def test_a_forked_worker_draws_for_itself(display):
    script = """
parent = shown()
if not os.fork():
    print(sees_its_paddle(shown()), sees_its_paddle(parent), flush=True)
    parent.close()
    os._exit(0)
os.wait()
print(sees_its_paddle(parent))
"""
    assert run(WINDOWS + script).split() == ["True"] * 3


@pytest.mark.parametrize(
    ("mode", "meanings"),
    [
        ("ai", "NOOP LEFT RIGHT"),
        ("duel", "NOOP UP DOWN FIRE UPFIRE DOWNFIRE"),
        ("hockey", "NOOP UP DOWN RIGHT UPRIGHT DOWNRIGHT LEFT UPLEFT DOWNLEFT"),
        ("pinball", "NOOP LEFT FIRE LEFTFIRE DOWN DOWNLEFT DOWNFIRE DOWNLEFTFIRE"),
    ],
)
def test_each_action_has_a_meaning(mode, meanings):
    assert gymnasium.make(ID, mode=mode).unwrapped.get_action_meanings() == meanings.split()


@pytest.mark.parametrize("chance", [0, 0.25, 1])
def test_a_sticky_action_keeps_the_last_ticks_command_that_often(chance):
    env = gymnasium.make(ID, mode="rally", frameskip=1, repeat_action_probability=chance)
    env.reset(seed=0)
    commands, repeats = env.unwrapped.match.game, []
    for _ in range(1500):
        last = commands.commands.get("bottom", Command()).x
        env.step(1 if last > 0 else 2)
        if "bottom" in commands.commands:  # It is not, in the ticks of a serve.
            repeats.append(commands.commands["bottom"].x == last)
    assert np.mean(repeats) == approx(chance, abs=0.03 * (0 < chance < 1))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"obs_type": "greyscale"}, "did you mean 'grayscale'"),
        ({"obs_size": 0}, "expected an obs_size"),
        ({"obs_size": 10**6}, "expected an obs_size"),
        ({"obs_size": (84, 84, 3)}, "expected an obs_size"),
        ({"obs_size": "84"}, "expected an obs_size"),
        ({"repeat_action_probability": 25}, "from 0 to 1"),
        ({"frameskip": (2, 5)}, "expected a frameskip"),
        ({"max_ticks": None}, "expected a number"),
        ({"seat": "botom"}, "did you mean 'bottom'"),
        ({"opponent": "hrad"}, "did you mean 'hard'"),
    ],
)
def test_a_bad_argument_is_explained(options, message):
    with pytest.raises(ValueError, match=message):
        gymnasium.make(ID, **options)
