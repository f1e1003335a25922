"""The list of tables that people in the lobby see, and the changes to it."""

from collections.abc import Set

from nox_protocol.wire.codec import encode
from nox_protocol.wire.events import Listing, TableChanged, Tables
from nox_protocol.wire.limits import TABLES_PER_PAGE
from nox_protocol.wire.message import Event
from nox_server.clock import Clock
from nox_server.feed import Feed
from nox_server.session.session import Session
from nox_server.state.player import Player


class Listings:
    def __init__(self, clock: Clock) -> None:
        self._listings: dict[str, tuple[Listing, Set[int] | None]] = {}
        """Each listing and, if its table is private, the only players who are told of it."""
        self._barred: dict[str, Set[int]] = {}
        self.followers = Feed(clock)
        self.crowd_followers = Feed(clock)
        self._following: dict[int, Session] = {}

    def page(self, after: str | None, reader: Player) -> Tables:
        keyed = {
            _sort_key(listing): listing
            for listing, audience in self._listings.values()
            if audience is None or reader.id in audience
        }
        keys = sorted(key for key in keyed if after is None or key > after)
        shown = keys[:TABLES_PER_PAGE]
        page = tuple(keyed[key] for key in shown)
        barred = tuple(each.table for each in page if reader.id in self._barred[each.table])
        return Tables(page, shown[-1] if keys != shown else None, barred)

    def follow(self, player: Player, session: Session, *, crowd: bool) -> None:
        self._following[player.id] = session
        self.followers.add(session)
        if crowd:
            self.crowd_followers.add(session)

    def unfollow(self, player: Player) -> None:
        if session := self._following.pop(player.id, None):
            self.followers.remove(session)
            self.crowd_followers.remove(session)

    def publish(self, listing: Listing, audience: Set[int] | None, barred: Set[int]) -> None:
        """Tell followers of this one table, and only if it looks different."""
        if self._listings.get(listing.table) != (listing, audience):
            self._listings[listing.table] = listing, audience
            self.tell_all(TableChanged(listing.table, listing), audience)
        changed = barred ^ self._barred.get(listing.table, set())
        self._barred[listing.table] = barred
        for player in sorted(changed if audience is None else changed & audience):
            out = player in barred
            self.tell_all(TableChanged(listing.table, listing, out, readmitted=not out), {player})

    def withdraw(self, code: str) -> None:
        if listed := self._listings.pop(code, None):
            del self._barred[code]
            self.tell_all(TableChanged(code), audience=listed[1])

    def tell_all(self, event: Event, audience: Set[int] | None = None) -> None:
        if audience is None:
            self.followers.tell(encode(event))
        else:
            for player in sorted(self._following.keys() & audience):
                self._following[player].send(event)


def _sort_key(listing: Listing) -> str:
    # Waiting tables first, so that a client which reads only one page finds a seat.
    return f"{int(listing.phase != 'waiting')}{listing.table}"
