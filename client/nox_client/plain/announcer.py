"""Says what happens, as it happens."""

import asyncio
from collections.abc import Iterable, Iterator
from itertools import starmap

from nox_client.backends.backend import Notice
from nox_client.language import Words, _, joined, labelled, one_of, typed
from nox_client.plain import table_news, tournament_news
from nox_client.plain.console import Console
from nox_client.plain.detour_news import of_detour
from nox_client.plain.lobby_news import LobbyNews, at_home, way_on
from nox_client.plain.sheets import ways_in
from nox_client.session.changes import (
    Arrived,
    LinkChanged,
    LinkState,
    News,
    Recalled,
    Refreshed,
    Stepped,
    Suggested,
    TableOpened,
    TableSeen,
    TableUpdated,
    TournamentChanged,
)
from nox_client.session.client import Client
from nox_client.session.home import Home
from nox_client.session.shuffle_check import Verdict
from nox_client.session.table import WARNING_SECONDS, Table
from nox_client.sheets import menus
from nox_client.sheets.comparison import comparison_of
from nox_client.wording import holdups, labels
from nox_client.wording.awards import luck_and_skill
from nox_client.wording.coach import explain_hint
from nox_client.wording.practice import of_suggestion
from nox_client.wording.typed_moves import spell
from nox_protocol.wire.archive import Luck, Standing
from nox_protocol.wire.events import Chat, Hint
from nox_protocol.wire.people import Crowd, Invitation

_CHAT_RECALLED = 5


class Announcer:
    def __init__(self, client: Client, console: Console) -> None:
        self._client, self._say, self._write = client, console.say, console.write
        self._lobby = LobbyNews(client)
        self._timers: list[asyncio.TimerHandle] = []
        self._holdup_told: object = None
        self._detours = 0

    def tell(self, news: News) -> None:
        client, say, table = self._client, self._say, self._client.table
        match news:
            case LinkChanged(before):
                say(self._of_link(before))
            case Arrived() | Stepped() if client.detours:
                say(*of_detour(client, arrived=isinstance(news, Arrived)))
            case Arrived() if client.place is client.lobby:
                say(*self._lobby.on_arrival())
            case Refreshed() if (
                len(client.detours) < self._detours and not client.server.ended.is_set()
            ):
                say(_("That is closed."), *self._where_now())
            case TableUpdated(before) if (
                client.where == "tournament" and table and table.view.phase == "waiting"
            ):
                say("" if before else ("\a", _("The cards are being shuffled.")))
            case TableUpdated(before, lines, returned) if table:
                # After a take-back, the latest move is an old one.
                say(*(() if before is None and table.view.altered else lines))
                say(*table_news.since(table, before, returned=returned))
            case TableOpened(code) if client.where == "lobby":
                if client.lobby.open_table(client.name):
                    plan = menus.play_now(client)[0]
                    say(_("Table {code} has opened. Press Enter to {plan}.", code=code, plan=plan))
            case Crowd() if not client.detours:
                say(*self._lobby.of_crowd(news))
            case Invitation() if client.login.watch:
                self._write(*ways_in(news))
            case TournamentChanged(earlier):
                say(*tournament_news.since(client, earlier))
            case TableSeen(view):
                say(tournament_news.of_table(view))
            case Recalled(missed):
                say(
                    *(
                        _("Earlier, {name} said: {text}", name=line.name, text=line.text)
                        for line in missed[-_CHAT_RECALLED:]
                    )
                )
            case Chat(name, text):
                self._write(_("{name} says: {text}", name=name, text=text))
            case Hint() if table:
                say(explain_hint(table.view, news))
                if compared := comparison_of(table):
                    say(
                        *compared.options,
                        _("Type threat to hear what to fear.") if compared.feared else "",
                    )
                self._write(_("To play it, type {move}", move=spell(news.move)))
            case Luck(seats) if table:
                say(*starmap(labelled, luck_and_skill(table.view, seats)))
            case Verdict() if table:
                say(*self._after_the_game(table, news))
            case Standing() if table:
                say(_("You are now rated {rating}.", rating=labels.of_rating(news, table.gain)))
            case Suggested(strength):
                self._write(of_suggestion(strength))
            case Notice():
                self._write(news.text)
        self._detours = len(client.detours)
        if isinstance(news, LinkChanged | Arrived | TableUpdated):
            self._set_timers()

    def _of_link(self, before: LinkState) -> Words:
        now = self._client.server.state
        if now is LinkState.RETRYING:
            return _("The connection is down. Reconnecting; nothing is lost.")
        if before is LinkState.RETRYING:
            return _("The connection is back.")
        if (before, now) == (LinkState.CONNECTING, LinkState.ONLINE):
            return _("Welcome to Nox, {name}.", name=self._client.name)
        return ""

    def _where_now(self) -> Iterable[Words]:
        client = self._client
        if isinstance(client.here, Home):
            return at_home(client.here)
        return [way_on(client)] if client.here is client.lobby else []

    def _after_the_game(self, table: Table, verdict: Verdict) -> Iterator[Words]:
        alone = table.view.practice and table.view.private
        # Nobody adds to the shuffle of a game that starts at once, so it would always be in doubt.
        if not alone or verdict.grade == "failed":
            yield verdict.text
        if not self._client.login.watch:
            ways = (
                ["standings", "watch"] if table.view.tournament else ["rematch"] + ["new"] * alone
            )
            yield _("Type {commands}.", commands=one_of(typed(*ways, "review", "replay", "leave")))

    def _set_timers(self) -> None:
        while self._timers:
            self._timers.pop().cancel()
        if (table := self._client.table) is None or self._client.server.dropped:
            return
        view, later = table.view, asyncio.get_running_loop().call_later
        if table.my_turn and (view.seconds_left or 0) > WARNING_SECONDS:
            warning = _("{time} left.", time=labels.of_seconds(WARNING_SECONDS))
            self._timers.append(
                later((view.seconds_left or 0) - WARNING_SECONDS, self._say, warning)
            )
        holdup = view.game, view.turn, view.paused, table.holder
        if table.clock_in is not None and holdup != self._holdup_told:
            self._timers.append(later(table.clock_in, self._offer_the_clock, table, holdup))

    def _offer_the_clock(self, table: Table, holdup: object) -> None:
        self._holdup_told = holdup
        waiting = holdups.tell_waiting_for(table.view, table.holder)
        self._say(joined([waiting, _("Type clock to call the clock.")]))
