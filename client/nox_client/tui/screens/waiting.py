"""A table before its game starts."""

import asyncio
from functools import partial
from typing import Any, get_args

from msgspec.structs import asdict
from textual.app import ComposeResult
from textual.containers import Center, Container

from nox_client.browser import is_touched, worded
from nox_client.session.client import Client
from nox_client.session.table import Table
from nox_client.tui.dialogs.choice import ChoiceDialog
from nox_client.tui.dialogs.invite import InviteDialog
from nox_client.tui.keys import key
from nox_client.tui.screens.chat_page import CHAT_KEYS
from nox_client.tui.screens.countdown import Countdown
from nox_client.tui.screens.page import HELP_KEY
from nox_client.tui.screens.table_page import CLOCK_KEY, TablePage
from nox_client.tui.stepping import TARGETS, next_of
from nox_client.tui.widgets.logo import Logo
from nox_client.tui.widgets.menu import Entry, Menu
from nox_client.tui.widgets.prompt import Advice
from nox_client.tui.widgets.seating import RemoveClicked, Seating
from nox_client.tui.widgets.status import Status
from nox_client.tui.widgets.ways_in import WaysIn, to_table
from nox_client.wording import holdups, labels, narration
from nox_protocol.game.move import MAX_SEATS, MIN_SEATS
from nox_protocol.game.scoring import VARIANTS
from nox_protocol.wire import requests
from nox_protocol.wire.message import Level

_ONLY_HERE = ("127.", "::1", "[::1]", "localhost", "0.0.0.0")
_TIMERS = (0, 15, 30, 60, 120)
_RESERVES = (0, 30, 60, 120, 300)


