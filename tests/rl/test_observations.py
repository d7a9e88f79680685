import hashlib

import gymnasium
import numpy as np
import pytest
from pytest import approx

from ecs_pong import Collider, Command, Position
from ecs_pong.modes import folders
from ecs_pong.rl import command_for, observe, parallel_env
from ecs_pong.sim.components import Spin
from tests.support.courts import court, throw

ID = "ecs_pong.rl:EcsPong-v0"
BALL, OWN, PARTNER, RIVAL = 255, 220, 190, 150
TURN, HOLDING, BUTTON, RECOVERY, COSINE, SINE, TRACK = range(25, 32)
SPIN = 34
RELEASE_1 = (
    "ai bricks chaos classic doubles foosball hockey quad rally solo swarm versus volleyball"
)


def people(name, *settings):
    """A match that has just been served, with nobody at the controls."""
    env = parallel_env(name, settings=settings)
    env.reset(seed=0)
    return env.match


def after(match, ticks, **commands):
    for _ in range(ticks):
        match.step(commands)
    return match


@pytest.mark.parametrize("mode", RELEASE_1.split())
def test_the_modes_of_release_1_keep_their_25_numbers_and_the_full_state_begins_with_them(mode):
    match = after(people(mode), 5)
    seat = next(iter(match.mode.seats))
    state, full = observe(match, seat), observe(match, seat, "full_state")
    assert (state.shape, full.shape) == ((25,), (37,))
    assert (full[:25] == state).all()


@pytest.mark.parametrize("mode", ["duel", "tabletennis", "handball", "orbit", "castles", "pinball"])
def test_a_mode_with_spin_turns_or_tracks_has_the_full_state(mode):
    assert gymnasium.make(ID, mode=mode).observation_space.shape == (37,)


def test_spin_looks_the_same_from_either_end():
    match = people("duel")
    throw(match, 440, 240, 300, 0)
    match.game.add(match.game.find("ball"), Spin(440))
    assert observe(match, "left")[SPIN] == observe(match, "right")[SPIN] == 0.5


def test_a_seat_sees_whose_turn_it_is():
    match = people("handball")
    assert (observe(match, "left")[TURN], observe(match, "right")[TURN]) == (1, 0)


def test_a_seat_sees_its_button_and_its_wait_after_a_dash():
    match = people("duel")
    throw(match, 800, 240, 1, 0)
    assert observe(match, "left")[[BUTTON, RECOVERY]].tolist() == [0, 0]
    waits = [observe(after(match, 6, left=Command(y=1, action=True)), "left") for _ in range(3)]
    assert waits[-1][BUTTON] == 1
    assert 0 < waits[2][RECOVERY] == approx(waits[1][RECOVERY] - 0.1)


def test_a_seat_sees_that_it_holds_the_ball():
    match = people("castles")
    throw(match, 170, 170, -200, -200)
    after(match, 15)
    assert (observe(match, "bottom")[HOLDING], observe(match, "top")[HOLDING]) == (1, 0)


def test_each_flipper_and_the_plunger_show_how_far_they_have_gone():
    match = after(people("pinball"), 60, bottom=Command(x=-1, y=-1))
    seen = observe(match, "bottom")
    assert seen[TRACK : TRACK + 3] == approx([1, 0, 1])
    assert np.degrees(np.arctan2(seen[SINE], seen[COSINE])) == approx(58)


def test_one_policy_runs_round_a_track_from_either_side():
    match = people("orbit")
    after(match, 9, **{seat: command_for(match, seat, 2) for seat in ("left", "right")})
    left, right = observe(match, "left"), observe(match, "right")
    assert left[TRACK] > 0.02
    assert left[COSINE:SPIN] == approx(right[COSINE:SPIN], abs=1e-5)


@pytest.mark.parametrize(
    ("options", "shape"),
    [
        ({"obs_type": "grayscale"}, (84, 84)),
        ({"obs_type": "rgb"}, (84, 84, 3)),
        ({"obs_type": "grayscale", "obs_size": 1}, (1, 1)),
        ({"obs_type": "rgb", "obs_size": [210, 160]}, (210, 160, 3)),
    ],
)
def test_every_seats_picture_has_the_size_that_was_asked_for(options, shape):
    env = parallel_env("quad", **options)
    for seat, picture in env.reset(seed=0)[0].items():
        assert (picture.shape, picture.dtype) == (shape, np.uint8)
        assert picture in env.observation_space(seat)


def test_the_first_seats_picture_shows_the_court_as_it_is():
    match = people("ai")
    throw(match, 160, 360, 0, -1)
    picture = observe(match, "bottom", "grayscale", (48, 64))
    assert np.argwhere(picture == BALL).mean(axis=0) == approx((11.5, 15.5), abs=0.5)
    assert (picture[46:, 27:37] == OWN).sum() == (picture == OWN).sum() == 20
    assert (picture[:2, 27:37] == RIVAL).sum() == (picture == RIVAL).sum() == 20


