import gc
import multiprocessing
import os
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ClosedEnvironmentError, ResetNeeded
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import NormalizeObservation, RecordEpisodeStatistics

from ecs_pong import Command

ID = "ecs_pong.rl:EcsPong-v0"
EXAMPLES = Path(__file__).parents[2] / "examples"
SHORT = {"settings": ["match.first_to=1"], "max_ticks": 200}


@pytest.fixture(autouse=True)
def no_process_is_left():
    before = set(multiprocessing.active_children())
    yield
    assert set(multiprocessing.active_children()) <= before


def trajectory(envs, steps=150):
    results = [envs.reset(seed=7)]
    for actions in np.random.default_rng(0).integers(3, size=(steps, envs.num_envs)):
        results.append(envs.step(actions))
        ended = results[-1][2] | results[-1][3]
        if ended.any() and envs.metadata["autoreset_mode"] is AutoresetMode.DISABLED:
            results.append(envs.reset(options={"reset_mask": ended}))
    envs.close()
    for *_, infos in results:
        if "final_obs" in infos:
            infos["final_obs"] = list(infos["final_obs"])
        infos.get("episode", {}).pop("t", None)
    return results


@pytest.mark.parametrize("autoreset", AutoresetMode)
@pytest.mark.parametrize(("processes", "obs_type"), [(1, "state"), (2, "grayscale"), (9, "rgb")])
def test_it_gives_what_gymnasiums_own_vector_does(autoreset, processes, obs_type):
    options = {**SHORT, "obs_type": obs_type, "repeat_action_probability": 0.25}
    ours = gymnasium.make_vec(ID, 5, processes=processes, autoreset_mode=autoreset, **options)
    theirs = gymnasium.make_vec(ID, 5, "sync", {"autoreset_mode": autoreset}, **options)
    assert (ours.observation_space, ours.action_space, ours.metadata) == (
        theirs.observation_space,
        theirs.action_space,
        theirs.metadata,
    )
    expected = trajectory(theirs)
    np.testing.assert_equal(trajectory(ours), expected)
    assert all(any(step[end].any() for step in expected if len(step) == 5) for end in (2, 3))


def test_it_works_where_processes_are_spawned_even_with_a_lambda_for_an_opponent():
    options = {**SHORT, "opponent": lambda match, seat: Command(x=1), "max_episode_steps": 20}
    ours = gymnasium.make_vec(ID, 3, processes=2, context="spawn", **options)
    theirs = gymnasium.make_vec(ID, 3, "sync", **options)
    np.testing.assert_equal(trajectory(ours), trajectory(theirs))


def test_a_spawned_worker_has_the_plug_in_that_the_program_declares(write):
    wind = (EXAMPLES / "wind.py").read_text()
    mode = write("gusty.toml", 'extends = "ai"\nentities.ball.wind.strength = 900')
    program = f"""
import gymnasium
if __name__ == "__main__":
    envs = gymnasium.make_vec({ID!r}, 2, processes=2, context="spawn", mode={str(mode)!r})
    before, after = envs.reset(seed=[1, 1])[0], envs.step([0, 0])[0]
    print((after[0] == after[1]).all(), after[1, 12] > before[1, 12])
"""
    script = write("program.py", wind + program)
    assert subprocess.check_output([sys.executable, script], text=True) == "True True\n"


def test_vector_wrappers_see_no_difference():
    ours, theirs = (
        RecordEpisodeStatistics(NormalizeObservation(gymnasium.make_vec(ID, 8, way, **SHORT)))
        for way in (None, "sync")
    )
    np.testing.assert_equal(trajectory(ours), trajectory(theirs))
    assert ours.episode_count > 4


def test_each_environment_can_be_seeded_drawn_and_asked():
    envs = gymnasium.make_vec(ID, 3, processes=2, render_mode="rgb_array")
    observations, _ = envs.reset(seed=[4, 5, 4])
    assert (observations[0] == observations[2]).all()
    assert envs.get_attr("np_random_seed") == (4, 5, 4)
    assert [frame.shape for frame in envs.render()] == [(480, 640, 3)] * 3
    envs.set_attr("label", ["a", "b", "c"])
    assert envs.get_attr("label") == ("a", "b", "c")
    assert envs.get_action_meanings() == ["NOOP", "LEFT", "RIGHT"]
    envs.close()
    with pytest.raises(ClosedEnvironmentError):
        envs.reset()


def test_misuse_is_refused_and_moves_nothing():
    envs, twin = (gymnasium.make_vec(ID, 2, processes=2) for _ in range(2))
    with pytest.raises(ResetNeeded):
        envs.step([0, 0])
    np.testing.assert_equal(envs.reset(seed=1), twin.reset(seed=1))
    for actions, message in (([0], "expected 2 actions"), ([0, 3], "from 0 to 2, not 3")):
        with pytest.raises(ValueError, match=message):
            envs.step(actions)
    np.testing.assert_equal(envs.step([1, 2]), twin.step([1, 2]))
    envs.close()
    twin.close()


def in_a_worker(deed):
    main = os.getpid()
    return lambda match, seat: deed() if os.getpid() != main and match.tick > 9 else Command()


def test_an_error_in_a_worker_is_raised_with_its_traceback_and_the_worker_lives():
    envs = gymnasium.make_vec(ID, 2, processes=2, opponent=in_a_worker(lambda: 1 / 0))
    with pytest.raises(ZeroDivisionError, match=r"(?s)In a worker process.*<lambda>"):
        trajectory(envs)
    assert len(trajectory(envs, steps=1)) == 2


def test_a_workers_death_is_reported():
    envs = gymnasium.make_vec(ID, 6, processes=2, opponent=in_a_worker(lambda: os._exit(7)))
    for _ in range(2):
        with pytest.raises(RuntimeError, match="environments 3 to 5 died with status 7"):
            trajectory(envs)
    envs.close()


def test_ctrl_c_during_a_step_stops_the_workers_and_later_steps_say_so():
    main = os.getpid()

    def interrupt(match, seat):
        if os.getpid() == main and match.tick > 9:
            raise KeyboardInterrupt
        return Command()

    envs = gymnasium.make_vec(ID, 2, processes=2, opponent=interrupt)
    with pytest.raises(KeyboardInterrupt):
        trajectory(envs)
    with pytest.raises(ClosedEnvironmentError, match="interrupted"):
        envs.reset()


def test_workers_stop_when_the_environments_are_dropped():
    envs = gymnasium.make_vec(ID, 3, processes=3)
    workers = multiprocessing.active_children()
    del envs
    gc.collect()
    assert [each.exitcode for each in workers].count(0) == 2


@pytest.mark.parametrize("ending", ["pass", "os._exit(0)"])
def test_workers_stop_when_the_program_does(ending):
    """The output ends only once every process that shares it has gone."""
    script = f"import gymnasium, os\nenvs = gymnasium.make_vec({ID!r}, 3, processes=3)\nprint(len(envs.reset()[0]), flush=True)\n{ending}"
    result = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=120
    )
    assert (result.stdout, result.stderr) == ("3\n", "")
