"""Opens a room on the real network, and leaves it. Nothing is imported or opened before this."""

from importlib import import_module
from time import perf_counter, sleep
from typing import TYPE_CHECKING, NamedTuple

from ecs_pong.net.guest import Guest
from ecs_pong.net.host import Host
from ecs_pong.net.options import OnlineError, Options
from ecs_pong.net.room import Room
from ecs_pong.net.tickets import Ticket, new_secret
from ecs_pong.sim.mode import Mode
from ecs_pong.store.files import reason
from ecs_pong.store.packs.archive import PackError
from ecs_pong.store.packs.pack import packed

if TYPE_CHECKING:
    from ecs_pong.net.transport import IrohTransport

POLL_SECONDS = 0.002  # Between updates, where no window sets the pace.
_LEAVING_SECONDS = 1.0


class Invitation(NamedTuple):
    transport: "IrohTransport"
    secret: str

    def ticket(self) -> Ticket:
        """For the host's address as it is now. It may wait for a relay. Raises OnlineError."""
        from ecs_pong.net.transport import written

        return Ticket(written(self.transport.address()), self.secret)


def require_libraries() -> None:
    """Raises OnlineError."""
    try:
        import_module("ecs_pong.net.discovery")
    except (ImportError, OSError) as error:
        raise OnlineError(
            "Online play needs the libraries iroh and zeroconf, which are missing here. They are "
            f"made for 64-bit Linux and Windows, and for Macs with Apple's own chips. ({error})"
        ) from None


def pack_of(mode: Mode) -> bytes:
    """Raises OnlineError."""
    try:
        return packed(mode, with_comments=False)
    except (PackError, OSError) as error:
        cause = reason(error) if isinstance(error, OSError) else error
        raise OnlineError(f"This mode cannot be sent to guests: {cause}") from None


def host(options: Options, name: str, mode: Mode) -> tuple[Host, Invitation]:
    """Raises OnlineError."""
    require_libraries()
    from ecs_pong.net.transport import IrohTransport

    pack, secret, transport = pack_of(mode), new_secret(), IrohTransport(options)
    return Host(transport, name, secret, mode, pack), Invitation(transport, secret)


def join(options: Options, name: str, ticket: Ticket, spectates: bool = False) -> Guest:
    """Raises OnlineError."""
    require_libraries()
    from ecs_pong.net.transport import IrohTransport

    return Guest(IrohTransport(options, ticket.address), name, ticket.secret, spectates)


def leave(room: Room) -> None:
    """A host first plays on for a moment, so that its guests all end on the same tick."""
    try:
        if isinstance(room, Host) and room.is_open:
            room.stop()
            deadline = perf_counter() + _LEAVING_SECONDS
            while room.is_playing and (now := perf_counter()) < deadline:
                room.update(now)
                sleep(POLL_SECONDS)
    finally:
        room.close()
