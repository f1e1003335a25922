"""What the server prints when it is ready."""

import io
from ipaddress import ip_address

from nox_protocol.wire.text import in_groups
from nox_server.net.interfaces import reachable_addresses
from nox_server.startup.addresses import Addresses

_MOST_ALTERNATIVES = 3
CLOSING_LINE = "Ctrl+C stops the server. Games go on when it starts again."


def game_lines(addresses: Addresses) -> list[str]:
    bound = addresses.game
    (best, _), *others = reachable_addresses(bound.host)
    local = ip_address(best).is_loopback
    who = "To play on this machine, type:" if local else "To play, everyone on this network types:"
    command = addresses.invitation().command
    lines = [f"Nox is listening on {bound}\n", f"{who}\n\n    {command}\n"]
    for tunnel, opening in ((False, "This machine is also at"), (True, "Through a VPN it is at")):
        if hosts := [other.host for other in others if other.tunnel == tunnel]:
            lines.append(f"{opening} {', '.join(hosts[:_MOST_ALTERNATIVES])}.")
    return [*lines, f"For the television: {command} --watch"]


def ssh_lines(addresses: Addresses, fingerprint: str) -> list[str]:
    return [
        f"The SSH door is listening on {addresses.ssh}",
        f"With nothing installed, a guest types:\n\n    {addresses.invitation().ssh}\n",
        f"The door's key fingerprint is {fingerprint}",
    ]


def web_lines(addresses: Addresses, fingerprint: str) -> list[str]:
    # Imported here, so that a server without this door does not pay for it.
    import segno

    invitation, code = addresses.invitation(), io.StringIO()
    segno.make_qr(invitation.web or "").terminal(code, border=2, compact=True)
    lines = [f"The web door is listening on {addresses.web}"]
    if fingerprint:
        lines.append(f"The web door's certificate's SHA-256 is {fingerprint}")
    lines.append(f"For the television's browser: {invitation.web}watch")
    # These come last, so that a window of 24 lines still shows them all.
    lines += ["", *(f"    {row}" for row in code.getvalue().splitlines())]
    lines.append(f"A guest scans this code or opens {invitation.web}")
    if invitation.key:
        lines.append(f"If the page asks for a key, it is {in_groups(invitation.key)}")
    return lines


def safety_lines(addresses: Addresses, fingerprint: str) -> list[str]:
    lines = [f"The game's TLS certificate's SHA-256 is {fingerprint}"]
    best = ip_address(reachable_addresses(addresses.game.host)[0].host)
    if addresses.settings.password is not None:
        lines.append("Players will be asked for the password.")
    elif best.version == 4 and best.is_global:
        lines.append(
            f"{best} is an internet address. If your players have such addresses too, "
            "start with --password, or they will be turned away."
        )
    return lines
