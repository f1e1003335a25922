"""The control channel's contact file, and lines signed with the secret in it.

    command -> a nonce
    server  -> a nonce, then a signed empty line
    command -> the signed order
    server  -> the signed outcome

The secret is never sent, and the server signs first. So whoever has the port of a dead server
learns nothing, and is not believed.
"""

import hmac
import os
import secrets
from pathlib import Path
from typing import Annotated, Literal

import msgspec

FILE_NAME = "control.json"
LOOPBACK = "127.0.0.1"
LINE_BYTES = 1024
"""For any line but the outcome, which may list everybody."""

_Step = Literal[b"greeting", b"order", b"outcome"]


class ForgedError(ValueError):
    """The other end does not know the secret."""


class Contact(msgspec.Struct, frozen=True):
    port: Annotated[int, msgspec.Meta(ge=1, le=65535)]
    secret: Annotated[bytes, msgspec.Meta(min_length=32)]

    @staticmethod
    def read(folder: Path) -> "Contact":
        with (folder / FILE_NAME).open("rb") as file:
            return msgspec.json.decode(file.read(LINE_BYTES), type=Contact)

    def write(self, folder: Path) -> None:
        path = folder / FILE_NAME
        # A new file, so that it keeps neither the mode nor the readers of an old one.
        path.unlink(missing_ok=True)
        with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(msgspec.json.encode(self))


def nonce() -> bytes:
    return secrets.token_hex(16).encode() + b"\n"


class Signer:
    """Signs and verifies lines, each valid for one step of one connection."""

    def __init__(self, secret: bytes, commands_nonce: bytes, servers_nonce: bytes) -> None:
        self._key = hmac.digest(secret, commands_nonce + servers_nonce, "sha256")

    def sign(self, step: _Step, body: bytes = b"") -> bytes:
        signature = hmac.digest(self._key, step + b" " + body, "sha256").hex().encode()
        return signature + b" " + body + b"\n"

    def verify(self, step: _Step, line: bytes) -> bytes:
        body = line.partition(b" ")[2].removesuffix(b"\n")
        if not hmac.compare_digest(line, self.sign(step, body)):
            raise ForgedError
        return body