class WaitingScreen(TablePage):
    BINDINGS = [
        key("left", "adjust(-1)", "less"),
        key("right", "adjust(1)", "more"),
        CLOCK_KEY,
        key("b", "add_bot", "add a bot"),
        key("x", "remove", "remove"),
        key("i", "invite", "invite"),
        *CHAT_KEYS,
        HELP_KEY,
        key("q", "leave", "leave"),
    ]

    def __init__(self, client: Client, table: Table) -> None:
        super().__init__(client, table)
        self._seating = Seating()
        self._menu = Menu(title="Table")
        self._logo, self._countdown = Logo(), Countdown(self)
        self._ways_in = WaysIn()
        self._level: Level = "medium"
        self._wishes: list[tuple[asyncio.Future[None], requests.Configure]] = []

    @property
    def _link(self) -> str | None:
        return self.client.party.invitation.web if self.client.party.invitation else None

    def body(self) -> ComposeResult:
        yield self._logo
        table = Container(self._seating, self._menu, id="waiting")
        # The chat is beside the code, which needs all the height of a small window.
        room = Container(Center(table, classes="fill"), self.chat_row(), id="beside-code")
        yield Container(self._ways_in, room, id="with-code", classes="fill")

    def status(self) -> Status:
        place = f"Table {self.view.table} · waiting room{self.audience}"
        if self.view.called is not None and (seconds := self._countdown.seconds) is not None:
            return Status(place, f"CLOCK {seconds}", "alarm" if self.table.hosting else "badge")
        return Status(place, f"You are {self.client.name}")

    def advice(self) -> Advice:
        view = self.view
        rule = (f"In a {view.variant} game {narration.VARIANT_RULES[view.variant]}.",)
        if view.called is not None:
            return Advice((*holdups.tell_called(view), "."), rule, "accent")
        if self.table.can_call_clock:
            waiting_for = holdups.tell_waiting_for(view, view.host or 0)
            return Advice((*waiting_for, worded(": t calls the clock.", ".")), rule, "accent")
        if view.reserved:
            instead = " A bot can replace one who has gone." * self.table.hosting
            waiting = f"The rematch starts when everyone is here.{instead}"
            return Advice((waiting,), narration.tell_wins(view))
        if not self.table.hosting:
            host = narration.who(view, view.host or 0)
            return Advice((host, " is the host and will start the game."), rule)
        if len(view.seats) < MIN_SEATS:
            return Advice(
                (
                    worded(
                        "Wait for a friend, or press b to add a bot.",
                        "Wait for a friend, or add a bot.",
                    ),
                ),
                rule,
            )
        return Advice(("Start when everyone is here. Empty seats are dropped.",), rule)

    def allows(self, action: str) -> bool:
        if action == "invite":
            return bool(self._link)
        # A tap on an option changes it.
        if action == "adjust" and is_touched():
            return False
        for_host = action in ("add_bot", "remove", "adjust")
        return self.table.hosting if for_host else super().allows(action)

    def update_body(self) -> None:
        self._countdown.follow()
        self._logo.show(_invitation(self.client))
        self._seating.show(self.view)
        roomy = self.app.size.width >= 80 and self.app.size.height >= 24 and not is_touched()
        coded = self._ways_in.display = roomy and bool(self._link)
        self.set_class(coded, "coded")
        if coded and (invitation := self.client.party.invitation):
            self._ways_in.show(to_table(invitation, self.view.table))
        self._seating.styles.height = len(self.view.seats) + 2 if self.narrow or coded else "100%"
        hosting = self.table.hosting
        entries = [
            Entry(
                name,
                f"{name:11} {value}",
                partial(self._change, name, None) if hosting else None,
            )
            for name, value in labels.of_options(self.view).items()
        ]
        if hosting:
            entries[:0] = [
                Entry("start", "Start the game", partial(self.client.send, requests.Start())),
                Entry("bot", "Add a bot", self.action_add_bot),
                Entry("level", f"Bot level   {self._level}", self._next_level),
            ]
        self._menu.show(entries)

    def on_remove_clicked(self, event: RemoveClicked) -> None:
        self.send_away(event.name)

    def action_adjust(self, step: int) -> None:
        line = self._menu.highlighted_option.id if self._menu.highlighted_option else None
        if line == "level":
            self._next_level(step)
        elif line in labels.of_options(self.view):
            self._change(line, step)

    def action_invite(self) -> None:
        if invitation := self.client.party.invitation:
            self.app.push_screen(InviteDialog(to_table(invitation, self.view.table)))

    def action_add_bot(self) -> None:
        self.client.send(requests.AddBot(self._level))

    def action_remove(self) -> None:
        if not (others := self.table.removable):
            self.complain("Nobody else is at this table.")
            return
        choices = [(name, name) for name in reversed(others)]
        self.push_dialog(ChoiceDialog("Remove whom?", choices), self.send_away)

    def _change(self, option: str, step: int | None) -> None:
        """Arrows stop at the ends. Enter or a click, with no step, goes round."""
        view = self.view
        self._wishes = [(answer, wish) for answer, wish in self._wishes if not answer.done()]
        now: dict[str, Any] = {
            "variant": view.variant,
            "target": view.target_points,
            "timer": view.timer,
            "reserve": view.reserve,
        }
        now |= {"seats": view.capacity, "hints": view.hints, "private": view.private}
        # On a slow link, a second press comes before the view that shows the first.
        for _, wish in self._wishes:
            now |= {name: value for name, value in asdict(wish).items() if value is not None}
        taken = min(max(len(view.seats) + view.reserved, MIN_SEATS), MAX_SEATS)
        field, values = {
            "Variant": ("variant", tuple(VARIANTS)),
            "Target": ("target", TARGETS),
            "Seats": ("seats", tuple(range(taken, MAX_SEATS + 1))),
            "Turn timer": ("timer", _TIMERS),
            "Reserve": ("reserve", _RESERVES),
            "Hints": ("hints", (False, True)),
            "Access": ("private", (False, True)),
        }[option]
        wish = requests.Configure(**{field: next_of(values, now[field], step)})
        if answer := self.client.submit(wish):
            self._wishes.append((answer, wish))

    def _next_level(self, step: int | None = None) -> None:
        self._level = next_of(get_args(Level), self._level, step)
        self.update()


def _invitation(client: Client) -> str:
    login, told = client.login, client.party.invitation
    if login.address is None or login.mode == "solo":
        return "Choose your opponents."
    if told is not None and told.web:
        return f"Friends open {told.web}"
    if login.address.shortest.startswith(_ONLY_HERE):
        return f"Friends type: {told.command}" if told else ""
    return f"Friends type: nox-client {login.address.shortest}"
