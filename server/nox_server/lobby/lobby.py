"""All live tables, and which one each player is at."""

from collections import ChainMap
from collections.abc import Callable, Iterable
from functools import partial
from typing import Protocol

from nox_protocol.game.shuffle import SEED_BYTES
from nox_protocol.wire import why_not
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.events import Left
from nox_protocol.wire.reasons import Reason
from nox_protocol.wire.why_not import require
from nox_server.lobby import game_log
from nox_server.lobby.listings import Listings
from nox_server.services import Services
from nox_server.session.reply import Reply
from nox_server.session.session import Session
from nox_server.state.player import Player
from nox_server.state.table import Header, TableState
from nox_server.storage import removals
from nox_server.storage.games import Dated
from nox_server.storage.store import ignore
from nox_server.tables import actions, hosting, seating, views
from nox_server.tables.table import Table

# No vowels, so that no code spells a word.
_CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
_CODE_LENGTH = 4
# An eighth of the possible codes.
_MOST_TABLES = 20_000
_PRIVATE_CODE_LENGTH = 7


class Listener(Protocol):
    """What the lobby notifies when people connect or disconnect and when games end."""

    def player_connected(self, player: Player, session: Session) -> None: ...
    def player_disconnected(self, player: Player) -> None: ...
    def game_ended(self, table: Table) -> None: ...

    def whereabouts_changed(self, players: Iterable[int]) -> None: ...

    def is_running(self, code: str | None) -> bool:
        """Whether the tournament with this code is being played."""


