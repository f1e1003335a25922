"""Which page shows the place that the client is in."""

from typing import assert_never

from nox_client.replay.replay import Replay
from nox_client.session.client import Client
from nox_client.session.listings import Listings
from nox_client.session.states import Choosing
from nox_client.session.table import Table
from nox_client.tui.screens.big_screen import BigScreen
from nox_client.tui.screens.connecting import ConnectingScreen
from nox_client.tui.screens.game_over import GameOverScreen
from nox_client.tui.screens.home import HomeScreen
from nox_client.tui.screens.lobby import LobbyScreen
from nox_client.tui.screens.page import Page
from nox_client.tui.screens.puzzle import PuzzleScreen
from nox_client.tui.screens.replay import ReplayScreen
from nox_client.tui.screens.results import ResultsScreen
from nox_client.tui.screens.table import TableScreen
from nox_client.tui.screens.table_page import TablePage
from nox_client.tui.screens.tournament import TournamentScreen
from nox_client.tui.screens.waiting import WaitingScreen


def page_for(client: Client, current: Page | None) -> Page:
    """`current` if it still fits."""
    place, tournament = client.place, client.party.tournament
    if isinstance(place, Listings) or (isinstance(place, Table) and place.dismissed):
        if client.login.watch:
            return current if isinstance(current, BigScreen) else BigScreen(client)
        if tournament is not None:
            fits = isinstance(current, TournamentScreen)
            return current if current is not None and fits else TournamentScreen(client, tournament)
    match place:
        case None:
            # A table stays up for the moment that it takes to list the lobby.
            stays = client.name or isinstance(current, ConnectingScreen)
            return current if current is not None and stays else ConnectingScreen(client)
        case Choosing():
            return current if isinstance(current, HomeScreen) else HomeScreen(client)
        case Listings() if client.login.mode == "solo":
            return current if isinstance(current, ResultsScreen) else ResultsScreen(client)
        case Listings():
            return current if isinstance(current, LobbyScreen) else LobbyScreen(client)
        case Replay():
            return current if isinstance(current, ReplayScreen) else ReplayScreen(client, place)
        case Table():
            kind = PuzzleScreen if client.login.mode == "puzzles" else _kind_for(place)
            fits = isinstance(current, kind) and current.table is place
            return current if current is not None and fits else kind(client, place)
    assert_never(place)


def _kind_for(table: Table) -> type[TablePage]:
    if table.view.phase == "waiting":
        return WaitingScreen
    return GameOverScreen if table.view.winners and table.summary is None else TableScreen
