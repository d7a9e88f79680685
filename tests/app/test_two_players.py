"""Two players' names, tally, handicap and cup, and results in a player's words."""

import json

import pytest

from ecs_pong import Match, Score, load_mode
from ecs_pong.app.match.score_tables import table_for
from ecs_pong.modes import folders
from ecs_pong.scene.result_text import final_score, headline
from ecs_pong.store.choices import Choices, ChoicesFile
from tests.support import probe


@pytest.fixture
def profile(display):
    from ecs_pong.app.profile import Profile

    profile = Profile()
    profile.rename(0, "Ann")
    profile.rename(1, "Bea")
    return profile


def played(profile, plan, winner=None):
    """To its end. A winner is handed each game."""
    from ecs_pong.app.match.game_session import GameSession

    session = GameSession(profile, plan)
    while not session.match.finished:
        if winner:
            session.match.game.by_side(Score)[winner][1].points = 30
        session.tick({})
    session.end()
    return session


def entries(profile):
    tables = profile.scores.tables().items()
    return [(rules.title, each.name, each.score) for rules, best in tables for each in best]


def test_a_win_on_the_right_is_the_second_players_and_so_is_a_new_name(profile):
    from ecs_pong.app.match.two_players import two_player_plan
    from ecs_pong.app.profile import Profile

    session = played(profile, two_player_plan("versus", 0), "right")
    assert entries(profile) == [("Two players", "Bea", "30-0")]
    session.rename("Cy")
    later = Profile()
    assert (later.two_names, later.choices.current.tally) == (("Ann", "Cy"), (0, 1))
    assert entries(later) == [("Two players", "Cy", "30-0")]


def test_a_handicapped_match_counts_in_the_tally_but_sets_no_high_score(profile):
    from ecs_pong.app.match.two_players import two_player_plan

    played(profile, two_player_plan("hockey", -1), "left")
    assert (entries(profile), profile.choices.current.tally) == ([], (1, 0))


@pytest.mark.parametrize("name", folders.defaults().sofa_modes)
def test_a_handicap_puts_one_of_two_people_ahead_but_not_home(name):
    from ecs_pong.app.match.two_players import two_player_plan

    for steps in (-1, 3):
        plan = two_player_plan(name, steps)
        match = Match(plan.mode, players=plan.players)
        people = [plan.mode.seats[it].side for it, who in match.players.items() if who == "human"]
        assert len(set(people)) == len(people) == 2
        ahead, behind = (match.scores[each] for each in people[:: -1 if steps > 0 else 1])
        assert 0 == behind < ahead < plan.mode.rules.first_to


def test_a_match_of_games_is_filed_by_games(profile):
    from ecs_pong.app.match.plan import Plan

    played(profile, Plan(load_mode("tabletennis")), "left")
    assert entries(profile) == [("Table tennis (with normal, games won)", "Ann", "3-0")]


def test_a_table_names_its_rules_in_words():
    from ecs_pong.app.match.plan import Plan

    changes = ("match.first_to=7", "match.time_limit=90")
    mode = load_mode("versus", changes)
    table = table_for(mode, Plan(mode).seating("normal"), 100)
    assert table.title == "Two players (first to 7, 90 seconds)"


def test_four_sides_get_a_winner_and_places_and_a_replay_marks_each_goal(profile):
    from ecs_pong.app.match.plan import Plan
    from ecs_pong.store.recording.goals import GoalFinder

    rivals = dict.fromkeys(("top", "left", "right"), "easy")
    session = played(profile, Plan(load_mode("quad"), players=rivals, seed=4))
    order = [each.capitalize() for each in (session.match.winner, *reversed(session.knocked_out))]
    assert headline(session.scene, {"bottom"}) == f"{order[0]} wins"
    places = final_score(session.scene, knocked_out=session.knocked_out)
    assert places == "1st {}   2nd {}   3rd {}   4th {}".format(*order)

    goals = GoalFinder(session.recording())
    while not goals.is_done:
        goals.read_on()
    assert len(goals.ticks) == 12 - sum(session.match.lives.values())
    assert goals.ticks[-1] == session.match.tick


def test_a_lone_player_never_loses(profile):
    from ecs_pong.app.match.plan import Plan

    scene = played(profile, Plan(load_mode("solo"), seed=1)).scene
    assert (headline(scene), headline(scene, is_record=True)) == ("Game over", "New record!")


@pytest.mark.parametrize("text", ["", "[]", '{"version": 1, "handicap": 9}'])
def test_damaged_choices_are_kept_aside(write, text):
    path, notices = write("choices.json", text), []
    assert ChoicesFile(path, notices.append).current == Choices()
    assert path.with_name("choices.json.damaged").read_text() == text and len(notices) == 1


def test_choices_from_a_newer_version_are_left_as_they_are(write):
    path = write("choices.json", '{"version": 2}')
    choices = ChoicesFile(path, lambda _: None)
    choices.change(handicap=1)
    assert (choices.current.handicap, json.loads(path.read_text())) == (1, {"version": 2})


def test_a_cup_outlasts_the_program_and_three_wins_take_it(start, home):
    modes = ["hockey", "chaos", "versus", "duel", "orbit"]
    home.mkdir(parents=True, exist_ok=True)
    saved = {"version": 1, "cup_modes": modes, "cup_winners": [1, 1, 0]}
    (home / "choices.json").write_text(json.dumps(saved))
    game = start()
    game.choose("2 players")
    game.choose("Second name")
    game.expect("Name")
    game.xdotool("type", "--delay", 40, "Bea")
    game.press("Return")
    game.choose("Cup")
    game.choose("Play Duel")
    game.expect("Play")
    game.do(probe.set_points, "right", 30)
    game.press("w")
    game.until(lambda state: "Main menu" in game.do(probe.text_drawn))
    game.choose("On with the cup")
    game.expect("Cup")
    assert "Bea wins the cup!" in game.do(probe.text_drawn)


def test_two_games_add_to_one_tally_and_one_cup(tmp_path, display):
    from ecs_pong.app.match.two_players import note_win

    one, other = (ChoicesFile(tmp_path / "choices.json", pytest.fail) for _ in range(2))
    assert other.current == Choices()
    for game, player in [(one, 0), (one, 0), (other, 1), (one, 0), (other, 1)]:
        note_win(game, player, in_cup=True)
    assert (one.current.tally, one.current.cup_winners) == ((3, 2), (0, 0, 1, 0))


def test_a_choice_that_could_not_be_saved_is_kept_and_saved_with_the_next(tmp_path):
    path, notices = tmp_path / "choices.json", []
    choices = ChoicesFile(path, notices.append)
    choices.change(mode="a")
    path.chmod(0o444)
    choices.change(handicap=2)
    assert (choices.current.handicap, len(notices)) == (2, 1)
    path.chmod(0o644)
    choices.change(sofa_mode="b")
    assert ChoicesFile(path, pytest.fail).current == Choices("a", sofa_mode="b", handicap=2)
