"""The least that a server could do: unpack a move and send four ready-made frames."""

import asyncio
import ssl
import sys
from collections import defaultdict
from pathlib import Path

import msgpack

FRAMES = msgpack.unpackb(Path(sys.argv[1]).read_bytes())
tables = defaultdict(list)


class Seat(asyncio.Protocol):
    def connection_made(self, transport):
        self.transport, self.buffer = transport, b""

    def data_received(self, data):
        self.buffer += data
        while len(self.buffer) >= (end := 4 + int.from_bytes(self.buffer[:4], "big")):
            message, self.buffer = msgpack.unpackb(self.buffer[4:end]), self.buffer[end:]
            if message["type"] == "join":
                self.table = tables[message["table"]]
                self.table.append(self.transport)
            if len(self.table) == len(FRAMES):
                for transport, frame in zip(self.table, FRAMES, strict=True):
                    transport.write(frame)


async def main():
    loop, tls = asyncio.get_running_loop(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(sys.argv[2])
    server = await loop.create_server(Seat, "127.0.0.1", 0, backlog=4096, ssl=tls)
    print(f"listening on 127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
    await server.serve_forever()


asyncio.run(main())
