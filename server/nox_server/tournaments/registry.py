"""All current tournaments, and which one each person is in."""

import sqlite3
from collections.abc import Iterable
from functools import partial
from itertools import islice

from msgspec.structs import replace

from nox_protocol.wire import why_not
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.limits import PODIUM_SECONDS
from nox_protocol.wire.reasons import Reason
from nox_protocol.wire.requests import OpenTournament
from nox_protocol.wire.tournaments import TournamentListing
from nox_protocol.wire.why_not import require
from nox_server.lobby.lobby import Lobby
from nox_server.services import Services
from nox_server.session.session import Session
from nox_server.state.player import Player
from nox_server.state.tournament import TournamentState
from nox_server.storage import games, tournaments
from nox_server.storage.store import ignore
from nox_server.tables.actions import Settled
from nox_server.tables.table import Table
from nox_server.tournaments import actions
from nox_server.tournaments.director import Director

_HOUR = 3600
# An entrant who missed the end is shown the podium for this long.
_KEPT_SECONDS = {"waiting": 24 * _HOUR, "playing": 30 * 24 * _HOUR, "over": 6 * _HOUR}
_CODE_LENGTH = 5
_MOST_LISTED = 10


class Tournaments:
    def __init__(self, lobby: Lobby, services: Services, database: sqlite3.Connection) -> None:
        self.directors: dict[str, Director] = {}
        self._lobby = lobby
        self._services = services
        self._highest_id = tournaments.highest_id(database)
        self._entered: dict[int, Director] = {}
        self._followed: dict[Session, Director] = {}
        self._timer = services.clock.after(_HOUR, self._sweep)
        for dated in tournaments.current(services.clock.date() - _KEPT_SECONDS["over"], database):
            director = self._add(dated)
            for player in director.state.players("in", "out"):
                if director.state.phase != "over" or player.id not in self._entered:
                    self._entered[player.id] = director
            for drawn in director.state.unfinished_tables:
                lobby.reserve_id(drawn.table)
                for state, _ in games.finished(drawn.table, database):
                    director.game_tables.recover_result(state)
        for table in lobby.tables.values():
            if owner := self.of_table(table):
                owner.game_tables.tables[table.state.id] = table
        lobby.listeners.append(self)

    def find(self, typed: str) -> Director:
        director = self.directors.get(typed.strip().upper())
        if director is None:
            raise RefusedError(Reason.NO_SUCH_TOURNAMENT)
        return director

    def of_table(self, table: Table) -> Director | None:
        return self.directors.get(table.state.header.tournament or "")

    def listings(self) -> tuple[TournamentListing, ...]:
        attended = (d for d in reversed(self.directors.values()) if not d.attendance.is_abandoned)
        live = (d.listing for d in attended if d.listing.phase != "over" and d.listing.entrants)
        return tuple(islice(live, _MOST_LISTED))

    def is_running(self, code: str | None) -> bool:
        return code in self.directors and self.directors[code].state.phase == "playing"

    def open(self, player: Player, request: OpenTournament) -> Director:
        """Open an empty tournament, for `player` to enter at once."""
        self._require_free(player, None)
        while (code := self._lobby.random_code(_CODE_LENGTH)) in self.directors:
            pass
        self._highest_id += 1
        state = TournamentState(self._highest_id, code, request.variant, request.games)
        state = replace(actions.configure(state, request), organiser=player.id)
        return self._add((state, self._services.clock.date()))

    def enter(self, player: Player, director: Director, settled: Settled) -> None:
        director.stored.submit(partial(self._enter, player=player, director=director), settled)

    def withdraw(self, player: Player) -> None:
        if director := self._entered.get(player.id):
            director.stored.submit(partial(actions.withdraw, player=player), ignore)

    def follow(self, session: Session, director: Director | None) -> None:
        if before := self._followed.pop(session, None):
            del before.followers[session]
            if before is not director:
                before.show()
        if director is not None:
            self._followed[session], director.followers[session] = director, None

    def show(self, session: Session, director: Director) -> None:
        """Follow it, and be told now how it stands."""
        heard = session in director.audience.sessions
        self.follow(session, director)
        director.show()
        if heard:
            session.send(director.event())

    def player_connected(self, player: Player, session: Session) -> None:
        if director := self._entered.get(player.id):
            director.show()
            director.step_soon()
        elif player.is_screen and not self.listings():
            # A television that is switched on again goes back to the podium.
            since = self._services.clock.date() - PODIUM_SECONDS
            for director in list(self.directors.values())[-1:]:
                if director.state.phase == "over" and director.listing.date > since:
                    self.show(session, director)

    def player_disconnected(self, player: Player) -> None:
        if director := self._entered.get(player.id):
            director.step_soon()

    def whereabouts_changed(self, players: Iterable[int]) -> None:
        """Whether a tournament can begin depends on who is playing elsewhere."""
        for player in sorted(players):
            if director := self._entered.get(player):
                director.step_soon()

    def game_ended(self, table: Table) -> None:
        director = self.of_table(table)
        if director is not None and table.state.id in director.game_tables.tables:
            director.game_ended(table)

    def require_welcome(self, player: Player, state: TournamentState) -> None:
        """A removal holds for every newcomer on the same device."""
        session, removed = self._lobby.online.get(player.id), {each.id for each in state.removed}
        known = session is None or any(each.player.id == player.id for each in state.entrants)
        if player.id in removed or (session and not known and removed & session.kin):
            raise RefusedError(Reason.REMOVED_BY_ORGANISER)

    def close(self) -> None:
        self._timer.cancel()
        for director in self.directors.values():
            director.stop()

    def _add(self, dated: tournaments.Dated) -> Director:
        director = Director(dated, self._lobby, self._services, self._changed)
        return self.directors.setdefault(dated[0].code, director)

    def _enter(self, state: TournamentState, player: Player, director: Director) -> TournamentState:
        self._require_free(player, director)
        self.require_welcome(player, state)
        return actions.enter(state, player)

    def _require_free(self, player: Player, wanted: Director | None) -> None:
        other = self._entered.get(player.id)
        if other is not None and other is not wanted:
            # Their new name may not have reached it yet.
            named = other.state.with_names({player.id: player.name})
            require(why_not.open_tournament(other.event(named), player.name))

    def _changed(self, director: Director, before: TournamentState) -> None:
        now, earlier = ({p.id: p for p in s.players("in", "out")} for s in (director.state, before))
        for number in earlier.keys() - now:
            if self._entered.get(number) is director:
                del self._entered[number]
        for number in now.keys() - earlier:
            self.withdraw(now[number])
            self._entered[number] = director
        for player in director.state.removed:
            session = self._lobby.online.get(player.id)
            if session and all(each.id != player.id for each in before.removed):
                session.send(RefusedError(Reason.REMOVED_BY_ORGANISER).event())
                if session in director.followers:
                    self.follow(session, None)
        if director.state.entrants:
            self.directors[director.state.code] = director
        else:
            self.directors.pop(director.state.code, None)

    def _sweep(self) -> None:
        clock = self._services.clock
        self._timer = clock.after(_HOUR, self._sweep)
        for code, director in list(self.directors.items()):
            state, age = director.state, clock.date() - director.stored.changed
            if age < _KEPT_SECONDS[state.phase] or director.stored.busy:
                continue
            if state.phase == "over" or not state.entrants:
                del self.directors[code]
                self._entered = {n: d for n, d in self._entered.items() if d is not director}
            elif director.attendance.is_abandoned:
                end = partial(director.end, by="abandoned")
                director.stored.submit(end if state.draws else _dissolved, ignore)


def _dissolved(state: TournamentState) -> TournamentState:
    return replace(state, entrants=())
