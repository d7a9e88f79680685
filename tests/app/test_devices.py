"""From devices to commands, tick by tick."""

from itertools import pairwise

import pytest
from pytest import approx

from ecs_pong import Match, load_mode
from ecs_pong.sim.components import Track
from ecs_pong.store.settings import Settings
from tests.support.courts import place


class Table:
    """People at a match, with their devices."""

    def __init__(self, mode, devices=None, keys=None, settings=(), **players):
        from ecs_pong.app.input.gamepads import Gamepads
        from ecs_pong.app.input.keyboard import Buttons
        from ecs_pong.app.input.people import People

        self.match = Match(load_mode(mode, settings), players=players)
        self.keyboard, self.intents, self.lost, self.warnings = Buttons(), [], [], []
        self.pads = Gamepads(self.intents.append, self.lost.append, self.warnings.append)
        self.people = People(self.match, self.keyboard, self.pads.slots, devices or {})
        self.people.bind_keys(Settings(keys=keys or {}))

    def plug_in(self):
        from tests.support.gamepad import Gamepad

        pad = Gamepad()
        self.pads.on_connect(pad.controller)
        return pad

    def commands(self):
        return self.people.commands()

    def steps(self, ticks, seat="bottom", axis=0):
        """How far a paddle moves on each tick."""
        places = [place(self.match, seat)[axis]]
        for _ in range(ticks):
            self.match.step(self.commands())
            places.append(place(self.match, seat)[axis])
        return [after - before for before, after in pairwise(places)]


@pytest.fixture
def table(display):
    return Table


def test_one_key_down_moves_the_paddle_on_every_tick_from_the_next(table):
    solo = table("solo")
    solo.keyboard.press("right")
    steps = solo.steps(12)
    assert min(steps) > 2
    assert steps[5:] == approx([10] * 7)


@pytest.mark.parametrize("ticks_held", [0, 1, 3, 5])
def test_every_short_tap_moves_the_same_small_step(table, ticks_held):
    solo = table("solo")
    solo.keyboard.press("a")
    moved = sum(solo.steps(ticks_held))
    solo.keyboard.release("a")
    assert moved + sum(solo.steps(20)) == approx(-20, abs=0.2)


def test_left_goes_on_after_a_tap_of_right(table):
    solo = table("solo")
    solo.keyboard.press("left")
    solo.steps(8)
    solo.keyboard.press("right")
    assert solo.steps(1)[0] > 0
    solo.keyboard.release("right")
    assert solo.steps(8)[4:] == approx([-10] * 4)


def test_four_people_hold_their_own_keys_at_once(table):
    quad = table("quad", top="human", left="human", right="human")
    for key in ("d", "left", "i", "num_5"):
        quad.keyboard.press(key)
    signs = {seat: (round(4 * each.x), round(4 * each.y)) for seat, each in quad.commands().items()}
    assert signs == {"bottom": (1, 0), "top": (-1, 0), "left": (0, 1), "right": (0, -1)}


@pytest.mark.parametrize(
    ("mode", "keys", "key", "way"),
    [
        ("rally", {}, "s", 1),
        ("rally", {}, "left", -1),
        ("solo", {}, "s", 0),
        ("solo", {}, "q", -1),
        ("rally", {"player1": {"left": "s", "down": "a"}}, "s", -1),
        ("solo", {"player1": {"right": "q"}}, "q", 1),
        ("solo", {"player1": {"right": "q"}}, "d", 0),
    ],
)
def test_a_players_own_keys_beat_the_modes_which_beat_the_usual_ones(table, mode, keys, key, way):
    game = table(mode, keys=keys)
    game.keyboard.press(key)
    assert game.steps(7)[-1] == approx(10 * way)


@pytest.mark.parametrize("key", ["space", "enter", "w", "up"])
def test_the_action_key_or_up_jumps(table, key):
    game = table("volleyball")
    game.steps(2, "left")
    game.keyboard.press(key)
    assert game.steps(1, "left", axis=1)[0] > 8


@pytest.mark.parametrize(("mode", "seat"), [("solo", "bottom"), ("hockey", "left")])
def test_the_mouse_lands_and_stays_even_when_its_commands_count_late(table, mode, seat):
    from ecs_pong.app.input.people import People

    game, waiting, places = table(mode), [{}, {}], []
    game.people = People(game.match, game.keyboard, [], {}, [seat], delay=len(waiting))
    x, y = place(game.match, seat)
    game.people.mouse.point_at(0j)
    game.people.mouse.point_at(complex(x + 53, y))
    for _ in range(25):
        waiting.append(game.commands())
        game.match.step(waiting.pop(0))
        places.append(place(game.match, seat)[0] - x)
    assert max(places) < 53.2
    assert places[-10:] == pytest.approx([53] * 10, abs=0.2)


