"""The little of online play that the rest of the game needs before a player chooses it."""

from typing import NamedTuple

SERVICE = "_ecs-pong._udp.local."
"""What a game is announced as, on the local network."""


class OnlineError(Exception):
    """Why online play cannot begin."""


class Options(NamedTuple):
    relay: str | None = None  # A URL, "off", or None for iroh's public relays.
    lag: int = 0  # Milliseconds that are added to the round trip.
    loss: float = 0.0  # The percentage of packets that is thrown away, each way.
