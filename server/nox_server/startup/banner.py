"""What the server prints when it is ready."""

import shlex
from ipaddress import ip_address

from nox_protocol.wire.address import Address
from nox_server.net.interfaces import reachable_addresses
from nox_server.net.networks import Reach

_MOST_ALTERNATIVES = 3
_ALTERNATIVES = {Reach.NETWORK: "This machine is also at", Reach.TUNNEL: "Through a VPN it is at"}
CLOSING_LINE = "Ctrl+C stops the server. Games go on when it starts again."


def game_lines(bound: Address) -> list[str]:
    (best, _), *others = reachable_addresses(bound.host)
    local = ip_address(best).is_loopback
    who = "To play on this machine, type:" if local else "To play, everyone on this network types:"
    command = f"nox-client {shlex.quote(Address(best, bound.port).shortest)}"
    lines = [f"Nox is listening on {bound}\n", f"{who}\n\n    {command}\n"]
    for reach, opening in _ALTERNATIVES.items():
        if hosts := [other.host for other in others if other.reach is reach]:
            lines.append(f"{opening} {', '.join(hosts[:_MOST_ALTERNATIVES])}.")
    return lines


def door_lines(bound: Address, fingerprint: str) -> list[str]:
    command = f"ssh -p {bound.port} NAME@{reachable_addresses(bound.host)[0].host}"
    return [
        f"The SSH door is listening on {bound}",
        f"With nothing installed, a guest types:\n\n    {command}\n",
        f"The door's key fingerprint is {fingerprint}",
    ]
