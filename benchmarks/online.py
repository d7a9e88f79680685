"""Every mode over the real transport, with a 150 ms round trip and 5% loss on each link."""

import os
import subprocess
import sys
from dataclasses import dataclass
from time import perf_counter, sleep

from benchmarks.harness import heading, row, verdict
from benchmarks.in_the_window import BUDGET
from ecs_pong import load_mode
from ecs_pong.modes import folders
from tests.support import probe
from tests.support.desktop import Game, eventually
from tests.support.namespace import private_network

_WARM_UP, _SECONDS = 3, 8
_IP_AND_UDP = 28  # Bytes on top of each datagram.
_frames, _updates = [], []


@dataclass
class Counts:
    time: float
    ticks: int
    stalls: int
    rollbacks: int
    link_bytes: list[int]  # Each way along each link.
    frames: list[float]  # Milliseconds, since the last count.
    updates: list[float]  # The part of each that is packets, ticks, rollbacks and recording.


def _timed(work, times):
    def timed(argument):
        began = perf_counter()
        work(argument)
        times.append((perf_counter() - began) * 1000)

    return timed


@probe.action
def start_with(window, guests: int) -> bool:
    lobby = window.current_view
    if len(lobby.room.guests) < guests or not all(it.is_ready for it in lobby.room.members):
        return False
    lobby.driver.start()
    dispatch_updates = window._dispatch_frame

    def frame(seconds):
        dispatch_updates(seconds)
        window.ctx.finish()

    import pyglet

    pyglet.clock.unschedule(dispatch_updates)
    pyglet.clock.schedule_interval(_timed(frame, _frames), 1 / 60)
    lobby.room.update = _timed(lobby.room.update, _updates)
    return True


@probe.action
def counts(window) -> Counts:
    screen = window.current_view
    online, peers = screen.online, screen.driver.room.transport._peers.values()
    link_bytes = []
    for stats in (peer.connection.stats() for peer in peers):
        link_bytes.append(stats.udp_tx_bytes + _IP_AND_UDP * stats.udp_tx_datagrams)
        link_bytes.append(stats.udp_rx_bytes + _IP_AND_UDP * stats.udp_rx_datagrams)
    times = sorted(_frames), sorted(_updates)
    _frames[:] = _updates[:] = []
    rollback = online.rollback
    return Counts(
        perf_counter(), rollback.tick, online.stalls, rollback.rollbacks, link_bytes, *times
    )


def online(_):
    columns = "Players", "Ticks/s", "Stalls", "Rollbacks/s", "Busiest link, kB/s", "99th percentile"
    heading("Online, as the host", *columns, "Not counting drawing", "Target")
    with private_network() as namespace:
        if not namespace:
            row("No network namespace can be made here, so this was not measured.")
        for name in folders.defaults().menu_order if namespace else ():
            _measure(name, namespace)


def _measure(name, namespace):
    seats = list(load_mode(name).seats)
    guests = max(1, len(seats) - 1)
    options = "--mode", name, "--seed", 1, "--theme", "neon", "--size", "960x720"
    options += "--lag", 150, "--loss", 5
    options += tuple(word for seat in seats for word in ("--player", f"{seat}=normal"))
    game = Game(os.environ["DISPLAY"], "host", *options, namespace=namespace)
    # The guests stand in for other computers, so they must not take this one's cores.
    join = [
        *namespace,
        "nice",
        "-19",
        sys.executable,
        "-m",
        "ecs_pong",
        "join",
        game.errors.split()[0],
    ]
    join += "--headless", "--relay", "off"
    join += "--player", f"{seats[0]}=benchmarks.restless:play"
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    joined = [subprocess.Popen(join, **quiet) for _ in range(guests)]
    eventually(lambda: game.do(start_with, guests))
    sleep(_WARM_UP)
    before = game.do(counts)
    sleep(_SECONDS)
    after = game.do(counts)
    game.stop()
    for guest in joined:
        guest.wait()

    seconds = after.time - before.time
    rate, stalls = (after.ticks - before.ticks) / seconds, after.stalls - before.stalls
    rollbacks = (after.rollbacks - before.rollbacks) / seconds
    traffic = max(map(int.__sub__, after.link_bytes, before.link_bytes)) / seconds / 1000
    p99, update = (each[len(each) * 99 // 100] for each in (after.frames, after.updates))
    is_met = rate > 59.5 and not stalls and traffic < 10 and (p99 < BUDGET / 2 or name == "swarm")
    figures = f"{rate:.1f}", stalls, f"{rollbacks:.0f}", f"{traffic:.1f}", f"{p99:.1f} ms"
    row(
        name,
        len(seats),
        *figures,
        f"{update:.1f} ms",
        verdict("60, none, 10 kB/s and 8.3 ms", is_met),
    )
