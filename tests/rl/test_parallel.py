import copy
import pickle

import gymnasium
import numpy as np
import pytest
import supersuit
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test
from pettingzoo.utils import parallel_to_aec

from ecs_pong.modes import folders
from ecs_pong.rl import parallel_env


def episode(env, seed=0, action=1):
    env.reset(seed=seed)
    steps = []
    while env.agents:
        steps.append(env.step(dict.fromkeys(env.agents, action)))
    return steps


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("mode", folders.defaults().menu_order)
def test_every_mode_passes_pettingzoos_own_checks(mode):
    cycles = 5 if mode == "swarm" else 100
    parallel_api_test(parallel_env(mode, max_ticks=300), cycles)
    parallel_seed_test(lambda: parallel_env(mode, repeat_action_probability=0.25), cycles)


@pytest.mark.filterwarnings("ignore")  # Of names and zeros, which are advice.
def test_it_can_be_played_in_turns():
    api_test(parallel_to_aec(parallel_env("quad", obs_type="rgb")), 400)


def test_one_agent_has_the_match_that_gymnasium_gives():
    options = {"mode": "duel", "opponent": "easy", "repeat_action_probability": 0.25}
    single = gymnasium.make("ecs_pong.rl:EcsPong-v0", seat="right", **options)
    single.reset(seed=3)
    for step in episode(parallel_env(seats=["right"], **options), seed=3):
        np.testing.assert_equal([each["right"] for each in step], single.step(1))


def test_partners_share_a_reward_which_their_rivals_lose():
    env = parallel_env("doubles")
    rewards = [step[1] for step in episode(env)]
    assert all(it["left"] == it["bottom"] == -it["right"] == -it["top"] for it in rewards)
    scores = env.match.scores
    assert sum(it["left"] for it in rewards) == scores["left"] - scores["right"] != 0


@pytest.mark.parametrize("mode", ["quad", "castles"])
def test_a_seat_that_is_out_leaves_and_the_others_play_on(mode):
    env = parallel_env(mode)
    steps = episode(env)
    assert sorted({len(step[0]) for step in steps}) == [2, 3, 4]
    assert sorted(seat for step in steps for seat in step[2] if step[2][seat]) == sorted(
        env.possible_agents
    )
    assert env.match.winner in steps[-1][2]
    assert env.step({"bottom": 0}) == ({},) * 5


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ({"left": 0}, "expected an action for the agent 'right'"),
        ({"left": 0, "rihgt": 0}, "there is no agent 'rihgt'; did you mean"),
        ({"left": 0, "right": -1}, "expected an action from 0 to 2, not -1"),
    ],
)
def test_bad_actions_are_refused_before_anything_moves(actions, message):
    env = parallel_env("versus")
    env.reset(seed=0)
    digest = env.match.digest()
    with pytest.raises(ValueError, match=message):
        env.step(actions)
    assert env.match.digest() == digest


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_as_the_original_does(duplicate):
    def play_on(env):
        return [env.step(dict.fromkeys(env.agents, step % 3)) for step in range(120)]

    env = duplicate(parallel_env("quad", obs_type="grayscale", repeat_action_probability=0.5))
    env.reset(seed=1)
    play_on(env)
    np.testing.assert_equal(play_on(duplicate(env)), play_on(env))


@pytest.mark.parametrize("cores", [0, 2])
@pytest.mark.parametrize(("mode", "seats"), [("versus", 2), ("quad", 4)])
def test_supersuit_stacks_frames_and_makes_a_vector_that_starts_again(mode, seats, cores):
    env = parallel_env(mode, obs_type="rgb", obs_size=32, frameskip=16)
    env = supersuit.frame_stack_v1(supersuit.color_reduction_v0(env), 4)
    env = supersuit.black_death_v3(env) if seats > 2 else env
    envs = supersuit.concat_vec_envs_v1(supersuit.pettingzoo_env_to_vec_env_v1(env), 2, cores)
    envs.reset(seed=0)
    endings = np.zeros(2 * seats)
    for _ in range(1000):
        pictures, _, terminated, *_ = envs.step(np.ones(2 * seats, int))
        endings += terminated
        if endings.min() >= 2:
            break
    envs.close()
    assert (pictures.shape, endings.min()) == ((2 * seats, 32, 32, 4), 2)
