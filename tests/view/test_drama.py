import pytest

from ecs_pong import Match, Position, load_mode
from ecs_pong.modes.theme import load_theme
from ecs_pong.scene.scene import Board, Status
from ecs_pong.scene.stakes import stakes
from ecs_pong.session.session import Session
from ecs_pong.sim.match import computers
from ecs_pong.store.recording.excerpt import Excerpt, winning_shot
from ecs_pong.store.recording.playback import Playback
from ecs_pong.store.recording.reader import Recording
from ecs_pong.store.recording.writer import Writer
from tests.support.courts import court


def unattended(name, seed=1, writer=None, changes=()):
    mode = load_mode(name, [f"{key}={value}" for key, value in dict(changes).items()])
    return Session(Match(mode, seed, computers(mode)), writer)


def at_stake(name, changes=(), **board):
    scene = unattended(name, changes=changes).scene
    return stakes(scene.layout, scene.board._replace(**board))


@pytest.mark.parametrize(
    ("left", "right", "sides"),
    [(9, 3, None), (10, 9, ("left",)), (10, 10, None), (13, 14, ("right",)), (14, 14, None)],
)
def test_match_point_needs_the_lead_that_the_rules_ask_for(left, right, sides):
    expected = sides and ("match_point", sides)
    assert at_stake("versus", scores={"left": left, "right": right}) == expected


def test_both_teams_can_be_at_match_point():
    level = {"left": 4, "right": 4}
    _, sides = at_stake("doubles", {"match.first_to": 5}, scores=level)
    assert set(sides) == {"left", "right"}


@pytest.mark.parametrize(
    ("won", "kind"), [(0, "game_point"), (1, "game_point"), (2, "match_point")]
)
def test_only_the_deciding_game_has_a_match_point(won, kind):
    board = {"scores": {"left": 10, "right": 2}, "games": {"left": won, "right": 2}}
    assert at_stake("versus", {"match.games": 3}, **board) == (kind, ("left",))


def test_with_lives_it_is_match_point_once_two_sides_are_left():
    lives = {"left": 1, "right": 2, "top": 1, "bottom": 0}
    assert at_stake("quad", lives=lives) is None
    assert at_stake("quad", lives=lives | {"top": 0}) == ("match_point", ("right",))


def test_a_lone_side_is_warned_of_its_last_life_unless_it_only_ever_had_one():
    (side,) = load_mode("bricks").sides
    assert at_stake("bricks") is at_stake("solo") is None
    assert at_stake("bricks", lives={side: 1}) == ("last_life", ())


@pytest.mark.parametrize("name", ["versus", "quad"])
def test_every_match_is_won_from_a_match_point(name):
    session = unattended(name, changes={"match.first_to": 2} if name == "versus" else {})
    while not session.match.finished:
        before = stakes(session.scene.layout, session.scene.board)
        session.tick({})
    assert before.kind == "match_point" and session.match.winner in before.sides


PICK_UP = """
[entities.big_bat]
position = { x = 600, y = 300 }
collider = { radius = 10 }
pickup = {}
grant = { stat = "ball_speed", factor = 0.5, seconds = 2 }
"""


def test_a_power_up_is_listed_by_name_for_exactly_as_long_as_it_works():
    session = Session(court(PICK_UP, velocity=(600, 0)))
    while not session.scene.status.power_ups:
        session.tick({})
    (power_up,) = session.scene.status.power_ups
    assert power_up.name == "Big bat"
    assert power_up.until - power_up.since == pytest.approx(120, abs=1)
    while session.scene.status.power_ups:
        session.tick({})
    assert session.scene.tick == power_up.until


@pytest.mark.parametrize("name", ["chaos", "bricks"])
def test_a_replay_shows_the_rallies_and_power_ups_of_its_match(tmp_path, name):
    writer, statuses = Writer(pytest.fail), []
    session = unattended(name, 3, writer)
    while len(statuses) < 4000 and not session.match.finished:
        session.tick({})
        statuses.append(session.scene.status)
    session.end()
    timed = [at for at, it in enumerate(statuses) if any(p.until and p.side for p in it.power_ups)]
    playback = Playback(Recording(tmp_path / "match.pong", bytes(writer.content)))
    assert playback.scene.layout.finish == session.scene.layout.finish
    for at in (timed[-1], timed[0], 5, len(statuses) - 1):
        playback.seek(at + 1)
        assert playback.scene.status == statuses[at]


