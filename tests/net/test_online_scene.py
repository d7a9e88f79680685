"""What a player sees and hears while guesses go wrong."""

from collections import Counter
from itertools import pairwise

import pytest

from ecs_pong import Command, PaddleHit, Position
from ecs_pong.net.netcode.event_filter import EventFilter
from ecs_pong.net.netcode.online_scene import OnlineScene
from ecs_pong.net.netcode.rollback import Rollback
from ecs_pong.session.session import Session
from ecs_pong.sim.command import REST
from tests.support.courts import GOAL, court
from tests.support.network import Conditions

SERVED = '[entities.ball]\nserve = { speed = 300, delay = 1, toward = "loser" }'


class Viewer:
    def __init__(self, rollback):
        self.rollback, self.session = rollback, Session(rollback.confirmed)
        self.shown = OnlineScene(rollback, self.session.scene)
        self.scene, self.cues, self.true_cues, self.scores = self.shown.scene, [], [], []
        rollback.on_confirmed = self.on_confirmed

    def on_confirmed(self, events):
        self.session.follow(events)
        self.shown.note_confirmed(events)
        self.true_cues += [cue.kind for cue in self.session.scene.cues]

    def on_tick(self):
        self.shown.update()
        self.cues += [cue.kind for cue in self.scene.cues]
        self.scores.append(self.scene.board.scores)

    def play(self, ticks, *late):
        self.rollback.commands["left"] += late
        for _ in range(ticks):
            self.rollback.correct()
            self.rollback.advance()
            self.on_tick()

    def place(self, name):
        figure = self.scene.figures.get(self.rollback.predicted.game.find(name))
        return figure and complex(figure.position.x, figure.position.y)


def ball_for_the_left(y):
    """A paddle that stays where it is covers 250 to 350, and one that goes up is there in time."""
    return Viewer(Rollback(court(GOAL, SERVED, ball=(140, y), velocity=(-600, 0)), 1000))


def test_a_goal_that_did_not_happen_is_never_shown():
    viewer = ball_for_the_left(380)
    viewer.play(20)
    assert viewer.rollback.predicted.scores["right"] == 1
    assert viewer.place("ball") is None
    viewer.play(10, *[Command(y=1)] * 40)
    assert viewer.cues == ["paddle"]
    assert {scores["right"] for scores in viewer.scores} == {0}
    assert viewer.place("ball").real > 100


def test_a_real_goal_is_shown_once_when_it_is_confirmed():
    viewer = ball_for_the_left(500)
    viewer.play(20)
    assert viewer.cues == []
    for tick in range(30):
        viewer.play(1, Command(y=-(tick % 2)))
    assert viewer.rollback.rollbacks > 20
    assert (viewer.cues, viewer.scene.board.scores["right"]) == (["goal"], 1)


def test_a_hit_is_heard_at_once_and_never_again():
    viewer = ball_for_the_left(300)
    viewer.play(11)
    assert viewer.cues == ["paddle"]
    for tick in range(30):
        viewer.play(1, Command(y=0.2 * (tick % 2)))
    assert viewer.cues == viewer.true_cues == ["paddle"]


def test_a_correction_is_spread_over_a_few_ticks():
    viewer = Viewer(Rollback(court(), 1000))
    viewer.play(12)
    places = [viewer.place("left").imag]
    viewer.rollback.commands["left"] += [*[Command(y=1)] * 10, REST]
    for _ in range(20):
        viewer.play(1)
        places.append(viewer.place("left").imag)
    steps = [after - before for before, after in pairwise(places)]
    assert (
        places[-1] == viewer.rollback.predicted.component("left", Position).y == pytest.approx(370)
    )
    assert min(steps) >= 0 and max(steps) < 70 * 0.4
    assert places[6] > 370 - 7


def test_two_quick_hits_are_both_heard_however_often_they_are_predicted():
    hit, events, heard = PaddleHit.__new__(PaddleHit), EventFilter(), 0
    object.__setattr__(hit, "entity", 5)
    for shift in (0, 1, -1):
        events.roll_back()
        heard += sum(len(events.new_in_prediction(tick + shift, [hit])) for tick in (11, 15))
    heard += sum(len(events.new_in_confirmation(tick, [hit])) for tick in (11, 15))
    assert heard == 2
    assert events.new_in_confirmation(19, [hit]) == [hit]


@pytest.mark.parametrize("name", ["duel", "chaos", "castles"])
def test_over_a_bad_link_every_result_is_shown_exactly_once(party, name):
    game, viewers = party(name), []
    guest = game.join(Conditions(0.25, 0.03, 0.1))

    def watch(match):
        viewers.append(Viewer(match.rollback))
        match.on_tick = viewers[0].on_tick

    guest.on_start = watch
    game.start(1200)
    game.finish()
    shown, true = Counter(viewers[0].cues), Counter(viewers[0].true_cues)
    for kind in ("goal", "serve", "pickup", "broken", "end"):
        assert shown[kind] == true[kind]
    assert true["serve"] and 0 < true["paddle"] <= shown["paddle"] <= true["paddle"] + 3
    assert viewers[0].scores[-1] == game.host.confirmed.scores
