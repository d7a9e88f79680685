"""The little of online play that the rest of the game needs before a player chooses it."""

from typing import NamedTuple


class OnlineError(Exception):
    """Why online play cannot begin."""


class Options(NamedTuple):
    relay: str | None = None  # A URL, "off", or None for iroh's public relays.
    lag: int = 0  # Milliseconds that are added to the round trip.
    loss: float = 0.0  # The percentage of packets that is thrown away, each way.
