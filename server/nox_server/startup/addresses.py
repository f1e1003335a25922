"""Where the server and its doors listen, and the invitation that leads there."""

import shlex

from nox_protocol.wire.address import Address
from nox_protocol.wire.people import Invitation
from nox_server.login.server_secret import ServerSecret
from nox_server.net.interfaces import reachable_addresses
from nox_server.settings import Settings


class Addresses:
    """The addresses of the game port and of each door that is open."""

    def __init__(self, settings: Settings, secret: ServerSecret, game: Address) -> None:
        self.settings = settings
        self.game = game
        self.ssh: Address | None = None
        self.web: Address | None = None
        self._key = secret.invitation_key(settings.password) if settings.password else None

    def invitation(self) -> Invitation:
        """What players type or scan. Not cached, because the machine's address may change."""
        host = reachable_addresses(self.game.host)[0].host
        command = f"nox-client {shlex.quote(Address(host, self.game.port).shortest)}"
        ssh = f"ssh -p {self.ssh.port} NAME@{host}" if self.ssh else None
        if self.web is None:
            return Invitation(command, ssh)
        scheme = "https" if self.settings.tls else "http"
        page = self.settings.public_url or f"{scheme}://{Address(host, self.web.port)}/"
        return Invitation(command, ssh, f"{page}{self._key}/" if self._key else page, self._key)
