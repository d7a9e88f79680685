"""Opens a recording, and hands out its lines."""

from collections.abc import Iterator
from io import BytesIO
from itertools import islice, pairwise
from pathlib import Path

from ecs_pong.store.recording.container import RecordingError, read_blocks, unpack
from ecs_pong.store.recording.records import Header, Line, parse


class Recording:
    """Raises RecordingError, on opening or as lines are read."""

    def __init__(self, path: Path) -> None:
        self.path = path
        header, *self._blocks = read_blocks(path) or [b""]
        self.header = parse(Header, unpack(header))
        self.ticks = self.header["ticks"]
        self.block_starts = starts = self.header["block_starts"]
        in_order = all(start < end for start, end in pairwise([*starts, self.ticks + 1]))
        if len(starts) != len(self._blocks) or starts[:1] != [0] or not in_order:
            raise RecordingError("it is damaged: its blocks do not match its header")

    def lines(self, block: int) -> Iterator[Line]:
        """The whole scene at the block's start, and then each tick up to the next block's."""
        start, end = [*self.block_starts, self.ticks][block : block + 2]
        count = 0
        for text in islice(BytesIO(unpack(self._blocks[block])), end - start + 1):
            count += 1
            yield {} if text == b"\n" else parse(Line, text)
        if count != end - start + 1:
            raise RecordingError("it is damaged: a block is shorter than its header says")

    def all_ticks(self) -> Iterator[Line]:
        for block in range(len(self._blocks)):
            yield from islice(self.lines(block), 1, None)
