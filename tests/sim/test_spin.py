"""Grip, spin, and the least angle that keeps a bent ball coming."""

from cmath import rect
from math import atan2, degrees, hypot, radians
from statistics import mean

import pytest
from pytest import approx

from ecs_pong import Bounced, Command, Match, PaddleHit, Spin, Velocity, load_mode
from tests.support.courts import box, court, motion, play, play_until

SPIN = 'entities.left.bounce = { kind = "aimed", grip = 1 }\nentities.ball.ball.curve = 1'


def heading(match):
    return degrees(atan2(*reversed(motion(match))))


def stroked(way, *changes):
    match = court(SPIN, *changes, ball=(50, 300), velocity=(-500, 0))
    play_until(match, PaddleHit, {"left": Command(y=way)})
    return match


@pytest.mark.parametrize("way", [-1, 0, 1])
def test_a_ball_bends_back_against_the_stroke_and_keeps_its_speed(way):
    match = stroked(way)
    before = heading(match)
    play(match, 30)
    # A spin of 420 turns it 48 degrees a second at first, and fades.
    assert heading(match) - before == approx(-way * 21.4, abs=0.3)
    assert hypot(*motion(match)) == approx(500)


@pytest.mark.parametrize(
    "without", ["entities.ball.ball.curve = 0", "entities.left.bounce.grip = 0"]
)
def test_spin_takes_both_grip_and_curve(without):
    match = stroked(1, without)
    before = motion(match)
    play(match, 20)
    assert (motion(match), match.query(Spin)) == (before, [])


def test_spin_turns_the_next_bounce_and_half_of_it_is_spent():
    match = stroked(1, box("wall", 200, 300, 10, 500))
    spin = match.component("ball", Spin)
    while True:
        had, mirrored = spin.speed, 180 - heading(match)
        if play(match, 1, of=Bounced):
            break
    assert spin.speed == approx(had / 2, rel=0.02)
    assert abs((heading(match) - mirrored + 180) % 360 - 180) > 10


@pytest.mark.parametrize(
    ("bounce", "along"), [("carry = 1", 0), ("grip = 1", -90), ("grip = 0.5", -45)]
)
def test_grip_and_not_carry_passes_on_motion_along_a_face(bounce, along):
    belt = box("belt", 500, 300, 10, 400, f"velocity.y = -90\nbounce = {{ {bounce} }}")
    match = court(belt, velocity=(400, 0))
    play_until(match, Bounced)
    assert motion(match) == approx((-400, along))


@pytest.mark.parametrize(
    ("velocity", "angle"), [((-10, 400), 110), ((5, -400), -70), ((300, 300), 45)]
)
def test_least_angle_steepens_only_a_ball_that_runs_along_the_paddles_line(velocity, angle):
    match = court("entities.ball.nudge.least_angle = 20", velocity=velocity)
    play(match, 3)
    assert (heading(match), hypot(*motion(match))) == approx((angle, hypot(*velocity)))


@pytest.mark.parametrize(("velocity", "angle"), [((10, 400), 70), ((400, -10), -20)])
def test_with_no_paddle_least_angle_keeps_a_ball_off_both_axes(velocity, angle):
    match = court("entities.left = false\nentities.ball.nudge.least_angle = 20", velocity=velocity)
    play(match, 3)
    assert heading(match) == approx(angle)


def test_easy_puts_less_spin_on_the_ball_than_the_other_levels():
    def usual_spin(level):
        match, spins = Match(load_mode("tabletennis"), 1, {"left": level, "right": level}), []
        for _ in range(40):
            play_until(match, PaddleHit)
            spins.append(sum(abs(spin.speed) for _, (spin,) in match.query(Spin)))
        return mean(spins)

    assert usual_spin("easy") < min(usual_spin("normal"), usual_spin("expert"))


def off_a_belt(arriving, sliding, spin=None, grip=0.5, tempo=1.0):
    """The ball's motion and spin after one bounce. The belt faces up, as the ball sees it."""
    turn = rect(1, radians(30))
    at, velocity, pace = 400 + 300j + 10.5j * turn, arriving * turn, sliding * turn
    moving = f"velocity = {{ x = {pace.real}, y = {pace.imag} }}\nbounce.grip = {grip}"
    belt = box("belt", 400, 300, 200, "10, angle = 30", moving)
    straight = "entities.ball.ball.curve = 1e-9"
    match = court(belt, straight, ball=(at.real, at.imag), velocity=(velocity.real, velocity.imag))
    match.component("ball", Velocity).tempo = tempo
    if spin:
        match.game.add(match.game.find("ball"), Spin(spin))
    match.step()
    return complex(*motion(match)) / turn, match.component("ball", Spin).speed


@pytest.mark.parametrize(("along", "leaving"), [(0, 100), (120, 160), (300, 300), (-100, 0)])
def test_grip_drags_a_ball_toward_the_surfaces_speed_but_never_holds_it_back(along, leaving):
    assert off_a_belt(along - 400j, 200) == approx((leaving + 400j, 100))


def test_to_a_slowed_ball_a_surface_seems_faster():
    assert off_a_belt(-400j, 200, tempo=0.5) == approx((200 + 400j, 200))


@pytest.mark.parametrize(("spin", "push"), [(200, -100), (-200, 100), (4000, -200), (-4000, 200)])
def test_spin_pushes_a_rebound_aside_by_at_most_half_its_speed_and_keeps_that(spin, push):
    way = push + 400j
    assert off_a_belt(-400j, 0, spin, grip=0) == approx((400 * way / abs(way), spin / 2), rel=0.01)


def test_grip_takes_its_share_of_the_old_spin_and_adds_the_new():
    assert off_a_belt(-400j, 200, 400, grip=0.25)[1] == approx(400 / 2 * 0.75 + 50, rel=0.01)
