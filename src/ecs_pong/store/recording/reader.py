"""Opens a recording of any format, and hands out its lines."""

from collections.abc import Iterator
from io import BytesIO
from itertools import islice, pairwise
from pathlib import Path

from ecs_pong.store.recording import container
from ecs_pong.store.recording.container import Chunk, RecordingError, unpack
from ecs_pong.store.recording.records import MAX_TICKS, BlockIndex, Header, Line, Look, parse


class Recording:
    """Raises RecordingError, on opening or as lines are read."""

    header: Header

    def __init__(self, path: Path, content: bytes | None = None) -> None:
        """Given `content`, the path says only where to look for art."""
        self.path = path
        self.ticks = 0
        self.block_starts: list[int] = []
        self.is_cut_short = False
        """Whether it stops before its match did, as when the game was killed."""
        self._blocks: list[list[bytes]] = []  # Each is the parts of one zlib stream.
        version, body = container.split_signature(content or container.read_file(path))
        if version == 1:
            self._read_format_1(body)
        else:
            self._read_format_2(body)
        starts = self.block_starts
        in_order = all(start < end for start, end in pairwise([*starts, self.ticks + 1]))
        if len(starts) != len(self._blocks) or starts[:1] != [0] or not in_order:
            raise RecordingError("it is damaged: its blocks do not match its header")

    def lines(self, block: int) -> Iterator[Line]:
        """The whole scene at the block's start, and then each tick up to the next block's."""
        start, end = [*self.block_starts, self.ticks][block : block + 2]
        count = 0
        for text in islice(BytesIO(unpack(b"".join(self._blocks[block]))), end - start + 1):
            count += 1
            yield {} if text == b"\n" else parse(Line, text)
        if count != end - start + 1:
            raise RecordingError("it is damaged: a block is shorter than its header says")

    def _read_format_1(self, body: bytes) -> None:
        first, *blocks = container.read_blocks(body) or [b""]
        text = unpack(first)
        contents, self.header = parse(BlockIndex, text), parse(Header, text)
        self.ticks, self.block_starts = contents["ticks"], contents["block_starts"]
        self._blocks = [[block] for block in blocks]

    def _read_format_2(self, body: bytes) -> None:
        chunks = container.read_chunks(body)
        if first := next(chunks, None):
            self.header = parse(Header, unpack(first.data))
        self.is_cut_short = True
        self._room_for_looks = container.MAX_BLOCK_BYTES
        for chunk in chunks:
            self._take_in(chunk)
            if self.ticks > MAX_TICKS:
                raise RecordingError(f"it is over the limit of {MAX_TICKS:,} ticks")
        if not self._blocks:
            raise RecordingError("it is cut off before its first tick")

    def _take_in(self, chunk: Chunk) -> None:
        if not self.is_cut_short:
            raise RecordingError("it is damaged: it goes on after its end")
        if chunk.kind == container.BLOCK:
            self.block_starts.append(self.ticks)
            self._blocks.append([chunk.data])
            self.ticks += chunk.ticks
        elif chunk.kind == container.MORE and chunk.ticks and self._blocks:
            self._blocks[-1].append(chunk.data)
            self.ticks += chunk.ticks
        elif chunk.kind == container.LOOKS:
            text = unpack(chunk.data, self._room_for_looks)
            self._room_for_looks -= len(text)
            self.header["looks"] += parse(list[Look], text)
        elif chunk.kind == container.TAMPERED:
            self.header["tampered"] = True
        elif chunk.kind == container.END:
            self.is_cut_short = False
        else:
            raise RecordingError(f"it is damaged: a chunk of kind {chunk.kind!r} is out of place")