class Lobby:
    def __init__(self, services: Services, highest_id: int, stored: Iterable[Dated]) -> None:
        self.listings = Listings(services.clock)
        self.tables: dict[str, Table] = {}
        self.online: dict[int, Session] = {}
        self._screens: dict[int, Session] = {}
        self._connected = ChainMap(self.online, self._screens)
        self.listeners: list[Listener] = []
        self._services = services
        self._highest_id = highest_id
        self._table_by_player: dict[int, Table] = {}
        """For each player, the table at which they sit or that they watch."""
        self._rematches: dict[int, Table] = {}
        """Rematch tables, by the id of the game before."""
        self._being_seated: set[int] = set()
        # A crash may have come before an entrant had left the table that they were called from.
        for state, changed in sorted(stored, key=lambda dated: not dated[0].header.tournament):
            self.table_settled(table := self._restore(state, changed))
            self._free_stray_seats(table)

    def table_of(self, player: Player) -> Table | None:
        return self._table_by_player.get(player.id)

    def is_free(self, player: Player) -> bool:
        return player.id not in self._being_seated

    def is_playing(self, player: Player) -> bool:
        table = self.table_of(player)
        state = table.state if table else None
        return (
            state is not None and state.phase == "playing" and player.id in state.header.members()
        )

    def is_committed(self, player: Player) -> bool:
        """They are playing a game that they could not simply put aside."""
        return (
            self.is_playing(player) and not self._table_by_player[player.id].state.header.practice
        )

    def find(self, typed: str) -> Table:
        table = self.tables.get(typed.strip().upper())
        if table is None:
            raise RefusedError(Reason.NO_SUCH_TABLE)
        return table

    def reopen_finished(self, player: Player, finished: Dated) -> None:
        """Bring back a finished table for somebody who has not seen how it ended."""
        state, changed = finished
        if player.id in self._table_by_player:
            return
        if all(table.state.id != state.id for table in self.tables.values()):
            self._restore(state, changed)

    def connect(self, player: Player, session: Session) -> None:
        (self._screens if player.is_screen else self.online)[player.id] = session
        for other in filter(None, map(self.online.get, session.kin)):
            other.kin |= {player.id}
        # A connection that this one replaces may have been following.
        self.listings.unfollow(player)
        if table := self.table_of(player):
            table.attach(player, session)
        for listener in self.listeners:
            listener.player_connected(player, session)

    def disconnect(self, player: Player) -> None:
        del (self._screens if player.is_screen else self.online)[player.id]
        self.listings.unfollow(player)
        self.stop_watching(player)
        if table := self.table_of(player):
            table.detach(player)
        for listener in self.listeners:
            listener.player_disconnected(player)

    def has_moved_on(self, player: int) -> None:
        """They are in the lobby or at another table, so they have heard why they left the last."""
        if (session := self.online.get(player)) and session.untold:
            session.untold = False
            self._services.store.run(partial(removals.mark_told, player), ignore)

    def rematch_of(self, finished: Table) -> Table | None:
        return self._rematches.get(finished.state.id)

    def new_code(self, private: bool) -> str:
        length = _PRIVATE_CODE_LENGTH if private else _CODE_LENGTH
        while (code := self.random_code(length)) in self.tables:
            pass
        return code

    def random_code(self, length: int) -> str:
        return "".join(self._services.entropy.choices(_CODE_LETTERS, k=length))

    def new_id(self) -> int:
        self._highest_id += 1
        return self._highest_id

    def reserve_id(self, number: int) -> None:
        self._highest_id = max(self._highest_id, number)

    def new_secret(self) -> bytes:
        return self._services.entropy.randbytes(SEED_BYTES)

    def create(self, player: Player, header: Header) -> Table:
        """Open an empty table, for `player` to join at once."""
        self._require_free(player, None)
        if len(self.tables) >= _MOST_TABLES:
            raise RefusedError(Reason.TOO_MANY_TABLES)
        return self.open(TableState(self.new_id(), header))

    def open(self, state: TableState) -> Table:
        return self._restore(state, self._services.clock.date())

    def join(
        self,
        player: Player,
        table: Table,
        reply: Reply,
        then: Callable[[], None] | None = None,
        *,
        action: actions.Action | None = None,
    ) -> None:
        """Seat `player`, by `action` if given. Meanwhile they can be seated nowhere else."""
        self._require_free(player, table)

        def seated(_: None) -> None:
            if self.table_of(player) is not table and player.id in self.online:
                # The seat was theirs all along, from a commit that was reported as failed.
                self._move_to(player, table)
                table.attach(player, self.online[player.id])
            if then is not None:
                then()

        def settled(refusal: RefusedError | None) -> None:
            self._being_seated.discard(player.id)
            go_on(refusal)

        go_on = reply.later(seated)
        self._being_seated.add(player.id)
        table.submit(action or partial(seating.join, player=player), settled)

    def watch(self, player: Player, table: Table) -> None:
        self._require_free(player, table)
        seating.require_welcome(table.state, player)
        if player.id in table.state.header.members():
            raise RefusedError(Reason.LEAVE_TO_WATCH)
        if player.is_screen and table.state.header.options.private:
            # Its players would not know that they are watched.
            raise RefusedError(Reason.PRIVATE_ON_SCREEN)
        self._move_to(player, table)
        table.attach(player, self._connected[player.id])

    def stop_watching(self, player: Player) -> bool:
        table = self.table_of(player)
        if table is None or player.id in table.state.header.members():
            return False
        del self._table_by_player[player.id]
        table.detach(player)
        return True

    def cross_table_fields(self, table: Table) -> views.CrossTableFields:
        header, over = table.state.header, table.state.phase == "over"
        rematch = self.rematch_of(table)
        following = rematch.state.header if rematch else None
        running = any(each.is_running(header.tournament) for each in self.listeners)
        return views.CrossTableFields(
            reserved_offline=sum(player not in self.online for player in header.awaited()),
            tournament_goes_on=over and running,
            tournament_ended=header.tournament is not None and not (over or running),
            rematch_to_watch=following is not None and following.may_follow(0),
            rematch_closed=following is not None and following.started,
        )

    def seats_changed(self, table: Table, before: TableState) -> None:
        header = table.state.header
        if header.code != before.header.code:
            self.tables[header.code] = self.tables.pop(before.header.code)
            self.listings.withdraw(before.header.code)
        members, former = header.members(), before.header.members()
        barred = (header.barred - before.header.barred) | (
            table.presence.receivers.keys() & header.barred
        )
        rematch = self.rematch_of(table) if before.phase == "over" else None
        for number in sorted(former - members | barred):
            if number in barred:
                why = Reason.REMOVED_BY_ORGANISER if header.tournament else Reason.REMOVED_BY_HOST
                self._tell_why(number, table, before, why)
            elif header.started and header.seat_of(number) is None:
                self._tell_why(number, table, before, Reason.SEAT_GIVEN_AWAY)
            self._send_away(number, table)
            if rematch:
                rematch.submit(partial(seating.uninvite, player=number), ignore)
        for number in list(table.presence.receivers) if barred else ():
            if self._shares_a_removal(number, header):
                self._tell_why(number, table, before, Reason.REMOVED_BY_HOST)
                self._send_away(number, table)
        if rematch and header.removed != before.header.removed:
            host = table.presence.host(header) or 0
            carry = partial(hosting.carried_over, before=before.header, after=header, host=host)
            rematch.submit(carry, ignore)
        if header.options.private and not before.header.options.private:
            self._send_spectators_away(table)
        for seat in header.seats:
            if seat.player is not None and seat.player in members - former:
                self._move_to(Player(seat.player, seat.name), table)
                if session := self.online.get(seat.player):
                    table.presence.admit(seat.player, session)
        for listener in self.listeners:
            listener.whereabouts_changed(
                members | former if table.state.phase != before.phase else members ^ former
            )
        if table.state.phase != before.phase:
            game_log.record_phase(table.state)
            if table.state.phase == "playing" and header.series:
                self._bring_spectators(header.series.previous, table)
            for listener in self.listeners if table.state.phase == "over" else ():
                listener.game_ended(table)

    def table_settled(self, table: Table) -> None:
        state = table.state
        kept = state.header.seats if state.header.tournament else state.header.members()
        emptied = state.phase == "waiting" and not kept
        if not table.busy and (emptied or (state.phase == "over" and not table.presence.receivers)):
            self.close(table)
        elif not emptied:
            players = {seat.player for seat in state.header.seats if seat.player is not None}
            audience = players if state.header.options.private else None
            listing = views.listing(state, table.presence)
            self.listings.publish(listing, audience, state.header.barred)

    def close(self, table: Table, refusal: RefusedError | None = None) -> None:
        """Take a table out of memory. What is stored of it stays."""
        if self.tables.get(table.code) is not table:
            return
        del self.tables[table.code]
        if series := table.state.header.series:
            self._rematches.pop(series.previous, None)
        for number in sorted({*table.state.header.members(), *table.presence.receivers}):
            self._send_away(number, table)
        for listener in self.listeners:
            listener.whereabouts_changed(table.state.header.members())
        self.listings.withdraw(table.code)
        table.close(refusal or RefusedError(Reason.TABLE_CLOSED))

    def _restore(self, state: TableState, changed: float) -> Table:
        if state.header.code in self.tables:
            state = actions.amend(state, code=self.new_code(state.header.options.private))
        table = self.tables[state.header.code] = Table(state, changed, self, self._services)
        if series := state.header.series:
            self._rematches[series.previous] = table
        for number in state.header.members():
            # Whoever is online without this table has moved on from it.
            if number not in self.online:
                self._table_by_player.setdefault(number, table)
        return table

    def _free_stray_seats(self, table: Table) -> None:
        """Unseat whoever also sits elsewhere, after a commit wrongly reported as failed."""
        for seat in table.state.header.seats:
            if (
                seat.player
                and not seat.left
                and self._table_by_player.get(seat.player) is not table
            ):
                leave = partial(seating.leave, player=Player(seat.player, seat.name))
                # Not yet, because the store takes no job while the server is starting.
                self._services.clock.after(0, partial(table.submit, leave, ignore))

    def _bring_spectators(self, finished: int, rematch: Table) -> None:
        for table in [each for each in self.tables.values() if each.state.id == finished]:
            stay = {*table.state.header.members(), *rematch.state.header.barred}
            for number, receiver in list(table.presence.receivers.items()):
                welcome = number not in stay and rematch.state.header.may_follow(number)
                if welcome and receiver.player and self.is_free(receiver.player):
                    self._move_to(receiver.player, rematch)
                    rematch.presence.admit(number, receiver)

    def _send_spectators_away(self, table: Table) -> None:
        for number in sorted(table.presence.receivers.keys() - table.state.header.members()):
            if session := self._connected.get(number):
                session.send(RefusedError(Reason.MADE_PRIVATE).event())
            self._send_away(number, table)

    def _tell_why(self, player: int, table: Table, before: TableState, reason: Reason) -> None:
        """Also at their next login, because a connection can be dead without showing it."""
        here, session = self._table_by_player.get(player) is table, self.online.get(player)
        if session and here:
            session.send(RefusedError(reason).event())
            session.untold = True
        came = any(each.id == player for each in table.presence.visitors.values())
        if here or (session is None and (came or before.header.has_played(player))):
            self._services.store.run(partial(removals.keep_untold, player, reason), ignore)

    def _shares_a_removal(self, player: int, header: Header) -> bool:
        """Whether somebody else on their device was removed. Who has a place here keeps it."""
        session, invited = (
            self._connected.get(player),
            header.series.invited if header.series else (),
        )
        if session is None or header.has_played(player) or player in (*invited, *header.barred):
            return False
        return not header.barred.isdisjoint(session.kin)

    def _require_free(self, player: Player, wanted: Table | None) -> None:
        if player.id in self._being_seated:
            raise RefusedError(Reason.BEING_SEATED)
        if wanted is not None and self._shares_a_removal(player.id, wanted.state.header):
            raise RefusedError(Reason.DEVICE_BARRED)
        table = self.table_of(player)
        if table is not None and table is not wanted and table.state.header.seats:
            require(why_not.sit_elsewhere(table.view_for(player)))

    def _move_to(self, player: Player, table: Table) -> None:
        previous = self._table_by_player.get(player.id)
        self._table_by_player[player.id] = table
        self.listings.unfollow(player)
        self.has_moved_on(player.id)
        if previous is not None and previous is not table:
            # They had finished there or were watching, or else their tournament has called them.
            previous.submit(partial(seating.leave, player=player), ignore)
            previous.presence.waive_grace(player.id)
            previous.detach(player)

    def _send_away(self, player: int, table: Table) -> None:
        if self._table_by_player.get(player) is table:
            del self._table_by_player[player]
        if table.presence.dismiss(player) and player in self._connected:
            self._connected[player].send(Left())
