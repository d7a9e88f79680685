"""Connections through iroh, which encrypts them and finds a way through home routers.

It runs on a thread of its own, so that a connection outlasts a slow frame. Messages go along one
QUIC stream, each after its length, and packets go as datagrams.
"""

import asyncio
import atexit
from collections import deque
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from random import random
from threading import Thread
from time import perf_counter
from typing import Any, Literal

import iroh

from ecs_pong.net.netcode.messages import MOST_JSON_BYTES
from ecs_pong.net.netcode.packets import ProtocolError
from ecs_pong.net.options import OnlineError, Options
from ecs_pong.net.room import Arrival
from ecs_pong.store.packs.archive import MAX_BYTES

_PROTOCOL = b"ecs-pong"
_MOST_CONNECTIONS = 16
_RATE = 240  # Packets and messages a second, from one peer.
_BURST = 3000  # At once, as when all that was queued in an outage arrives.
_BYTES_AS_ONE = 200_000  # A long message counts as several.
_CHUNK_BYTES = 8192  # iroh copies a byte at a time, so a whole pack would hold up every link.
_RELAY_SECONDS, _CONNECT_SECONDS, _CLOSE_SECONDS = 5, 15, 2


@dataclass
class _Peer:
    connection: iroh.Connection
    outbox: "asyncio.Queue[bytes | None]" = field(default_factory=asyncio.Queue)  # None ends it.
    allowance: float = _BURST
    counted_at: float = 0.0


