"""Runs one tournament from game to game."""

import logging
import sqlite3
from collections import deque
from collections.abc import Callable, Iterator
from random import Random

from msgspec.structs import replace

from nox_protocol.game.scoring import VARIANTS
from nox_protocol.wire.codec import encode
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.events import Chat
from nox_protocol.wire.reasons import Reason
from nox_protocol.wire.tournaments import Tournament
from nox_server.clock import Timer
from nox_server.lobby.lobby import Lobby
from nox_server.services import Services
from nox_server.session.session import Session
from nox_server.state.player import Player
from nox_server.state.tournament import EndedBy, TournamentState
from nox_server.storage.store import ignore
from nox_server.storage.tournaments import Dated, with_code
from nox_server.tables.presence import MOST_NAMED
from nox_server.tables.table import Table
from nox_server.tournaments import actions
from nox_server.tournaments.attendance import Attendance
from nox_server.tournaments.audience import Audience
from nox_server.tournaments.game_tables import GameTables, result_so_far
from nox_server.tournaments.stored import StoredTournament

log = logging.getLogger(__name__)

# People are reading the standings.
_PACES_BETWEEN_GAMES = 25
_LOOK_SECONDS = 1.0
_SPEAKERS_KEPT = 50


def summary(state: TournamentState) -> Tournament:
    """All that follows from the state alone."""
    standings, live = state.standings(), state.phase != "over"
    game = state.draws[-1] if live and state.unfinished_tables else ()
    return Tournament(
        state.code,
        state.phase,
        state.games,
        state.played,
        tuple(standings.values()),
        state.variant,
        last_game=state.last_game,
        name=state.name,
        target=state.target or VARIANTS[state.variant].target,
        seats=state.seats,
        timer=state.timer,
        paused=state.paused and live,
        bye=next((standings[d.players[0]].name for d in game if not d.table), None),
        removed=tuple(each.name for each in state.removed[-MOST_NAMED:]),
        ended_by=state.ended_by,
    )


