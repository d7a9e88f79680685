"""The outside of a recording: a signature, a checksum and compressed blocks."""

import re
import zlib
from hashlib import sha256
from pathlib import Path

FORMAT = 1
SUFFIX = ".pong"
MAX_FILE_BYTES = 256_000_000
MAX_BLOCK_BYTES = 64_000_000  # Once unpacked.

_SIGNATURE = re.compile(rb"ecs-pong recording (\d{1,6})\n")
_CHECKSUM_BYTES = 32
_LENGTH_BYTES = 4


class RecordingError(Exception):
    """A recording cannot be played. Its text says why."""


def pack(blocks: list[bytes]) -> bytes:
    body = b"".join(len(block).to_bytes(_LENGTH_BYTES) + block for block in blocks)
    return b"ecs-pong recording %d\n" % FORMAT + sha256(body).digest() + body


def read_blocks(path: Path) -> list[bytes]:
    """Still compressed."""
    try:
        if not path.is_file():
            raise RecordingError("there is no such file")
        if path.stat().st_size > MAX_FILE_BYTES:
            raise RecordingError(f"it is over the limit of {MAX_FILE_BYTES:,} bytes")
        content = path.read_bytes()
    except OSError as error:
        raise RecordingError(f"cannot read it: {error.strerror}") from None
    signature = _SIGNATURE.match(content)
    if not signature:
        raise RecordingError("it is not an ecs-pong recording")
    if int(signature[1]) > FORMAT:
        raise RecordingError("it is from a newer version of the game; upgrade to watch it")
    at = signature.end() + _CHECKSUM_BYTES
    if int(signature[1]) < 1 or sha256(content[at:]).digest() != content[signature.end() : at]:
        raise RecordingError("it is cut off or has been altered")
    blocks = []
    while at < len(content):
        start = at + _LENGTH_BYTES
        at = start + int.from_bytes(content[at:start])
        if at == start:
            raise RecordingError("it is damaged: a block is empty")
        blocks.append(content[start:at])
    return blocks


def unpack(block: bytes) -> bytes:
    stream = zlib.decompressobj()
    try:
        content = stream.decompress(block, MAX_BLOCK_BYTES)
    except zlib.error as error:
        raise RecordingError(f"it is damaged: {error}") from None
    if not stream.eof:
        raise RecordingError(f"a block is cut off, or over the limit of {MAX_BLOCK_BYTES:,} bytes")
    return content