class IrohTransport:
    def __init__(self, options: Options, host: str | None = None) -> None:
        """It connects to the `host` at that address or, with none, listens. Raises OnlineError."""
        self._endpoint: Future[iroh.Endpoint] = Future()  # Once it has a relay, or has waited.
        self.on_late_relay: Callable[[], object] = lambda: None
        """Called, on another thread, if a relay answers only after the wait for one."""
        self._relay, self._lag, self._loss = options
        self._peers: dict[int, _Peer] = {}
        self._numbers = count()
        self._arrivals: deque[Arrival] = deque()
        self._tasks: set[asyncio.Task[None]] = set()
        self._closing = asyncio.Event()
        try:
            target = iroh.EndpointTicket.from_string(host).endpoint_addr() if host else None
        except iroh.IrohError:
            raise OnlineError("That ticket is damaged. Copy the whole of it again.") from None
        if target and self._relay is None:  # A guest needs the host's relay, and no other.
            self._relay = target.relay_url() or "off"
        self._loop = asyncio.new_event_loop()
        run = self._loop.run_until_complete
        self._thread = Thread(target=run, args=[self._run(target)], name="network", daemon=True)
        self._thread.start()
        atexit.register(self._finish)

    @property
    def is_ready(self) -> bool:
        """Whether `address` will answer at once."""
        return self._endpoint.done()

    @property
    def has_relay(self) -> bool:
        """Whether one has answered. Raises OnlineError."""
        return self._endpoint.result().addr().relay_url() is not None

    def address(self) -> iroh.EndpointAddr:
        """As it is now, with a chosen relay even if that is yet to answer. Raises OnlineError."""
        own, chosen = self._endpoint.result().addr(), None if self._relay == "off" else self._relay
        return iroh.EndpointAddr(own.id(), own.relay_url() or chosen, own.direct_addresses())

    def poll(self, now: float) -> list[Arrival]:
        arrivals = []
        while self._arrivals and self._arrivals[0].time <= now:
            arrivals.append(self._arrivals.popleft())
        return arrivals

    def send_message(self, peer: int, data: bytes) -> None:
        self._post(peer, len(data).to_bytes(4) + data)

    def send_packet(self, peer: int, data: bytes) -> None:
        if (found := self._peers.get(peer)) and not self._is_lost():
            with suppress(iroh.IrohError):  # If the connection has closed, the reader will say so.
                found.connection.send_datagram(data)

    def disconnect(self, peer: int) -> None:
        self._post(peer, None)

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._closing.set)

    def _finish(self) -> None:
        """The last messages need time, and iroh must not call into a Python that has shut down."""
        self.close()
        self._thread.join(3 * _CLOSE_SECONDS)

    def _post(self, peer: int, data: bytes | None) -> None:
        if found := self._peers.get(peer):
            self._loop.call_soon_threadsafe(found.outbox.put_nowait, data)

    def _is_lost(self) -> bool:
        return random() * 100 < self._loss

    def _arrive(
        self, peer: int, kind: Literal["opened", "message", "packet", "closed"], data: bytes = b""
    ) -> None:
        """All of `lag` is added on the way in. Neither end can tell that from half each way."""
        self._arrivals.append(Arrival(peer, kind, data, perf_counter() + self._lag / 1000))

    async def _run(self, host: iroh.EndpointAddr | None) -> None:
        try:
            endpoint = await self._bind(listens=host is None)
        except iroh.IrohError as error:
            problem = f"The network cannot be used: {error.message()}"
            self._endpoint.set_exception(OnlineError(problem))
            self._arrive(0, "closed", f"cannot be reached. {problem}".encode())
            return
        main = asyncio.create_task(self._dial(endpoint, host) if host else self._listen(endpoint))
        await self._closing.wait()
        for peer in self._peers.values():
            peer.outbox.put_nowait(None)
        main.cancel()
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=_CLOSE_SECONDS)
        with suppress(TimeoutError):
            await asyncio.wait_for(endpoint.close(), _CLOSE_SECONDS)
        for task in (left := asyncio.all_tasks() - {asyncio.current_task()}):
            task.cancel()
        await asyncio.gather(*left, return_exceptions=True)

    async def _bind(self, listens: bool) -> iroh.Endpoint:
        """The minimal preset publishes the address nowhere. It is only in the ticket."""
        relay = self._relay
        if relay is None:
            relay_mode = iroh.RelayMode.default_mode()
        elif relay == "off":
            relay_mode = iroh.RelayMode.disabled()
        else:
            relay_mode = iroh.RelayMode.custom_from_urls([relay])
        protocols = [_PROTOCOL] if listens else []
        options = iroh.EndpointOptions(
            preset=iroh.preset_minimal(), relay_mode=relay_mode, alpns=protocols
        )
        return await iroh.Endpoint.bind(options)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _dial(self, endpoint: iroh.Endpoint, host: iroh.EndpointAddr) -> None:
        self._endpoint.set_result(endpoint)
        try:
            async with asyncio.timeout(_CONNECT_SECONDS):
                connection = await endpoint.connect(host, _PROTOCOL)
                stream = await connection.open_bi()
        except (iroh.IrohError, TimeoutError):
            self._arrive(0, "closed", self._why_unreachable(host).encode())
        else:
            self._spawn(self._serve(connection, stream, MAX_BYTES + MOST_JSON_BYTES))

    def _why_unreachable(self, host: iroh.EndpointAddr) -> str:
        """It follows "The host"."""
        if not host.relay_url():
            return (
                "cannot be reached. Its ticket has no relay, so it works only on the host's own "
                "network. If you are on that, it may have stopped hosting"
            )
        if self._relay == "off":
            return "cannot be reached without a relay, and this game was started with --relay off"
        if not self.has_relay:
            return f"cannot be reached, since the relay {self._relay} does not answer here"
        return "cannot be reached, and may have stopped hosting"

    async def _listen(self, endpoint: iroh.Endpoint) -> None:
        if self._relay != "off":  # Without one, it can still be reached on the local network.
            self._relay_watch = asyncio.create_task(self._await_relay(endpoint))
            await asyncio.wait([self._relay_watch], timeout=_RELAY_SECONDS)
        self._endpoint.set_result(endpoint)
        while incoming := await endpoint.accept_next():
            if len(self._tasks) < _MOST_CONNECTIONS:
                self._spawn(self._accept(incoming))
            else:
                with suppress(iroh.IrohError):
                    await incoming.refuse()

    async def _await_relay(self, endpoint: iroh.Endpoint) -> None:
        await endpoint.online()
        if self.is_ready and not self._closing.is_set():
            self.on_late_relay()

    async def _accept(self, incoming: iroh.Incoming) -> None:
        with suppress(iroh.IrohError, TimeoutError):
            async with asyncio.timeout(_CONNECT_SECONDS):
                connection = await (await incoming.accept()).connect()
                connection.set_receive_window(MOST_JSON_BYTES)
                stream = await connection.accept_bi()
            await self._serve(connection, stream, MOST_JSON_BYTES)

    async def _serve(self, connection: iroh.Connection, stream: iroh.BiStream, most: int) -> None:
        """Until either end is done, or the peer breaks a limit. `most` is a message's bytes."""
        number, peer = next(self._numbers), _Peer(connection)
        self._peers[number] = peer
        self._arrive(number, "opened")
        reader = asyncio.create_task(self._read_messages(number, peer, stream.recv(), most))
        others = self._read_packets(number, peer), self._write(peer, stream.send())
        tasks = [reader, *map(asyncio.create_task, others)]
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        connection.close(0, b"")
        ends = await asyncio.gather(*tasks[:2], return_exceptions=True)
        tasks[2].cancel()
        await asyncio.gather(tasks[2], return_exceptions=True)
        del self._peers[number]
        faults = [f"sent {end}" for end in ends if isinstance(end, ProtocolError)]
        self._arrive(number, "closed", "".join(faults[:1]).encode())

    async def _read_messages(
        self, number: int, peer: _Peer, stream: iroh.RecvStream, most: int
    ) -> None:
        while True:
            size = int.from_bytes(await stream.read_exact(4))
            if size > most:
                raise ProtocolError("a message that is too long")
            _count(peer, 1 + size // _BYTES_AS_ONE)
            self._arrive(number, "message", await stream.read_exact(size))

    async def _read_packets(self, number: int, peer: _Peer) -> None:
        while True:
            data = await peer.connection.read_datagram()
            _count(peer, 1)
            if not self._is_lost():
                self._arrive(number, "packet", data)

    async def _write(self, peer: _Peer, stream: iroh.SendStream) -> None:
        while data := await peer.outbox.get():
            for at in range(0, len(data), _CHUNK_BYTES):
                await stream.write_all(data[at : at + _CHUNK_BYTES])
        await stream.finish()
        await asyncio.sleep(_CLOSE_SECONDS)  # The peer closes sooner, once it has read it all.


def _count(peer: _Peer, cost: int) -> None:
    """A token bucket."""
    now = perf_counter()
    peer.allowance = min(_BURST, peer.allowance + (now - peer.counted_at) * _RATE) - cost
    peer.counted_at = now
    if peer.allowance < 0:
        raise ProtocolError("too much, too fast")


def written(address: iroh.EndpointAddr) -> str:
    return str(iroh.EndpointTicket.from_addr(address))
