"""The server's tables and people, kept current from pages and changes."""

from heapq import nsmallest

from nox_protocol.wire import why_not
from nox_protocol.wire.events import Listing, TableChanged, Tables
from nox_protocol.wire.people import Crowd, Invitation

# A server cannot make the client keep an endless list.
_MOST = 50_000


class Lobby:
    def __init__(self) -> None:
        self.tables: dict[str, Listing] = {}
        self.barred: set[str] = set()
        """The tables whose hosts have removed this person."""
        self.shunned: dict[str | None, bool] = {}
        """The tournaments that they have left, and for each whether they were removed."""
        self.crowd = Crowd(0, ())
        self.invitation: Invitation | None = None
        self.older: dict[str, int | None] = {}
        """Where the lists of finished games and tournaments go on."""

    def take_page(self, page: Tables) -> bool:
        """Returns whether to ask for the next."""
        self.tables |= {listing.table: listing for listing in page.tables}
        self.barred.update(page.barred)
        return page.next is not None and len(self.tables) < _MOST

    def take_change(self, change: TableChanged) -> bool:
        """Returns whether a table has opened."""
        if change.barred:
            self.barred.add(change.table)
        elif change.readmitted:
            self.barred.discard(change.table)
        known = self.tables.pop(change.table, None)
        if change.listing is not None and len(self.tables) < _MOST:
            self.tables[change.table] = change.listing
        return known is None and change.listing is not None and change.listing.phase == "waiting"

    def can_join(self, listing: Listing, name: str) -> bool:
        return why_not.join(listing, name, listing.table in self.barred) is None

    def can_watch(self, listing: Listing, name: str) -> bool:
        return why_not.watch(listing, name, listing.table in self.barred) is None

    def open_table(self, name: str) -> Listing | None:
        """The table that a newcomer would want: one with a free seat and somebody at it."""
        waiting = (t for t in self.tables.values() if t.phase == "waiting" and not t.idle)
        free = (each for each in waiting if self.can_join(each, name))
        return min(free, key=lambda each: (-len(each.players), each.table), default=None)

    def ranked(self, name: str, most: int) -> list[Listing]:
        """The tables with somebody at them come first, and of those the one that `name` left."""

        def rank(each: Listing) -> tuple[bool, bool, bool, str]:
            return each.idle, name not in each.players, not self.can_join(each, name), each.table

        return nsmallest(most, (t for t in self.tables.values() if t.phase != "over"), key=rank)