def test_the_mouse_is_exact_but_no_faster_than_the_paddle(table):
    solo = table("solo")
    solo.people.mouse.point_at(300 + 200j)
    assert solo.steps(2) == [0, 0], "a mouse that has not moved must not take over"
    solo.people.mouse.point_at(353 + 200j)
    assert solo.steps(5) == approx([10, 10, 10, 3, 0], abs=0.05)
    solo.keyboard.press("left")
    solo.keyboard.release("left")
    assert sum(solo.steps(20)) == approx(-20, abs=0.2)


@pytest.mark.parametrize(("tilt", "step"), [(0.15, 0), (0.575, 5), (-1, -10)])
def test_a_stick_is_analogue_with_a_dead_zone(table, tilt, step):
    solo = table("solo")
    solo.plug_in().tilt(tilt, 0)
    assert solo.steps(1) == approx([step], abs=0.05)


def test_pads_go_first_to_those_who_asked_and_keep_their_seats_when_one_is_unplugged(table):
    versus = table("versus", devices={"right": "gamepad"})
    first, second = versus.plug_in(), versus.plug_in()
    first.tilt(0, 1)
    second.hold("dpdown")
    assert (versus.commands()["left"].y, versus.commands()["right"].y) == (-1, 1)
    versus.pads.on_disconnect(first.controller)
    assert (versus.lost, versus.commands()["left"].y, versus.commands()["right"].y) == ([0], -1, 0)
    versus.plug_in().tilt(0, -1)
    assert versus.commands()["right"].y == -1


def test_a_stick_steps_a_menu_once_for_each_push(table):
    game = table("solo")
    pad = game.plug_in()
    for y in (-0.5, -0.9, -0.7, -1, 0, -1):
        pad.tilt(0, y)
    pad.tap("a")
    assert game.intents == ["down", "down", "select"]


def lifted(game, ticks=8):
    """The paddles that are away from home after some ticks."""
    game.steps(ticks)
    rows = game.match.game.query(Track).items()
    return {game.match.name(entity) for entity, (track,) in rows if abs(track.at) > 1}


FLIPPERS = {"bottom", "right_flipper"}


@pytest.mark.parametrize("keys", [("left", "right"), ("d", "a"), ("lshift", "rshift")])
def test_both_flippers_go_up_together_and_drop_one_at_a_time(table, keys):
    game = table("pinball")
    for key in keys:
        game.keyboard.press(key)
    assert lifted(game, ticks=1) == FLIPPERS == lifted(game)
    game.keyboard.release(keys[1])
    assert lifted(game) == {"right_flipper" if keys[0] == "d" else "bottom"}


def test_a_rebound_right_key_works_the_right_flipper(table):
    game = table("pinball", keys={"player1": {"right": "x"}})
    game.keyboard.press("a")
    game.keyboard.press("x")
    assert lifted(game) == FLIPPERS


def test_a_tap_between_two_ticks_is_a_whole_flip(table):
    held, tapped = table("pinball"), table("pinball")
    for game in (held, tapped):
        game.people.mouse.press("left")
    tapped.people.mouse.release("left")
    assert tapped.steps(5, axis=1) == held.steps(5, axis=1)
    assert (lifted(held), lifted(tapped)) == ({"bottom"}, set())


def test_each_mouse_button_has_a_flipper_and_both_pull_the_plunger(table):
    game = table("pinball")
    game.people.mouse.point_at(0j)
    game.people.mouse.point_at(20 + 20j)
    game.people.mouse.press("right")
    assert lifted(game) == {"right_flipper"}
    game.people.mouse.press("left")
    assert lifted(game) == {*FLIPPERS, "plunger"}


def test_a_pad_flips_with_its_shoulders_triggers_or_stick_and_launches_with_a(table):
    game = table("pinball")
    pad = game.plug_in()
    pad.pull_left_trigger(0.8)
    pad.hold("rightshoulder")
    assert lifted(game) == FLIPPERS
    pad.pull_left_trigger(0.1)
    pad.hold("rightshoulder", down=False)
    pad.hold("a")
    assert lifted(game) == {"plunger"}
    pad.hold("a", down=False)
    pad.tilt(1, 0)
    assert lifted(game, ticks=30) == {"right_flipper"}


