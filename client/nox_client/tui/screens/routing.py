"""Which page shows the place that the client is in.

Pages beyond the lobby are imported when they are first needed, which spares a tenth of the launch.
"""

from typing import assert_never

from nox_client.replay.replay import Replay
from nox_client.session.client import Client
from nox_client.session.listings import Listings
from nox_client.session.states import Choosing
from nox_client.session.table import Table
from nox_client.tui.screens.connecting import ConnectingScreen
from nox_client.tui.screens.lobby import LobbyScreen
from nox_client.tui.screens.page import Page


def page_for(client: Client, current: Page | None) -> Page:
    """`current` if it still fits."""
    place = client.place
    between_games = isinstance(place, Listings) or (isinstance(place, Table) and place.dismissed)
    if between_games and (page := _party_page(client, current)) is not None:
        return page
    match place:
        case None:
            # A table stays up for the moment that it takes to list the lobby.
            stays = client.name or isinstance(current, ConnectingScreen)
            return current if current is not None and stays else ConnectingScreen(client)
        case Choosing():
            from nox_client.tui.screens.home import HomeScreen

            return current if isinstance(current, HomeScreen) else HomeScreen(client)
        case Listings() if client.login.mode == "solo":
            from nox_client.tui.screens.results import ResultsScreen

            return current if isinstance(current, ResultsScreen) else ResultsScreen(client)
        case Listings():
            return current if isinstance(current, LobbyScreen) else LobbyScreen(client)
        case Replay():
            from nox_client.tui.screens.replay import ReplayScreen

            return current if isinstance(current, ReplayScreen) else ReplayScreen(client, place)
        case Table():
            return _table_page(client, place, current)
    assert_never(place)


def _party_page(client: Client, current: Page | None) -> Page | None:
    if client.login.watch:
        from nox_client.tui.screens.big_screen import BigScreen

        return current if isinstance(current, BigScreen) else BigScreen(client)
    if (tournament := client.party.tournament) is not None:
        from nox_client.tui.screens.tournament import TournamentScreen

        fits = isinstance(current, TournamentScreen)
        return current if fits else TournamentScreen(client, tournament)
    return None


def _table_page(client: Client, table: Table, current: Page | None) -> Page:
    from nox_client.tui.screens.game_over import GameOverScreen
    from nox_client.tui.screens.puzzle import PuzzleScreen
    from nox_client.tui.screens.table import TableScreen
    from nox_client.tui.screens.table_page import TablePage
    from nox_client.tui.screens.waiting import WaitingScreen

    kind: type[TablePage]
    if client.login.mode == "puzzles":
        kind = PuzzleScreen
    elif table.view.phase == "waiting":
        kind = WaitingScreen
    else:
        kind = GameOverScreen if table.view.winners and table.summary is None else TableScreen
    return current if isinstance(current, kind) and current.table is table else kind(client, table)
