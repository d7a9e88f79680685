"""Real games between two homes, through their routers and a relay of the tests' own."""

import json
import shutil
import signal
import time
from contextlib import ExitStack

import pytest

from tests.conftest import lacking
from tests.support.homes import RELAY, RELAY_HOST, RELAY_PORT, Homes
from tests.support.programs import command

pytestmark = pytest.mark.soak

SEARCH_FOR_A_ROUTER = "239.255.255.250", "udp", 1900


@pytest.fixture
def homes(namespace, monkeypatch):
    if not shutil.which("nft"):
        lacking("the Debian package nftables")
    for name in ("http_proxy", "https_proxy", "all_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    with ExitStack() as stack:
        yield Homes(stack, namespace)


def host(homes, relay, ticks=480):
    """In the first home. Returns the process and its ticket."""
    options = "--mode", "hockey", "--ticks", ticks, "--relay", relay, "--headless", "--json"
    process = homes.computers[0][0].start(*command("host", *options))
    return process, process.stdout.readline().strip()


def join(computer, ticket, relay):
    return computer.start(*command("join", ticket, "--relay", relay, "--headless", "--json"))


def let_play_begin(hosting):
    assert any("has joined" in line for line in hosting.stderr)
    time.sleep(2)


def assert_played_to_the_end(*processes, ticks=480):
    outputs = [each.communicate(timeout=90) for each in processes]
    assert [each.returncode for each in processes] == [0, 0], outputs
    one, other = (json.loads(output.splitlines()[-1]) for output, _ in outputs)
    assert (one["ticks"], one["digest"]) == (ticks, other["digest"])


def refusal(guest):
    errors = guest.communicate(timeout=60)[1]
    assert guest.returncode == 1
    return errors


def test_two_homes_play_through_a_relay(homes):
    homes.start_relay()
    hosting, ticket = host(homes, RELAY)
    assert_played_to_the_end(hosting, join(homes.computers[1][0], ticket, RELAY))


def test_a_ticket_that_was_made_before_the_relay_answered_works_once_it_does(homes):
    hosting, ticket = host(homes, RELAY)
    assert "No relay has answered" in hosting.stderr.readline()
    homes.start_relay()
    assert "the ticket is now endpoint" in hosting.stderr.readline()
    assert_played_to_the_end(hosting, join(homes.computers[1][0], ticket, RELAY))


@pytest.mark.parametrize(
    ("hosts", "guests", "cause"),
    [
        (RELAY, "off", "started with --relay off"),
        ("off", RELAY, "ticket has no relay"),
        (RELAY, RELAY, f"the relay {RELAY} does not answer"),
    ],
)
def test_a_guest_who_cannot_get_through_is_told_why(homes, hosts, guests, cause):
    relay = homes.start_relay()
    _, ticket = host(homes, hosts)
    if hosts == guests:
        relay.kill()
    assert cause in refusal(join(homes.computers[1][0], ticket, guests))


def test_a_match_outlasts_a_restart_of_the_relay(homes):
    relay = homes.start_relay()
    hosting, ticket = host(homes, RELAY)
    guest = join(homes.computers[1][0], ticket, RELAY)
    let_play_begin(hosting)
    relay.kill()
    time.sleep(2)
    homes.start_relay()
    assert_played_to_the_end(hosting, guest)


@pytest.mark.parametrize("seconds", [5, 8])
def test_a_match_outlasts_a_blackout(homes, seconds):
    hosting, ticket = host(homes, "off")
    guest = join(homes.computers[0][1], ticket, "off")
    let_play_begin(hosting)
    homes.routers[0].ip("link set dev port1 nomaster")
    time.sleep(seconds)
    homes.routers[0].ip("link set dev port1 master lan")
    assert_played_to_the_end(hosting, guest)


def test_a_port_that_the_router_opens_carries_a_match_with_no_relay(homes):
    router, relay = homes.start_upnp(0), homes.start_relay()
    hosting, ticket = host(homes, RELAY, ticks=1800)
    guest = join(homes.computers[1][0], ticket, RELAY)
    let_play_begin(hosting)
    relay.kill()
    assert_played_to_the_end(hosting, guest, ticks=1800)
    asked = json.loads(router.stdout.readline())
    assert (asked["action"], asked["LeaseDuration"]) == ("AddPortMapping", "7200")


@pytest.mark.parametrize("relay", [RELAY, "off"])
def test_a_host_contacts_only_what_the_docs_say(homes, relay):
    homes.start_relay()
    hosting, _ = host(homes, relay)
    time.sleep(6)
    hosting.send_signal(signal.SIGINT)
    hosting.wait(30)
    router = {SEARCH_FOR_A_ROUTER, ("192.168.0.1", "udp", 5351)}
    on_the_relay = {
        (RELAY_HOST, "tcp", RELAY_PORT),
        (RELAY_HOST, "tcp", 80),
        (RELAY_HOST, "udp", 7842),
    }
    contacts = homes.computers[0][0].contacts()
    assert SEARCH_FOR_A_ROUTER in contacts
    assert contacts <= router | (on_the_relay if relay == RELAY else set())
