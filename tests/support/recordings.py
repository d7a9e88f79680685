"""Builds recording files by hand, with the right checksums."""

from hashlib import sha256

from ecs_pong.store.recording import container


def format_1(blocks):
    body = b"".join(len(block).to_bytes(4) + block for block in blocks)
    return b"ecs-pong recording 1\n" + sha256(body).digest() + body


def format_2(chunks):
    content = container.SIGNATURE
    for chunk in chunks:
        content += container.pack_chunk(chunk, content)
    return content
