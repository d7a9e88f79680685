"""What the inspector does to a match."""

import pytest

from ecs_pong import Collider, Command, Match, Position, Velocity, load_mode
from ecs_pong.app.inspector.probe import Probe, Spot
from ecs_pong.app.session import Session
from tests.support.courts import motion, place

BALL = 2


@pytest.fixture
def probe():
    session = Session(Match(load_mode("ai"), 1))
    for _ in range(100):
        session.tick({})
    return Probe(session, lambda: {"bottom": Command(x=session.match.tick % 7 - 3)}, lambda: None)


def named(probe, title):
    return next(system for system in probe.match.schedule.systems if system.title() == title)


def test_only_looking_is_not_tampering(probe):
    probe.run_tick()
    assert (probe.match.tick, probe.session.tampered) == (101, False)
    assert probe.microseconds[named(probe, "Collision")] > 0


def test_stepping_one_system_shows_what_it_changed(probe):
    while probe.next_system is not named(probe, "Movement"):
        probe.step_system()
    probe.step_system()
    assert {spot.kind for spot in probe.changed} == {Position}
    assert Spot(BALL, Position, "y") in probe.changed
    probe.step_tick()
    assert (probe.match.tick, probe.next_system, probe.session.tampered) == (101, None, True)


def test_a_system_can_be_switched_off_and_on(probe):
    before = place(probe.match)
    probe.toggle(named(probe, "Movement"))
    probe.run_tick()
    assert place(probe.match) == before
    probe.toggle(named(probe, "Movement"))
    probe.run_tick()
    assert place(probe.match) != before


def test_an_edit_is_checked_as_a_file_would_be(probe):
    assert "expected a number from 0.01" in probe.edit(Spot(BALL, Collider, "radius"), "-3")
    assert "either a radius" in probe.edit(Spot(BALL, Collider, "width"), "3")
    assert not probe.session.tampered
    assert probe.edit(Spot(BALL, Velocity, "x"), "12.5") == ""
    assert (motion(probe.match)[0], probe.session.tampered) == (12.5, True)


def test_stepping_back_retraces_edits_and_switches_too(probe):
    digests = {}
    for tick in range(101, 140):
        if tick in (110, 115):
            probe.toggle(named(probe, "Input"))
        probe.run_tick()
        if tick == 120:
            probe.edit(Spot(BALL, Velocity, "x"), "500")
        digests[tick] = probe.match.digest()
    probe.step_system()
    for tick in range(139, 100, -1):
        probe.step_back(1)
        assert (probe.match.tick, probe.match.digest()) == (tick, digests[tick])
