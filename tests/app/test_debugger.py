"""What the inspector does to a match."""

import pytest

from ecs_pong import Collider, Command, Match, Position, Velocity, load_mode
from ecs_pong.app.inspector.debugger import Debugger, Field
from ecs_pong.session.session import Session
from tests.support.courts import motion, place

BALL = 2


@pytest.fixture
def debugger():
    session = Session(Match(load_mode("ai"), 1))
    for _ in range(100):
        session.tick({})
    return Debugger(
        session, lambda: {"bottom": Command(x=session.match.tick % 7 - 3)}, lambda: None
    )


def named(debugger, title):
    return next(system for system in debugger.match.schedule.systems if system.title() == title)


def test_only_looking_is_not_tampering(debugger):
    debugger.run_tick()
    assert (debugger.match.tick, debugger.session.tampered) == (101, False)
    assert debugger.microseconds[named(debugger, "Collision")] > 0


def test_stepping_one_system_shows_what_it_changed(debugger):
    while debugger.next_system is not named(debugger, "Movement"):
        debugger.step_system()
    debugger.step_system()
    assert {spot.kind for spot in debugger.changed} == {Position}
    assert Field(BALL, Position, "y") in debugger.changed
    debugger.step_tick()
    assert (debugger.match.tick, debugger.next_system, debugger.session.tampered) == (
        101,
        None,
        True,
    )


def test_a_system_can_be_switched_off_and_on(debugger):
    before = place(debugger.match)
    debugger.toggle(named(debugger, "Movement"))
    debugger.run_tick()
    assert place(debugger.match) == before
    debugger.toggle(named(debugger, "Movement"))
    debugger.run_tick()
    assert place(debugger.match) != before


def test_an_edit_is_checked_as_a_file_would_be(debugger):
    assert "expected a number from 0.01" in debugger.edit(Field(BALL, Collider, "radius"), "-3")
    assert "either a radius" in debugger.edit(Field(BALL, Collider, "width"), "3")
    assert not debugger.session.tampered
    assert debugger.edit(Field(BALL, Velocity, "x"), "12.5") == ""
    assert (motion(debugger.match)[0], debugger.session.tampered) == (12.5, True)


def test_stepping_back_retraces_edits_and_switches_too(debugger):
    digests = {}
    for tick in range(101, 140):
        if tick in (110, 115):
            debugger.toggle(named(debugger, "Input"))
        debugger.run_tick()
        if tick == 120:
            debugger.edit(Field(BALL, Velocity, "x"), "500")
        digests[tick] = debugger.match.digest()
    debugger.step_system()
    for tick in range(139, 100, -1):
        debugger.step_back(1)
        assert (debugger.match.tick, debugger.match.digest()) == (tick, digests[tick])