def stored_summary(code: str, database: sqlite3.Connection) -> Tournament:
    """Of a tournament that is over."""
    for state, _ in with_code(code, database):
        if state.phase == "over":
            return summary(state)
    raise RefusedError(Reason.NO_SUCH_TOURNAMENT)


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
        self.attendance = Attendance(lobby.online, services)
        self.audience = Audience(services.clock)
        self.listing = self.state.listing(self.stored.changed)
        self.followers: dict[Session, None] = {}
        """Those who have asked to hear of it. Entrants need not ask."""
        self._lobby = lobby
        self._services = services
        self._changed = changed
        self._summary = summary(self.state)
        self._speakers = deque[Player](maxlen=_SPEAKERS_KEPT)
        self._next_game: float | None = None
        self._timer: Timer | None = None
        self.attendance.refresh(self.state)

    @property
    def state(self) -> TournamentState:
        return self.stored.state

    def event(self, pending: TournamentState | None = None) -> Tournament:
        """How it stands now, or once `pending` is stored."""
        return self.audience.timed(self._lasting_event(pending or self.state))

    def show(self, *, again: bool = False) -> None:
        """Bring the audience up to date, and let in whoever has joined it."""
        self.attendance.refresh(self.state)
        entrants = map(self._lobby.online.get, (p.id for p in self.state.players("in", "out")))
        sessions = (*filter(None, entrants), *self.followers)
        self.audience.show(self._lasting_event(self.state), sessions, again=again)
        self.game_tables.show_on([s for s in self.followers if s.player and s.player.is_screen])

    def people(self, state: TournamentState) -> Iterator[Player]:
        """All who have to do with it. Speakers are among them, so that no heckler slips away."""
        yield from state.players("in", "out", "gone")
        yield from (p for each in self.followers if (p := each.player) and not p.is_screen)
        for table in self.game_tables.tables.values():
            yield from table.presence.visitors.values()
        yield from self._speakers

    def tell(self, line: Chat) -> None:
        """Its audience hears the chat, and so does whoever else is at one of its tables."""
        self._speakers.append(Player(line.person or 0, line.name))
        self.audience.tell(frame := encode(line))
        removed = {each.id for each in self.state.removed}
        for table in self.game_tables.tables.values():
            for number, receiver in table.presence.receivers.items():
                if number > 0 and number not in removed and receiver not in self.audience.sessions:
                    receiver.send_frame(frame)

    def begin(self, state: TournamentState) -> TournamentState:
        """The organiser's action: go on now, without whoever is missing."""
        self.attendance.has_quorum = True
        return replace(state, paused=False) if state.unfinished_tables else self._draw(state)

    def end(self, state: TournamentState, by: EndedBy) -> TournamentState:
        """The action that ends it early."""
        if (counted := self._follow_tables(state)).phase == "over" != state.phase:
            return counted
        running = map(result_so_far, self.game_tables.running(counted))
        return actions.end(counted, by, {n: got for each in running for n, got in each.items()})

    def step(self, *, again: bool = False) -> None:
        """Do whatever is due. Safe to call at any time."""
        self.stop()
        state, clock, tables = self.state, self._services.clock, self.game_tables
        self.attendance.refresh(state)
        going = state.phase == "playing" and self.attendance.has_quorum
        if state.phase == "playing":
            tables.advance(state, has_quorum=going)
        if not going or state.unfinished_tables or (state.paused and state.in_charge()):
            self._next_game = None
        elif self._next_game is None:
            self._next_game = clock.now() + _PACES_BETWEEN_GAMES * self._services.settings.pace
        self.show(again=again)
        if state.phase == "over":
            return
        if going or self.attendance.is_anybody_here:
            self._timer = clock.after(_LOOK_SECONDS, self.step)
        if self.stored.busy:
            return
        if tables.results or tables.leavers(state):
            self.stored.submit(self._follow_tables, ignore)
        elif names := self._new_names(state):
            self.stored.submit(lambda old: old.with_names(names), ignore)
        elif self._next_game is not None and (
            self._next_game <= clock.now() or not state.in_charge()
        ):
            self.stored.submit(self._draw, ignore)

    def game_ended(self, table: Table) -> None:
        self.game_tables.take_result(table)
        # However few they are, people who have played a game out must not wait for the rest.
        self.attendance.has_quorum |= table.presence.attended
        self.step_soon()

    def step_soon(self) -> None:
        """Run `step` in a later turn of the loop, once the current change is complete."""
        self.stop()
        self._timer = self._services.clock.after(0, self.step)

    def stop(self) -> None:
        if self._timer is not None:
            self._timer.cancel()

    def _busy(self, state: TournamentState) -> set[int]:
        return {each.id for each in state.players("in") if self._lobby.is_committed(each)}

    def _new_names(self, state: TournamentState) -> dict[int, str]:
        """Those that the disk refused at the time. An organiser is known by their name."""
        sessions = ((each, self._lobby.online.get(each.id)) for each in state.players("in", "out"))
        now = ((each, session.player) for each, session in sessions if session)
        return {each.id: player.name for each, player in now if player and player.name != each.name}

    def _draw(self, state: TournamentState) -> TournamentState:
        lobby, random = self._lobby, Random(self._services.entropy.getrandbits(64))
        return actions.next_game(state, self._busy(state), lobby.online, lobby.new_id, random)

    def _follow_tables(self, state: TournamentState) -> TournamentState:
        tables = self.game_tables
        state = actions.note_leavers(state, tables.leavers(state), self._lobby.online)
        return actions.take_results(state, tables.results)

    def _adopted(self, before: TournamentState) -> None:
        state = self.state
        # Most changes are one more table's result, which shows only when the last one is in.
        if replace(before, draws=state.draws) != state or _progress(before) != _progress(state):
            self._summary, self.listing = summary(state), state.listing(self.stored.changed)
            self._changed(self, before)
        self.attendance.has_quorum |= len(state.draws) > len(before.draws)
        if state.phase != before.phase:
            leaders = ", ".join(self.listing.leaders)
            news = f"is over: {leaders}" if state.phase == "over" else "has begun"
            log.info("Tournament %s %s.", state.code, news)
        # A request is answered with it even if it changed nothing. A podium is no news twice.
        self.step(again=before.phase != "over")
        if state.phase == "over" != before.phase:
            for table in self.game_tables.tables.values():
                table.show_anew()
        if not state.unfinished_tables or self.game_tables.results:
            self.step_soon()

    def _lasting_event(self, state: TournamentState) -> Tournament:
        fixed, attendance = (
            self._summary if state is self.state else summary(state),
            self.attendance,
        )
        if state.phase == "over":
            return fixed
        if not state.unfinished_tables:
            gone = {each.name for each in state.players("in") if each.id not in self._lobby.online}
            marked = (replace(e, offline=True) if e.name in gone else e for e in fixed.standings)
            fixed = replace(fixed, standings=tuple(marked)) if gone else fixed
        real = state.in_charge()
        acting = attendance.deputy or real
        return replace(
            fixed,
            organiser=acting and acting.name,
            deputy_for=real.name if real and real != acting else None,
            tables=tuple(table.code for table in self.game_tables.running(state)),
            busy=0 if state.unfinished_tables else len(self._busy(state)),
            missing=attendance.missing,
            next_in=attendance.gives_up_at if self._next_game is None else self._next_game,
        )


def _progress(state: TournamentState) -> tuple[int, int]:
    return len(state.draws), state.played
