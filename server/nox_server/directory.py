"""The list of tables that people in the lobby see, and the changes to it."""

from nox_protocol.wire.codec import encode
from nox_protocol.wire.events import Listing, TableChanged, Tables
from nox_protocol.wire.limits import TABLES_PER_PAGE
from nox_server.session import Session


class Directory:
    def __init__(self) -> None:
        self._listings: dict[str, Listing] = {}
        self._followers: dict[Session, None] = {}

    def page(self, after: str | None) -> Tables:
        keyed = {_sort_key(listing): listing for listing in self._listings.values()}
        keys = sorted(key for key in keyed if after is None or key > after)
        shown = keys[:TABLES_PER_PAGE]
        return Tables(tuple(keyed[key] for key in shown), shown[-1] if keys != shown else None)

    def follow(self, session: Session) -> None:
        self._followers[session] = None

    def unfollow(self, session: Session) -> None:
        self._followers.pop(session, None)

    def publish(self, code: str, listing: Listing | None) -> None:
        """Tell followers of this one table, and only if it looks different."""
        if self._listings.get(code) == listing:
            return
        if listing is None:
            del self._listings[code]
        else:
            self._listings[code] = listing
        frame = encode(TableChanged(code, listing))
        for follower in self._followers:
            follower.send_frame(frame)


def _sort_key(listing: Listing) -> str:
    # Waiting tables first, so that a client which reads only one page finds a seat.
    return f"{int(listing.phase != 'waiting')}{listing.table}"