def places(scene):
    return {entity: (it.position.x, it.position.y) for entity, it in scene.figures.items()}


def recorded(path, name, changes):
    """A whole match: its session, its recording, and where everything was on each tick."""
    writer, seen = Writer(pytest.fail), {}
    session = unattended(name, writer=writer, changes=changes)
    while not session.match.finished:
        session.tick({})
        seen[session.scene.tick] = places(session.scene)
    session.end()
    return session, Recording(path / "match.pong", bytes(writer.content)), seen


def test_the_winning_shot_is_shown_as_it_was_and_leaves_the_match_alone(tmp_path):
    session, recording, seen = recorded(tmp_path, "chaos", {"match.first_to": 2})
    digest, last = session.match.digest(), session.scene.tick
    excerpt = Excerpt(recording, last, winning_shot(recording, last, 200))
    assert 60 <= excerpt.ticks_left <= 200
    while excerpt.ticks_left >= 0:
        was = seen[excerpt.scene.tick]  # A recording rounds places, by far less than a pixel.
        assert places(excerpt.scene) == {it: pytest.approx(was[it], abs=0.05) for it in was}
        assert session.match.digest() == digest
        excerpt.step()
    assert excerpt.scene.board == session.scene.board


def test_a_match_that_ends_on_time_has_no_winning_shot(tmp_path):
    session, recording, _ = recorded(tmp_path, "versus", {"match.time_limit": 3})
    assert session.scene.board.ending == "time"
    assert not winning_shot(recording, session.scene.tick, 100)


@pytest.mark.parametrize("theme", ["neon", "retro", "contrast"])
def test_a_long_rally_is_counted_and_heats_the_ball_which_stays_the_brightest(viewer, theme):
    shown = viewer(unattended("versus").match, theme).until("serve").tick(20)
    scene, cold = shown.session.scene, shown.picture()
    (ball,) = (entity for entity, it in scene.figures.items() if it.role == "ball")
    scene.status = Status(rallies=((ball, 25),))
    shown.render.advance()
    hot, at = shown.picture(), shown.match.component("ball", Position)
    x, y = round(at.x), round(at.y)
    around, counter = (
        (slice(y - 25, y + 25), slice(x - 25, x + 25)),
        (slice(60, 100), slice(370, 430)),
    )
    assert hot[around].sum() > 1.15 * cold[around].sum()
    assert (hot[counter] != cold[counter]).any()
    assert hot[y, x].sum() == hot.sum(axis=2).max()


def test_a_theme_chooses_the_words_and_an_empty_one_shows_nothing(viewer, write):
    def picture(words):
        text = f'extends = "contrast"\ndrama.words.match_point = "{words}"'
        shown = viewer(unattended("versus").match, write("own.toml", text))
        shown.session.scene.board = Board({"left": 10, "right": 0}, {})
        shown.render.advance()
        return shown.picture()[310:350, 420:]

    assert picture("").max() < 200 < picture("Balle de match").max()


def test_every_colour_of_drama_in_the_contrast_theme_is_one_of_its_palette():
    style = load_theme("contrast").style
    used = {*(step.color for step in style.drama.heat), *style.drama.confetti_colors}
    assert used and used <= {*style.colors.paddles, *style.colors.item}


def test_a_paddle_shows_how_much_of_its_recovery_is_left(viewer):
    shown = viewer(unattended("duel").match, "contrast").tick(20)
    scene, at = shown.session.scene, shown.match.component("left", Position)

    def dark_length(since, until):
        paddle = shown.match.game.find("left")
        scene.status = Status(recoveries=((paddle, scene.tick + since, scene.tick + until),))
        column = shown.picture()[round(at.y) - 44 : round(at.y) + 44, round(at.x)]
        return (column.max(axis=1) < 50).sum()

    assert dark_length(0, 20) > 70
    assert dark_length(-10, 10) == pytest.approx(dark_length(0, 20) / 2, abs=3)
    assert dark_length(-20, 0) == 0


def test_a_ball_is_shown_as_smashed_until_its_next_hit():
    mode = load_mode("duel")
    session, expected, smashes = Session(Match(mode, 4, dict.fromkeys(mode.seats, "hard"))), 0, 0
    while smashes < 5:
        session.tick({})
        kinds = {cue.kind for cue in session.scene.cues}
        if kinds & {"smash", "paddle", "goal"}:
            expected = "smash" in kinds
        smashes += "smash" in kinds
        assert len(session.scene.status.smashed) == expected