def waiting(table, mode):
    return table(mode, settings=["entities.ball.serve.delay=600"])


@pytest.mark.parametrize(
    ("mode", "seat", "centre", "way"),
    [("orbit", "left", 360 + 320j, -0.6 + 0.8j), ("castles", "bottom", 0j, 0.96 + 0.28j)],
)
def test_on_a_track_the_paddle_stops_at_the_point_nearest_the_mouse(table, mode, seat, centre, way):
    game = waiting(table, mode)
    game.people.mouse.point_at(centre)
    game.people.mouse.point_at(centre + 250 * way)
    assert game.steps(60, seat)[-5:] == approx([0] * 5, abs=0.05)
    arm = complex(*place(game.match, seat)) - centre
    assert arm / abs(arm) == approx(way, abs=0.01)


def test_round_a_loop_a_tap_is_a_small_step_and_a_held_key_goes_to_its_side(table):
    game = waiting(table, "orbit")
    game.keyboard.press("up")
    game.keyboard.release("up")
    assert 15 < sum(game.steps(10, "left", axis=1)) < 30
    game.keyboard.press("right")
    game.steps(150, "left")
    assert place(game.match, "left") == approx((644, 320), abs=3)


@pytest.mark.parametrize(
    ("mode", "device", "hint"),
    [
        ("pinball", "keys", ("A/Left/L-Shift", "left flipper")),
        ("pinball", "keys", ("S/Down", "hold, and let go to launch")),
        ("pinball", "mouse", ("Right click", "right flipper")),
        ("bricks", "keys", ("Space/Enter", "serves, throws or fires")),
        ("castles", "gamepad", ("A", "throws")),
    ],
)
def test_the_hint_names_what_to_press_and_what_it_does(table, mode, device, hint):
    from ecs_pong.app.input.hints import hints_for

    game = table(mode, devices={"bottom": device})
    assert hint in hints_for(game.people, game.match.mode, "bottom")


def broken(*_):
    raise OSError("the cable is loose")


def test_pads_that_cannot_be_opened_are_reported_once_and_the_next_one_works(table):
    from tests.support.gamepad import Gamepad

    solo = table("solo")
    for pad in (Gamepad(), Gamepad()):
        pad.open = broken
        solo.pads.on_connect(pad.controller)
    solo.plug_in().tilt(-1, 0)
    assert solo.steps(1) == approx([-10], abs=0.05)
    assert solo.warnings == ["A gamepad cannot be opened: the cable is loose."]


def test_a_failure_to_list_the_pads_is_reported(table, monkeypatch):
    import pyglet.input

    solo, loop = table("solo"), pyglet.app.platform_event_loop
    monkeypatch.setattr(loop, "step", loop.step)
    monkeypatch.setattr(pyglet.input, "ControllerManager", broken)
    solo.pads.start()
    assert solo.warnings == ["Gamepads cannot be listed: the cable is loose."]


@pytest.mark.parametrize("failure", ["fail_to_read", "close"])
def test_a_pad_that_fails_stops_steering_and_the_others_go_on(table, failure):
    versus = table("versus")
    first, second = versus.plug_in(), versus.plug_in()
    first.tilt(0, 1)
    second.tilt(0, 1)
    versus.pads.guarded(getattr(first, failure))
    assert (versus.commands()["left"].y, versus.commands()["right"].y) == (0, 1)
    assert (versus.lost, len(versus.warnings), first.is_open) == ([0], 1, False)


def test_a_pad_that_is_announced_twice_takes_one_seat(table):
    versus = table("versus")
    versus.pads.on_connect(versus.plug_in().controller)
    assert (len(versus.pads.slots), versus.warnings) == (1, [])


def test_an_error_of_the_games_own_is_not_blamed_on_the_pad_that_led_to_it(table):
    from ecs_pong.app.input.gamepads import Gamepads
    from tests.support.gamepad import Gamepad

    pads, pad = Gamepads(broken, broken, pytest.fail), Gamepad()
    pads.on_connect(pad.controller)
    with pytest.raises(OSError):
        pads.guarded(pad.tap, "a")
    with pytest.raises(OSError):
        pads.guarded(broken)
