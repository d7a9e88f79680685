"""Marks a PNG or a GIF as made by the game, so that a later `render` may replace it.

The mark is a comment with a checksum of the file. Editors often keep comments, and a picture
that someone has edited is theirs.
"""

import zlib
from pathlib import Path

_NAME = b"ecs-pong "
_PNG_END_BYTES, _GIF_END_BYTES = 12, 1  # The comment goes just before these.
_TAIL_BYTES = 64


def marked(picture: bytes) -> bytes:
    text = _NAME + b"%08x" % zlib.crc32(picture)
    if picture.startswith(b"GIF"):
        end, comment = _GIF_END_BYTES, b"\x21\xfe" + bytes([len(text)]) + text + b"\0"
    else:
        end, chunk = _PNG_END_BYTES, b"tEXtSoftware\0" + text
        comment = (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)
    return picture[:-end] + comment + picture[-end:]


def is_marked(path: Path) -> bool:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - _TAIL_BYTES))
        if _NAME not in file.read():
            return False
    content = path.read_bytes()
    end = _GIF_END_BYTES if content.startswith(b"GIF") else _PNG_END_BYTES
    comment_bytes = len(marked(content[:3])) - 3
    return content == marked(content[: -end - comment_bytes] + content[-end:])
