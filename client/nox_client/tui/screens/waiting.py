"""A table before its game starts."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Center, Horizontal

from nox_client import narration
from nox_client.model import Model
from nox_client.tui.keys import key
from nox_client.tui.screens.page import HELP_KEY
from nox_client.tui.screens.room import Room
from nox_client.tui.widgets.drawing import Clicked
from nox_client.tui.widgets.logo import Logo
from nox_client.tui.widgets.menu import Entry, Menu
from nox_client.tui.widgets.prompt import Advice
from nox_client.tui.widgets.seating import Seating, SeatTaken
from nox_client.tui.widgets.status import Status
from nox_protocol.game.move import MAX_SEATS, MIN_SEATS
from nox_protocol.wire import requests
from nox_protocol.wire.message import Level

_LEVELS: tuple[Level, ...] = ("easy", "medium")


class WaitingScreen(Room):
    BINDINGS = [
        key("b", "add_bot", "add a bot"),
        key("x", "remove_bot", "remove a bot"),
        HELP_KEY,
        key("q", "leave", "leave"),
    ]
    AUTO_FOCUS = "Menu"

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._logo = Logo()
        self._seating = Seating()
        self._menu = Menu()
        self._level: Level = "medium"

    def body(self) -> ComposeResult:
        yield self._logo
        yield Center(Horizontal(self._seating, self._menu, id="waiting"), classes="fill")

    def status(self) -> Status:
        return Status(f"Table {self.view.table} · waiting room", f"You are {self.model.name}")

    def advice(self) -> Advice:
        view = self.view
        if not self.model.hosting:
            host = narration.Who(view.seats[view.host or 0].name)
            return Advice((host, " is the host and will start the game."), ("? shows the rules.",))
        if len(view.seats) < MIN_SEATS:
            return Advice(("Wait for a friend, or press b to add a bot.",))
        return Advice(("Start when everyone is here. Empty seats are dropped.",))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.model.hosting or action not in ("add_bot", "remove_bot")

    def update_body(self) -> None:
        view = self.view
        self._logo.show(
            f"Friends join with: nox-client {self.nox.place}"
            if self.nox.shareable
            else "Friends join with the command that nox-server printed."
        )
        self._seating.show(view)
        self._menu.border_title = "Table"
        entries = [
            Entry("start", "Start the game", partial(self.send, requests.Start())),
            Entry("variant", f"Variant    {view.variant}", self._next_variant),
            Entry("rule", f"  {narration.VARIANT_RULES[view.variant]}, to {view.target}"),
            Entry("seats", f"Seats      {view.capacity}", self._next_capacity),
            Entry("level", f"Bot level  {self._level}", self._next_level),
            Entry("bot", "Add a bot", self.action_add_bot),
        ]
        if not self.model.hosting:
            entries = [Entry(each.id, each.label) for each in entries[1:-2]]
        self._menu.show(entries)

    def on_clicked(self, event: Clicked) -> None:
        if isinstance(event.meaning, SeatTaken):
            self.send(requests.Remove(event.meaning.name))

    def action_add_bot(self) -> None:
        self.send(requests.AddBot(self._level))

    def action_remove_bot(self) -> None:
        if bots := [seat.name for seat in self.view.seats if seat.bot]:
            self.send(requests.Remove(bots[-1]))
        else:
            self.complain("There is no bot at this table.")

    def _next_variant(self) -> None:
        self.send(requests.Configure("harsh" if self.view.variant == "standard" else "standard"))

    def _next_capacity(self) -> None:
        fewest = max(len(self.view.seats), MIN_SEATS)
        capacity = self.view.capacity + 1
        self.send(requests.Configure(seats=capacity if capacity <= MAX_SEATS else fewest))

    def _next_level(self) -> None:
        self._level = _LEVELS[(_LEVELS.index(self._level) + 1) % len(_LEVELS)]
        self.update()
