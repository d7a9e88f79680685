"""Stands in for an iroh relay: `python relay.py HOST PORT`.

It has no TLS, takes every client at its word, and does not tell one its public address. So two
homes can reach each other directly only if a router opens a port.
"""

import asyncio
import sys
from contextlib import suppress
from http import HTTPStatus

from websockets import ConnectionClosed
from websockets.asyncio.server import broadcast, serve

# The first byte of each frame.
CHALLENGE, WELCOME, PING, PONG = b"\0", b"\2", b"\x09", b"\x0a"
DELIVERED_AS = {b"\4": b"\6", b"\5": b"\7"}  # One datagram, and a batch.
KEY_BYTES = 32

clients = {}


def answer_probe(connection, request):
    return None if request.path == "/relay" else connection.respond(HTTPStatus.OK, "")


async def pass_frames_on(client):
    with suppress(ConnectionClosed):
        await client.send(CHALLENGE + bytes(16))
        key = (await client.recv())[1 : 1 + KEY_BYTES]
        clients[key] = client
        await client.send(WELCOME)
        async for frame in client:
            kind, to, datagrams = frame[:1], frame[1 : 1 + KEY_BYTES], frame[1 + KEY_BYTES :]
            if kind == PING:
                await client.send(PONG + frame[1:])
            elif kind in DELIVERED_AS and to in clients:
                broadcast([clients[to]], DELIVERED_AS[kind] + key + datagrams)


async def main(host, port):
    options = {"subprotocols": ["iroh-relay-v2"], "process_request": answer_probe}
    async with serve(pass_frames_on, host, int(port), **options) as server:
        print("ready", flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
