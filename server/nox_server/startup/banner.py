"""What the server prints when it is ready."""

import shlex
from ipaddress import ip_address

from nox_protocol.wire.address import Address
from nox_server.net.interfaces import reachable_addresses

_MOST_ALTERNATIVES = 3
CLOSING_LINE = "Ctrl+C stops the server. Games go on when it starts again."


def game_lines(bound: Address) -> list[str]:
    best, *others = reachable_addresses(bound.host)
    local = ip_address(best).is_loopback
    who = "To play on this machine, type:" if local else "To play, everyone on this network types:"
    command = f"nox-client {shlex.quote(Address(best, bound.port).shortest)}"
    lines = [f"Nox is listening on {bound}\n", f"{who}\n\n    {command}\n"]
    if others:
        lines.append(f"This machine is also at {', '.join(others[:_MOST_ALTERNATIVES])}.")
    return lines


def door_lines(bound: Address, fingerprint: str) -> list[str]:
    command = f"ssh -p {bound.port} NAME@{reachable_addresses(bound.host)[0]}"
    return [
        f"The SSH door is listening on {bound}",
        f"With nothing installed, a guest types:\n\n    {command}\n",
        f"The door's key fingerprint is {fingerprint}",
    ]
