"""Says what happens, as it happens."""

import asyncio
import time
from typing import assert_never

from nox_client import browser
from nox_client.backends.backend import Challenge, Lesson, Notice
from nox_client.language import ENGLISH
from nox_client.plain import reports, tournament_news
from nox_client.plain.console import Console
from nox_client.plain.lobby_news import LobbyNews
from nox_client.session import practice, states
from nox_client.session.client import Client
from nox_client.session.shuffle_check import Verdict
from nox_client.session.states import Arrived, Change, LinkChanged, LinkState, TableUpdated
from nox_client.session.table import WARNING_SECONDS, Table
from nox_client.wording import holdups, labels, narration
from nox_client.wording.practice import after_tutorial
from nox_protocol.wire import events
from nox_protocol.wire.people import Crowd, Invitation


class Announcer:
    def __init__(self, client: Client, console: Console) -> None:
        self._client = client
        self._say = console.say
        self._warning: asyncio.TimerHandle | None = None
        self._offer: asyncio.TimerHandle | None = None
        self._offered: object = None
        self._lobby = LobbyNews(client)

    def tell(self, change: Change) -> None:
        client, say = self._client, self._say
        match change:
            case LinkChanged(before):
                if client.link is LinkState.RETRYING:
                    say("The connection is down. Reconnecting; nothing is lost.")
                elif before is LinkState.RETRYING:
                    say("The connection is back.")
                elif before is LinkState.CONNECTING and client.link is LinkState.ONLINE:
                    say(f"Welcome to Nox, {client.name}.")
            case Arrived(place):
                if place is client.listings and client.login.mode == "solo":
                    say("Type new for a new game, or results, games or quit.")
                elif place is client.listings:
                    say(*self._lobby.on_arrival())
            case states.LogFilled():
                pass
            case TableUpdated(table, earlier, news, returned):
                # After a take-back, the latest move is an old one.
                say(*(() if earlier is None and table.view.altered else news))
                self._tell_view(table, earlier, returned=returned)
            case states.Listed(opened):
                if opened and not client.login.watch:
                    say(f"Table {opened} has opened. Press Enter to {client.listings.plan}.")
            case Crowd():
                say(*self._lobby.of_crowd(change))
            case Invitation():
                if client.login.watch:
                    say(*reports.ways_in(change))
            case states.TournamentChanged(previous):
                say(*tournament_news.since(client, previous))
            case states.NoSeat(code, reason):
                say(f"{reason} Type watch {code} to watch it.")
            case states.Recalled(missed):
                say(*((f"Earlier, {line.name} said: {line.text}",) for line in missed[-5:]))
            case events.Chat(name, text):
                say(f"{name} says: {text}")
            case Verdict():
                self._tell_verdict(change)
            case Notice():
                say(ENGLISH.plain(change.text))
            case Challenge(title, phrase, standing=standing, attempt=attempt):
                if attempt is None:
                    say(f"{title}. {standing}", phrase)
                else:
                    say(attempt.verdict, phrase, f"{standing} Press Enter for the next puzzle.")
            case Lesson(title, phrase, ""):
                game = after_tutorial(saved_game=practice.returns_to_saved_game(client))
                say(f"{title}.", phrase, f"Press Enter for {game}. Type quit to finish.")
            case Lesson(title, phrase, move):
                say(f"{title}.", phrase, f"Type {move}")
            case _:
                assert_never(change)
        if isinstance(change, LinkChanged | Arrived | TableUpdated):
            self._watch_the_clock()
            self._offer_the_clock()

    def _tell_verdict(self, verdict: Verdict) -> None:
        table = self._client.table
        # Nobody adds to the shuffle of a game that starts at once, so it would always be in doubt.
        alone = table is not None and table.is_private_practice
        if not alone or verdict.grade == "failed":
            self._say(verdict.text)
        if table is not None and not self._client.login.watch:
            ways = "standings, watch" if table.view.tournament else "rematch" + ", new" * alone
            self._say(f"Type {ways}, review, replay or leave.")

    def _tell_view(self, table: Table, before: events.View | None, *, returned: bool) -> None:
        view, say = table.view, self._say
        arrived = before is None or before.phase != view.phase
        if table.summary is not None:
            say(*reports.round_summary(table.summary))
            table.summary = None
        if view.winners and arrived:
            wins = [narration.tell_wins(view)] if view.wins else []
            say(narration.tell_winners(view, view.winners), *wins)
            say(*((f"{title}: ", *award) for title, award in table.awards()))
        elif arrived:
            if view.tournament is not None:
                say(f"Table {view.table}, in tournament {view.tournament}.")
            if view.altered:
                say(f"The game goes on from move {view.turn + 1}, unrated.")
            elif view.practice and before is None:
                say(f"A {view.variant} game to {view.target_points}.")
            say(*reports.table(view, turn=not table.my_turn))
        elif before is not None and view.phase == "waiting":
            earlier, now = _set_up(before), _set_up(view)
            say(*(f"{name}: {value}." for name, value in now.items() if value != earlier.get(name)))
            if table.hosting and earlier["Host"] != now["Host"]:
                say(reports.HOSTING)
        elif before is not None and before.you is None and view.you is not None:
            say("The seat is yours.", *([] if table.my_turn else [reports.hand(view)]))
        if before is not None and before.speed != view.speed:
            say(f"Speed: {view.speed}.")
        if view.called is not None and view.called == view.you != (before and before.called):
            say(f"\aYou have {reports.seconds(view.seconds_left or 0)}.")
        if view.you is not None and view.seats[view.you].stand_in and not view.winners:
            if not (before and before.you is not None and before.seats[before.you].stand_in):
                say("Press Enter to take your seat back from the bot.")
            return
        if table.hosting and view.applicant and view.applicant != (before and before.applicant):
            say("Type agree or decline.")
        if table.my_turn and (arrived or returned or _moment(before or view) != _moment(view)):
            time = "" if view.seconds_left is None else f", with {view.seconds_left:.0f} seconds"
            browser.tell({"turn": True})
            say((f"Your turn{time}. ", *reports.hand(view)))

    def _watch_the_clock(self) -> None:
        if self._warning is not None:
            self._warning.cancel()
        table = None if self._client.dropped else self._client.table
        left = table.view.seconds_left if table and table.my_turn else None
        if left is not None and left > WARNING_SECONDS:
            self._warning = asyncio.get_running_loop().call_later(
                left - WARNING_SECONDS, self._say, f"{WARNING_SECONDS} seconds left."
            )

    def _offer_the_clock(self) -> None:
        def offer(table: Table) -> None:
            self._offered = table.view.game, table.view.turn, table.view.paused, table.holder
            waiting = holdups.tell_waiting_for(table.view, table.holder or 0)
            self._say((*waiting, ". Type clock to call the clock"))

        if self._offer is not None:
            self._offer.cancel()
        table = None if self._client.dropped else self._client.table
        if table is not None and table.could_call_clock:
            view, wait = table.view, (table.clock_at or 0) - time.monotonic()
            if self._offered != (view.game, view.turn, view.paused, table.holder):
                self._offer = asyncio.get_running_loop().call_later(wait, offer, table)


def _moment(view: events.View) -> object:
    return view.turn, view.paused, view.you


def _set_up(view: events.View) -> dict[str, str]:
    return labels.of_options(view) | {"Host": view.seats[view.host or 0].name}
