"""What each end of a link sends in every tick. A packet may be lost, repeated or overtaken."""

import struct
import zlib
from functools import lru_cache
from typing import Final, NamedTuple

from ecs_pong.sim.command import AXIS_STEPS, Command

MOST_IN_A_DATAGRAM: Final = 80
"""Commands for each seat. Four seats' worth fit in one datagram, even uncompressed."""
MOST_IN_A_MESSAGE: Final = 0xFFFF
STAMP_WRAP: Final = 1 << 16  # milliseconds

_HEADER = struct.Struct("<HIIHHI4s")
_RUN = struct.Struct("<IH")
_RAW_DEFLATE = -9  # No header or checksum, and a small window.


class ProtocolError(Exception):
    """A peer has sent something that the game never sends."""


class Run(NamedTuple):
    """One seat's commands, which travel only one way along a link."""

    start: int
    """The sender's: how many commands come before these. The receiver's: how many it has."""
    commands: list[Command]


class Packet(NamedTuple):
    match: int  # Its number, so that a late packet does not count in the rematch.
    sequence: int  # It counts up, which shows how many are lost.
    tick: int
    stamp: int  # The sender's clock.
    echo: int  # The latest stamp that it got, plus the time since then. 0 if it has got none.
    digest_tick: int
    digest: bytes
    runs: list[Run]


def encode(packet: Packet) -> bytes:
    """Each axis is kept together, since one that is at rest then compresses to nothing."""
    parts = [_HEADER.pack(*packet[:-1])]
    for start, commands in packet.runs:
        steps = [round(each[axis] * AXIS_STEPS) for axis in range(3) for each in commands]
        parts += _RUN.pack(start, len(commands)), struct.pack(f"{len(steps)}b", *steps)
    return zlib.compress(b"".join(parts), wbits=_RAW_DEFLATE)


def decode(data: bytes, most_commands: int = MOST_IN_A_DATAGRAM, most_seats: int = 4) -> Packet:
    """Raises ProtocolError."""
    inflater = zlib.decompressobj(_RAW_DEFLATE)
    try:
        raw = inflater.decompress(data, _HEADER.size + most_seats * (_RUN.size + 3 * most_commands))
        header, at, runs = _HEADER.unpack_from(raw), _HEADER.size, list[Run]()
        while at < len(raw) and len(runs) < most_seats:
            start, count = _RUN.unpack_from(raw, at)
            steps = struct.unpack_from(f"{3 * count}b", raw, at + _RUN.size)
            axes = steps[:count], steps[count : 2 * count], steps[2 * count :]
            runs.append(Run(start, list(map(_command, *axes))))
            at += _RUN.size + 3 * count
    except (zlib.error, struct.error):
        raise ProtocolError("a damaged packet") from None
    if at < len(raw) or not inflater.eof or inflater.unused_data:
        raise ProtocolError("a packet of the wrong size")
    return Packet._make([*header, runs])


@lru_cache(maxsize=4096)
def _command(x: int, y: int, action: int) -> Command:
    return Command(x / AXIS_STEPS, y / AXIS_STEPS, bool(action))
