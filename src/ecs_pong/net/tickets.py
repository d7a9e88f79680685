"""A ticket is the host's address followed by a secret, all in lower-case letters and digits."""

import re
import secrets
from typing import NamedTuple

from ecs_pong.net.options import OnlineError

_SECRET_LENGTH = 20  # Hexadecimal digits: 80 bits, which can only be guessed at the host's door.
_TICKET = re.compile(  # Any "endpoint" starts afresh, since what came before it may be cut off.
    rf"(endpoint(?:(?!endpoint)[a-z2-7]){{50,2000}})0((?:(?!endpoint)[0-9a-f]){{{_SECRET_LENGTH}}})"
)


class Ticket(NamedTuple):
    address: str
    secret: str = ""  # A game that is found on the local network has none.

    def __str__(self) -> str:
        return f"{self.address}0{self.secret}"  # No address has a zero in it.


def new_secret() -> str:
    return secrets.token_hex(_SECRET_LENGTH // 2)


def read_ticket(text: str) -> Ticket:
    """From a message that may have other words round it, and may have wrapped it."""
    joined = re.sub(r"[\W_]", "", text[:10_000]).lower()
    if found := _TICKET.findall(joined):
        return Ticket(*found[-1])
    if "endpoint" in joined:
        raise OnlineError("That ticket is damaged or cut short. Copy the whole of it again.")
    raise OnlineError('That is not a ticket. One is a long word that starts with "endpoint".')
