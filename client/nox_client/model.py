"""What the client has been told, gathered for whichever interface shows it."""

from collections import deque
from collections.abc import Callable, Iterator

from nox_client import narration
from nox_client.narration import Phrase, Who
from nox_client.net.connection import Happening, Offline
from nox_protocol.game.move import MAX_SEATS, Move
from nox_protocol.wire import events, requests
from nox_protocol.wire.message import Message

_LOG_LINES = 100
# A server cannot make the client keep an endless list.
_MOST_LISTINGS = 50_000


class Model:
    def __init__(self, send: Callable[[Message], bool]) -> None:
        self.reset(send)

    def reset(self, send: Callable[[Message], bool]) -> None:
        self.send = send
        self.name = ""
        self.seat_code: str | None = None
        self.dropped = False
        self.listings: dict[str, events.Listing] | None = None
        """None until the lobby's first page has come."""
        self.view: events.View | None = None
        self.log: deque[Phrase] = deque(maxlen=_LOG_LINES)
        self.summary: events.View | None = None
        """A view that tells how a round ended, until the person has read it."""
        self._summarised_turn = 0
        self._more_pages = False
        self._move_in_flight = False

    @property
    def my_turn(self) -> bool:
        view = self.view
        mine = view is not None and view.active is not None and view.active == view.you
        return mine and not self._move_in_flight

    @property
    def hosting(self) -> bool:
        view = self.view
        return view is not None and view.host is not None and view.host == view.you

    @property
    def ready(self) -> bool:
        """There is a table or a lobby to show."""
        return self.view is not None or self.listings is not None

    @property
    def plan(self) -> str:
        """What `play_now` would do."""
        table = self.open_table()
        return f"join {', '.join(table.players)}" if table else "open a table"

    def open_table(self) -> events.Listing | None:
        """The table that a newcomer would want: one with a free seat and somebody at it."""
        free = [
            listing
            for listing in (self.listings or {}).values()
            if listing.phase == "waiting" and not listing.idle
            if len(listing.players) < listing.seats
        ]
        return min(free, key=lambda each: (-len(each.players), each.table), default=None)

    def play_now(self) -> Message:
        table = self.open_table()
        if table is None:
            return requests.Create("standard", MAX_SEATS)
        return requests.Join(table.table)

    def play(self, move: Move) -> bool:
        """Send a move. The turn counts as over at once, so a second Enter sends nothing."""
        turn = self.view.turn if self.view else 0
        self._move_in_flight = self.send(requests.Play(turn, move.card, move.seat, move.onto))
        return self._move_in_flight

    def apply(self, happening: Happening) -> list[Phrase]:
        """Take in `happening`. Returns what it added to the log."""
        if isinstance(happening, events.View):
            self._move_in_flight &= self.view is not None and self.view.turn == happening.turn
        elif isinstance(happening, events.Error | events.Left | Offline):
            self._move_in_flight = False
        match happening:
            case events.Welcome():
                self.name, self.seat_code = happening.name, happening.code
                # Somebody with a seat is back only once the table on screen is current.
                self.dropped &= happening.table is not None
                if happening.table is None:
                    self._enter_lobby()
            case Offline():
                self.dropped = True
            case events.Left():
                self._enter_lobby()
            case events.Tables():
                self._take_page(happening)
            case events.TableChanged() if self.listings is not None:
                self.listings.pop(happening.table, None)
                if happening.listing is not None and len(self.listings) < _MOST_LISTINGS:
                    self.listings[happening.table] = happening.listing
            case events.View():
                return self._take_view(happening)
        return []

    def _enter_lobby(self) -> None:
        if self.view is not None:
            self.view = self.listings = self.summary = None
        self._more_pages = False
        self.send(requests.ListTables(follow=True))

    def _take_page(self, page: events.Tables) -> None:
        if self.listings is None or not self._more_pages:
            self.listings = {}
        self.listings.update((listing.table, listing) for listing in page.tables)
        self._more_pages = page.next is not None and len(self.listings) < _MOST_LISTINGS
        if self._more_pages:
            self.send(requests.ListTables(after=page.next))

    def _take_view(self, view: events.View) -> list[Phrase]:
        before, self.view, self.dropped = self.view, view, False
        if before is None or before.table != view.table or before.turn > view.turn:
            before, self.summary, self._summarised_turn = None, None, 0
            self.log.clear()
        news = list(_news(before, view))
        self.log.extend(news)
        if view.ending is not None and view.ending.turn != self._summarised_turn:
            self.summary, self._summarised_turn = view, view.ending.turn
        return news


def _news(before: events.View | None, view: events.View) -> Iterator[Phrase]:
    if before is not None:
        yield from _comings_and_goings(before, view)
        if view.turn > before.turn + 1:
            yield (f"{view.turn - before.turn} moves were made while you were away",)
    if view.last is not None and (before is None or before.turn != view.turn):
        yield narration.tell_move(view, view.last)
        if view.ending is not None and view.ending.turn == view.turn:
            yield narration.tell_round_end(view)


def _comings_and_goings(before: events.View, view: events.View) -> Iterator[Phrase]:
    earlier = {seat.name: seat for seat in before.seats}
    for seat in view.seats:
        was = earlier.pop(seat.name, None)
        if was is None:
            yield (Who(seat.name), " sat down")
        elif seat.connected and not was.connected:
            yield (Who(seat.name), " is back")
        elif not seat.connected and seat.away != was.away:
            yield (Who(seat.name), " left" if seat.away == "left" else " lost the connection")
        elif seat.stand_in and not was.stand_in:
            yield ("A bot plays for ", Who(seat.name), " until they return")
    for name in earlier:
        yield (Who(name), " left")
