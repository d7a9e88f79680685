"""The outside of a recording: a signature, and then compressed chunks with checksums."""

import re
import struct
import zlib
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

FORMAT = 2
SIGNATURE = b"ecs-pong recording %d\n" % FORMAT
SUFFIX = ".pong"
MAX_FILE_BYTES = 256_000_000
MAX_BLOCK_BYTES = 64_000_000  # Once unpacked.

# The kinds of chunk.
HEADER, LOOKS, TAMPERED, BLOCK, MORE, END = b"H", b"L", b"T", b"B", b"M", b"E"

_ANY_SIGNATURE = re.compile(rb"ecs-pong recording (\d{1,6})\n")
_HEAD = struct.Struct(">cII")  # A chunk's kind, its ticks and the length of its data.


class RecordingError(Exception):
    """A recording cannot be played. Its text says why."""


class Chunk(NamedTuple):
    kind: bytes
    ticks: int = 0
    data: bytes = b""


def is_recording(path: Path) -> bool:
    with path.open("rb") as file:
        return bool(_ANY_SIGNATURE.match(file.read(64)))


def read_file(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise RecordingError("there is no such file")
        if path.stat().st_size > MAX_FILE_BYTES:
            raise RecordingError(f"it is over the limit of {MAX_FILE_BYTES:,} bytes")
        return path.read_bytes()
    except OSError as error:
        raise RecordingError(f"cannot read it: {error.strerror}") from None


def split_signature(content: bytes) -> tuple[int, bytes]:
    """The format, and the rest of the file."""
    signature = _ANY_SIGNATURE.match(content)
    if not signature or int(signature[1]) < 1:
        raise RecordingError("it is not an ecs-pong recording")
    if int(signature[1]) > FORMAT:
        raise RecordingError("it is from a newer version of the game; upgrade to watch it")
    return int(signature[1]), content[signature.end() :]


def pack_chunk(chunk: Chunk, before: bytes | bytearray) -> bytes:
    """The bytes that follow `before`. Each checksum goes on from the one that precedes it.

    The head has its own, so that a damaged length is not taken for a file that was cut short.
    """
    head = _HEAD.pack(chunk.kind, chunk.ticks, len(chunk.data))
    head_sum = zlib.crc32(head, int.from_bytes(before[-4:]) if before != SIGNATURE else 0)
    return head + head_sum.to_bytes(4) + chunk.data + zlib.crc32(chunk.data, head_sum).to_bytes(4)


def read_chunks(body: bytes) -> Iterator[Chunk]:
    """Format 2: every whole chunk. A last one that is incomplete is left out."""
    written = len(body.rstrip(b"\0"))  # A power cut can leave zeros in place of the last bytes.
    at = checksum = 0

    def take(length: int) -> bytes | None:
        nonlocal at, checksum
        part, at = body[at : at + length], at + length + 4
        checksum = zlib.crc32(part, checksum)
        if body[at - 4 : at] == checksum.to_bytes(4):
            return part
        if at <= written:
            raise RecordingError("it is damaged or has been altered: a checksum is wrong")
        return None

    while head := take(_HEAD.size):
        kind, ticks, length = _HEAD.unpack(head)
        if (data := take(length)) is None:
            return
        yield Chunk(kind, ticks, data)


def read_blocks(body: bytes) -> list[bytes]:
    """Format 1: the header and then each block, still compressed."""
    at = sha256().digest_size
    if sha256(body[at:]).digest() != body[:at]:
        raise RecordingError("it is cut off or has been altered")
    blocks = []
    while at < len(body):
        start = at + 4
        at = start + int.from_bytes(body[at:start])
        if at == start:
            raise RecordingError("it is damaged: a block is empty")
        blocks.append(body[start:at])
    return blocks


def unpack(data: bytes, most: int = MAX_BLOCK_BYTES) -> bytes:
    try:
        content = zlib.decompressobj().decompress(data, most + 1)
    except zlib.error as error:
        raise RecordingError(f"it is damaged: {error}") from None
    if len(content) > most:
        raise RecordingError(f"a block is over the limit of {MAX_BLOCK_BYTES:,} bytes")
    return content
