"""Runs one tournament from game to game, and sends its changes to those who follow it."""

import logging
from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from nox_protocol.wire.codec import encode
from nox_protocol.wire.tournaments import Tournament
from nox_server.clock import Timer
from nox_server.feed import Feed
from nox_server.lobby.lobby import Lobby
from nox_server.services import Services
from nox_server.state.player import Player
from nox_server.state.tournament import TournamentState
from nox_server.storage.store import ignore
from nox_server.storage.tournaments import Dated
from nox_server.tables.table import Table
from nox_server.tournaments import actions
from nox_server.tournaments.game_tables import GameTables
from nox_server.tournaments.stored import StoredTournament

log = logging.getLogger(__name__)

# People are reading the standings.
_PACES_BETWEEN_GAMES = 25
_LOOK_SECONDS = 1.0


def summary(state: TournamentState) -> Tournament:
    standings = tuple(state.standings().values())
    return Tournament(
        state.code,
        state.phase,
        state.games,
        state.played,
        standings,
        state.variant,
        last_game=state.last_game,
    )


class Director:
    def __init__(
        self,
        dated: Dated,
        lobby: Lobby,
        services: Services,
        changed: Callable[["Director", TournamentState], None],
    ) -> None:
        self.stored = StoredTournament(*dated, services, self._adopted)
        self.game_tables = GameTables(lobby, services)
        self.listing = self.state.listing(self.stored.changed)
        self.followers = Feed(services.clock)
        self._lobby = lobby
        self._services = services
        self._changed = changed
        self._summary = summary(self.state)
        self._told: Tournament | None = None
        self._has_quorum = False
        """False from when nobody is connected until half are back. Meanwhile nothing starts."""
        self._next_game: float | None = None
        self._timer: Timer | None = None

    @property
    def state(self) -> TournamentState:
        return self.stored.state

    def organiser(self) -> Player | None:
        """The first entrant who is connected, so that it never depends on one person."""
        candidates = (*self.state.players("in"), *self.state.players("out"))
        return next((each for each in candidates if each.id in self._lobby.online), None)

    def next_game(self, state: TournamentState) -> TournamentState:
        """The action that begins the next game."""
        lobby, random = self._lobby, Random(self._services.entropy.getrandbits(64))
        return actions.next_game(
            state, lambda each: not lobby.is_playing(each), lobby.new_id, random
        )

    def event(self) -> Tournament:
        due, now, event = self._next_game, self._services.clock.now(), self._lasting_event()
        return replace(event, next_in=None if due is None else min(max(due - now, 0), 1e6))

    def step(self) -> None:
        """Do whatever is due. Safe to call at any time."""
        self.stop()
        state, clock = self.state, self._services.clock
        here = sum(player.id in self._lobby.online for player in state.players("in"))
        self._has_quorum = 2 * here >= len(state.players("in")) or (self._has_quorum and here > 0)
        if state.phase == "playing":
            self.game_tables.advance(state, has_quorum=self._has_quorum)
        if state.phase != "playing" or state.unfinished_tables or not self._has_quorum:
            self._next_game = None
        elif self._next_game is None:
            self._next_game = clock.now() + _PACES_BETWEEN_GAMES * self._services.settings.pace
        self._tell_changes()
        if state.phase != "playing":
            return
        if self._has_quorum:
            self._timer = clock.after(_LOOK_SECONDS, self.step)
        if self.game_tables.results and not self.stored.busy:
            self.stored.submit(self._take_results, ignore)
        elif (
            self._next_game is not None and self._next_game <= clock.now() and not self.stored.busy
        ):
            self.stored.submit(self.next_game, ignore)

    def game_ended(self, table: Table) -> None:
        self.game_tables.take_result(table)
        # However few they are, people who have played a game out must not wait for the rest.
        self._has_quorum |= table.presence.attended
        self.step_soon()

    def step_soon(self) -> None:
        """Run `step` in a later turn of the loop, once the current change is complete."""
        self.stop()
        self._timer = self._services.clock.after(0, self.step)

    def stop(self) -> None:
        if self._timer is not None:
            self._timer.cancel()

    def _take_results(self, state: TournamentState) -> TournamentState:
        return actions.take_results(state, self.game_tables.results)

    def _adopted(self, before: TournamentState) -> None:
        state = self.state
        if before.phase == "over" and summary(state) == self._summary:
            # Somebody has moved on. The podium stays, and is no news to those in the next one.
            self._changed(self, before)
            return
        self._summary, self.listing = summary(state), state.listing(self.stored.changed)
        self._has_quorum |= len(state.draws) > len(before.draws)
        if state.phase != before.phase:
            leaders = ", ".join(self.listing.leaders)
            news = f"is over: {leaders}" if state.phase == "over" else "has begun"
            log.info("Tournament %s %s.", state.code, news)
        self._changed(self, before)
        self._told = None
        self.step()
        if not self.state.unfinished_tables or self.game_tables.results:
            self.step_soon()

    def _lasting_event(self) -> Tournament:
        organiser = self.organiser() if self.state.phase != "over" else None
        tables = self.game_tables.codes(self.state) if self.state.phase == "playing" else ()
        name = organiser.name if organiser else None
        between = self.state.phase != "over" and not self.state.unfinished_tables
        busy = sum(map(self._lobby.is_playing, self.state.players("in"))) if between else 0
        return replace(
            self._summary, busy=busy, organiser=name, tables=tables, next_in=self._next_game
        )

    def _tell_changes(self) -> None:
        if (event := self._lasting_event()) == self._told:
            return
        self._told, online, frame = event, self._lobby.online, encode(self.event())
        entrants = [online[p.id] for p in self.state.players("in", "out") if p.id in online]
        for session in entrants:
            if self.followers not in session.feeds:
                session.send_frame(frame)
        self.followers.tell(frame)
