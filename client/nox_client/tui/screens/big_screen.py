"""What `--watch` shows between games: how to join, and the standings or who is here."""

from textual.app import ComposeResult
from textual.containers import Container

from nox_client.session.client import Client
from nox_client.tui.keys import key
from nox_client.tui.screens.page import Page
from nox_client.tui.widgets.crowd import CrowdPanel
from nox_client.tui.widgets.leaderboard import Board, Leaderboard
from nox_client.tui.widgets.logo import MOTTO, Logo
from nox_client.tui.widgets.prompt import Advice
from nox_client.tui.widgets.status import Status
from nox_client.tui.widgets.ways_in import WaysIn
from nox_client.wording import party
from nox_protocol.wire.people import Invitation


class BigScreen(Page):
    BINDINGS = [key("q", "app.quit", "quit")]

    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._logo, self._ways_in = Logo(MOTTO), WaysIn()
        self._crowd, self._board = CrowdPanel(), Leaderboard()

    def body(self) -> ComposeResult:
        yield self._logo
        yield Container(self._ways_in, self._crowd, self._board, id="room")

    def status(self) -> Status:
        if (tournament := self.client.party.tournament) is None:
            return Status("Waiting for a game")
        return Status(f"Tournament {tournament.tournament} · {party.progress(tournament)}")

    def advice(self) -> Advice:
        if (tournament := self.client.party.tournament) is None:
            return Advice(("The next game that starts is shown here.",))
        if tournament.phase == "over":
            return Advice((party.tell_champions(tournament),), (), "accent")
        if self.client.party.has_game_to_come:
            return Advice(("To take part, enter the tournament in the lobby.",))
        return Advice(("This is the tournament's last game.",))

    def update_body(self) -> None:
        known, address = self.client.party, self.client.login.address
        self._ways_in.show(
            known.invitation or Invitation(f"nox-client {address and address.shortest}")
        )
        self.set_class(bool(known.invitation and known.invitation.web), "coded")
        self._board.display = known.tournament is not None
        self._logo.display = known.tournament is None
        self._crowd.display = known.tournament is None and known.crowd is not None
        if known.tournament is not None:
            self._board.show(Board(known.tournament, ""))
        if known.crowd is not None:
            self._crowd.show(known.crowd)
