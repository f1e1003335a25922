"""What the server prints when it is ready."""

import shlex
from ipaddress import ip_address

from nox_protocol.wire.address import Address
from nox_server.net.certificate import Certificate
from nox_server.net.interfaces import reachable_addresses
from nox_server.settings import Settings

_MOST_ALTERNATIVES = 3


def banner(bound: Address, settings: Settings, certificate: Certificate | None) -> str:
    best, *others = reachable_addresses(bound.host)
    local = ip_address(best).is_loopback
    lines = [
        f"Nox is listening on {bound}",
        "",
        "To play on this machine, type:" if local else "To play, everyone on this network types:",
        "",
        f"    nox-client {shlex.quote(Address(best, bound.port).shortest)}",
        "",
    ]
    if others:
        lines.append(f"This machine is also at {', '.join(others[:_MOST_ALTERNATIVES])}.")
    if settings.password is not None:
        lines.append("Players will be asked for the password.")
    if certificate is not None:
        lines.append(f"TLS certificate SHA-256: {certificate.fingerprint}")
    lines.append("Ctrl+C stops the server. Games go on when it starts again.")
    return "\n".join(lines)