@pytest.mark.parametrize("mode", ["ai", "versus", "quad", "volleyball", "hockey"])
def test_each_action_moves_every_seats_paddle_in_its_picture_as_its_meaning_says(mode):
    env = parallel_env(mode, obs_type="grayscale", frameskip=6)
    for action, meaning in enumerate(env.get_action_meanings()):
        before = env.reset(seed=0)[0]
        later = env.step(dict.fromkeys(env.agents, action))[0]
        homes = [np.argwhere(before[seat] == OWN).mean(axis=0) for seat in env.agents]
        assert np.ptp(homes, axis=0).max() <= 1
        for seat, home in zip(env.agents, homes, strict=True):
            down, right = np.sign(np.round(np.argwhere(later[seat] == OWN).mean(axis=0) - home))
            assert env.get_action_meanings(seat)[action] == meaning
            assert right == ("RIGHT" in meaning) - ("LEFT" in meaning)
            assert down == ("DOWN" in meaning) - ("UP" in meaning or "FIRE" in meaning)


@pytest.mark.parametrize("obs_type", ["grayscale", "rgb"])
def test_a_picture_tells_a_seat_from_its_partner_and_its_rivals_in_any_theme(obs_type):
    match = people("doubles", "theme=retro")
    picture = observe(match, "left", obs_type)
    places = [match.component(seat, Position) for seat in ("left", "bottom", "right", "top")]
    colors = [picture[int(84 - it.y * 84 / 560), int(it.x * 84 / 960)].tolist() for it in places]
    assert colors[2] == colors[3]
    assert len({str(each) for each in [*colors, picture[2, 40].tolist()]}) == 4


def test_a_paddle_that_waits_its_turn_is_dim_and_hides_nothing():
    match = people("handball")
    assert RIVAL // 2 in observe(match, "left", "grayscale")
    shown = (observe(match, "left", "grayscale") == OWN).sum()
    match.component("right", Position).jump_to(260, 30)
    assert (observe(match, "left", "grayscale") == OWN).sum() == shown


@pytest.mark.parametrize("size", [84, (30, 200)])
@pytest.mark.parametrize("radius", [0.01, 3, 7.5])
def test_the_smallest_ball_shows_wherever_it_is_on_the_court(radius, size):
    match = court(f"entities.ball.collider.radius = {radius}", velocity=(1, 0))
    random = np.random.default_rng(0)
    for x, y in [(0, 0), (800, 600), (800, 0), (0, 600), *random.uniform(0, (800, 600), (40, 2))]:
        match.component("ball", Position).jump_to(x, y)
        assert BALL in observe(match, "left", "grayscale", size)


@pytest.mark.parametrize("angle", range(0, 180, 9))
def test_the_thinnest_paddle_is_an_unbroken_line_at_any_angle(angle):
    match = court()
    collider = match.component("left", Collider)
    collider.width, collider.height, collider.angle = 200, 0.1, angle
    match.component("left", Position).jump_to(203.7, 300)
    rows, columns = np.nonzero(observe(match, "left", "grayscale") == OWN)
    extent = 200 * abs(np.sin(np.radians(angle))) * 84 / 600, 21 * abs(np.cos(np.radians(angle)))
    for indices, length in zip((rows, columns), extent, strict=True):
        assert len(set(indices)) == np.ptp(indices) + 1 == approx(length, abs=1.5)


@pytest.mark.parametrize("mode", folders.defaults().menu_order)
def test_an_environments_pictures_are_those_of_a_fresh_look_at_its_match(mode):
    env = gymnasium.make(ID, mode=mode, obs_type="rgb", frameskip=8).unwrapped
    env.reset(seed=2)
    env.action_space.seed(2)
    for step in range(10 if mode == "swarm" else 150):
        picture, _, ended, *_ = env.step(env.action_space.sample())
        if step % 5 == 0:
            assert (picture == observe(env.match, env.seat, "rgb")).all()
        if ended:
            env.reset()


def test_a_picture_follows_a_live_edit_and_a_restore():
    env = gymnasium.make(ID, mode="bricks", obs_type="grayscale").unwrapped
    env.reset(seed=0)
    saved = env.match.snapshot()
    first = [env.step(0)[0] for _ in range(60)]
    env.match.component("bottom", Collider).width = 640
    assert (env.step(0)[0] == OWN).any(axis=0).all()
    env.match.restore(saved)
    assert np.array_equal(first, [env.step(0)[0] for _ in range(60)])


def test_the_pictures_of_a_trajectory_are_pinned():
    """If this fails, published results no longer compare: register a new version."""
    env = gymnasium.make(ID, obs_type="grayscale")
    env.reset(seed=0)
    pictures = np.array([env.step(step // 7 % 3)[0] for step in range(300)])
    assert hashlib.sha256(pictures.tobytes()).hexdigest()[:16] == "95e89903122145a8"
