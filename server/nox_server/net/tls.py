"""TLS over bytes that have already been read.

asyncio's own TLS must be chosen before the first byte. Choosing after it lets one port tell a
plain client, or a browser, what it should do instead.
"""

import ssl
from collections.abc import Callable

HANDSHAKE = b"\x16\x03"
"""How a TLS connection begins. As a frame's length it would be far over the limit."""
# A read takes one record off the input, and none holds more than this.
_RECORD_BYTES = 16 * 1024


class TlsLayer:
    __slots__ = ("_incoming", "_outgoing", "_send", "_tls", "ready")

    def __init__(self, context: ssl.SSLContext, send: Callable[[bytes], None]) -> None:
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        self._tls = context.wrap_bio(self._incoming, self._outgoing, server_side=True)
        self._send = send
        self.ready = False

    def decrypt(self, data: bytes) -> bytes:
        """The plain text that `data` completes. Raises ssl.SSLError."""
        self._incoming.write(data)
        plain = b""
        try:
            if not self.ready:
                self._tls.do_handshake()
                self.ready = True
            while self._incoming.pending:
                if not (record := self._tls.read(_RECORD_BYTES)):
                    raise ssl.SSLZeroReturnError
                plain += record
        except ssl.SSLWantReadError:
            pass
        except ssl.SSLZeroReturnError:
            # The peer said goodbye. What came before it still counts.
            self.ready = False
            if not plain:
                raise
        finally:
            self._flush()
        return plain

    def write(self, data: bytes) -> None:
        if self.ready:
            self._tls.write(data)
            self._flush()

    def _flush(self) -> None:
        if data := self._outgoing.read():
            self._send(data)
