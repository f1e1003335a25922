"""The lobby's tables, kept current from pages and changes."""

from heapq import nsmallest

from nox_protocol.game.move import MAX_SEATS
from nox_protocol.wire import requests
from nox_protocol.wire.events import Listing, TableChanged, Tables
from nox_protocol.wire.message import Request

# A server cannot make the client keep an endless list.
_MOST = 50_000


class Listings(dict[str, Listing]):
    def __init__(self) -> None:
        super().__init__()
        self.barred: set[str] = set()
        """The tables whose hosts have removed this person."""
        self.gathering: str | None = None
        """A tournament that has yet to begin."""

    def take_page(self, page: Tables) -> bool:
        """Returns whether to ask for the next."""
        self.update((listing.table, listing) for listing in page.tables)
        return page.next is not None and len(self) < _MOST

    def take_change(self, change: TableChanged) -> bool:
        """Returns whether a table has opened."""
        known = self.pop(change.table, None)
        if change.listing is not None and len(self) < _MOST:
            self[change.table] = change.listing
        return known is None and change.listing is not None and change.listing.phase == "waiting"

    def open_table(self) -> Listing | None:
        """The table that a newcomer would want: one with a free seat and somebody at it."""
        allowed = (listing for code, listing in self.items() if code not in self.barred)
        free = [listing for listing in allowed if has_room(listing) and not listing.idle]
        return min(free, key=lambda each: (-len(each.players), each.table), default=None)

    def ranked(self, name: str, most: int) -> list[Listing]:
        """The tables with somebody at them come first, and of those the one that `name` left."""

        def rank(each: Listing) -> tuple[bool, bool, bool, str]:
            return each.idle, name not in each.players, not has_room(each), each.table

        return nsmallest(most, (each for each in self.values() if each.phase != "over"), key=rank)

    def play_now(self) -> Request[None]:
        table = self.open_table()
        if table is None and self.gathering is not None:
            return requests.Enter(self.gathering)
        return requests.Join(table.table) if table else requests.Create("standard", MAX_SEATS)

    @property
    def plan(self) -> str:
        """What `play_now` would do."""
        table = self.open_table()
        if table is None:
            return "open a table" if self.gathering is None else "enter the tournament"
        return f"join {', '.join(table.players)}"


def has_room(listing: Listing) -> bool:
    return listing.phase == "waiting" and len(listing.players) + listing.reserved < listing.seats
