"""Finds games on the local network, by multicast DNS. No secret is ever announced."""

import atexit
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread

import iroh
from zeroconf import Error, ServiceBrowser, ServiceInfo, ServiceStateChange, Zeroconf

from ecs_pong.modes.problems import printable
from ecs_pong.net.options import SERVICE
from ecs_pong.net.transport import written

_MOST_ADDRESSES = 8  # So that they fit the 255 bytes of a TXT entry.
_MOST_GAMES = 20


class _Responder:
    """zeroconf takes a second to start and to stop, so it does both on a thread."""

    def __init__(self, start: Callable[[Zeroconf], object]) -> None:
        self._closing = Event()
        self._thread = Thread(target=self._run, args=[start], name="discovery", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        atexit.register(self._thread.join, 1)

    def _run(self, start: Callable[[Zeroconf], object]) -> None:
        # With no local network there is nobody to find, and tickets still work.
        with suppress(OSError, RuntimeError, Error), Zeroconf() as zeroconf:
            start(zeroconf)
            self._closing.wait()


class Announcement(_Responder):
    def __init__(self, name: str, address: iroh.EndpointAddr) -> None:
        nearby = [it for it in address.direct_addresses() if "[" not in it][:_MOST_ADDRESSES]
        label = address.id().fmt_short()
        info = ServiceInfo(
            SERVICE,
            f"{label}.{SERVICE}",
            port=int(nearby[0].rpartition(":")[2]) if nearby else 0,
            properties={
                "name": name[:24],
                "at": written(iroh.EndpointAddr(address.id(), None, nearby)),
            },
            server=f"{label}.local.",
            parsed_addresses=[each.rpartition(":")[0] for each in nearby],
        )
        super().__init__(lambda zeroconf: zeroconf.register_service(info))


class Search(_Responder):
    def __init__(self) -> None:
        self._found: dict[str, tuple[str, str]] = {}
        super().__init__(lambda zeroconf: ServiceBrowser(zeroconf, SERVICE, [self._on_change]))

    @property
    def games(self) -> list[tuple[str, str]]:
        """The name and the address of each host."""
        return list(self._found.values())

    def _on_change(
        self, zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange
    ) -> None:
        if state_change is ServiceStateChange.Removed:
            self._found.pop(name, None)
        elif len(self._found) < _MOST_GAMES:
            with suppress(Error):  # A name that is not a service's.
                info = zeroconf.get_service_info(service_type, name)
                if info and (address := info.decoded_properties.get("at")):
                    host = printable((info.decoded_properties.get("name") or "?")[:24])
                    self._found[name] = host, address
