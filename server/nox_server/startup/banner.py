"""What the server prints when it is ready."""

import io
import shlex
from ipaddress import ip_address

from nox_protocol.wire.address import Address
from nox_protocol.wire.party import Invitation
from nox_server.net.interfaces import Reach, reachable_addresses

_MOST_ALTERNATIVES = 3
_ALTERNATIVES = {Reach.NETWORK: "This machine is also at", Reach.TUNNEL: "Through a VPN it is at"}
CLOSING_LINE = "Ctrl+C stops the server. Games go on when it starts again."


def invitation(bound: dict[str, Address], *, tls: bool = False) -> Invitation:
    """`bound` has the game's address and each open door's. The machine's may have changed."""
    host = reachable_addresses(bound["game"].host)[0].host
    return Invitation(
        command=f"nox-client {shlex.quote(Address(host, bound['game'].port).shortest)}",
        ssh=f"ssh -p {bound['ssh'].port} NAME@{host}" if "ssh" in bound else None,
        web=f"http{'s' * tls}://{Address(host, bound['web'].port)}/" if "web" in bound else None,
    )


def game_lines(bound: Address) -> list[str]:
    (best, _), *others = reachable_addresses(bound.host)
    local = ip_address(best).is_loopback
    who = "To play on this machine, type:" if local else "To play, everyone on this network types:"
    command = invitation({"game": bound}).command
    lines = [f"Nox is listening on {bound}\n", f"{who}\n\n    {command}\n"]
    for reach, opening in _ALTERNATIVES.items():
        if hosts := [other.host for other in others if other.reach is reach]:
            lines.append(f"{opening} {', '.join(hosts[:_MOST_ALTERNATIVES])}.")
    return lines


def ssh_lines(bound: dict[str, Address], fingerprint: str) -> list[str]:
    return [
        f"The SSH door is listening on {bound['ssh']}",
        f"With nothing installed, a guest types:\n\n    {invitation(bound).ssh}\n",
        f"The door's key fingerprint is {fingerprint}",
    ]


def web_lines(bound: dict[str, Address], *, tls: bool) -> list[str]:
    # Imported here, so that a server without this door does not pay for it.
    import segno

    link, code = invitation(bound, tls=tls).web or "", io.StringIO()
    segno.make_qr(link).terminal(code, border=2, compact=True)
    return [
        f"The web door is listening on {bound['web']}",
        f"With a phone, a guest scans this code or opens {link}\n",
        *(f"    {row}" for row in code.getvalue().splitlines()),
        "",
    ]
