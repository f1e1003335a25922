"""What the operator can choose."""

from pathlib import Path

from msgspec import Struct

from nox_protocol.wire.limits import CONNECTIONS, DEFAULT_PORT

CERTIFICATE_FILE = "tls.pem"
WEB_CERTIFICATE_FILE = "web.pem"


class Settings(Struct, frozen=True):
    data: Path
    host: str | None = None
    """None for every interface."""
    port: int = DEFAULT_PORT
    pace: float = 1.2
    grace: float = 60.0
    password: str | None = None
    tls: bool = False
    """Also on loopback and at the web door. Other machines always need it on the game port."""
    ssh: int | None = None
    ssh_sessions: int = 64
    web: int | None = None
    web_sessions: int = 200
    public_url: str | None = None
    """Where guests reach the web door through a proxy or a tunnel. It ends in a slash."""
    no_announce: bool = False
    attached: bool = False
    """For a client's private server: report the start as JSON, and stop when input closes."""
    connections: int = CONNECTIONS


class StartError(Exception):
    """The server cannot run. Its text is one sentence for the operator."""


class FolderInUseError(StartError):
    """Another server is running on the same data."""
