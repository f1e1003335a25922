"""Who counts as coming from the internet, which a server with no password is closed to."""

import logging
from ipaddress import IPv4Address, IPv6Address, ip_address
from math import inf

from nox_protocol.wire.reasons import Reason
from nox_server.clock import Clock

log = logging.getLogger(__name__)

REFUSAL = Reason.OUTSIDER.template
_QUIET_SECONDS = 60


def parse_address(text: str) -> IPv4Address | IPv6Address:
    """Parse an IP address, with IPv4-mapped IPv6 as IPv4. Raises ValueError."""
    address = ip_address(text)
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def is_outsider(peer: str, own: str) -> bool:
    """Whether a peer is on the internet. `own` is the address that it connected to."""
    theirs, ours = parse_address(peer), parse_address(own)
    if isinstance(theirs, IPv4Address):
        return theirs.is_global
    # Python calls these two tunnels private, though each ends anywhere on the internet.
    routed = theirs.is_global or bool(theirs.teredo or theirs.sixtofour)
    return routed and theirs.packed[:8] != ours.packed[:8]


class OutsiderLog:
    """Logs refused connections from the internet, at most one line a minute."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._logged = -inf
        self._unlogged = 0

    def turned_away(self, address: str) -> None:
        if self._clock.now() - self._logged < _QUIET_SECONDS:
            self._unlogged += 1
            return
        log.warning(
            "Turned away %s, which is on the internet%s. To let it in, start with --password.",
            address,
            f", and {self._unlogged} more since the last such line" if self._unlogged else "",
        )
        self._logged, self._unlogged = self._clock.now(), 0
