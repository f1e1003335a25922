"""What the screens of one table share."""

from collections.abc import Callable
from functools import partial

from nox_client.session.client import Client
from nox_client.session.table import Table
from nox_client.tui.dialogs.moves import MovesDialog
from nox_client.tui.dialogs.scores import ScoresDialog
from nox_client.tui.keys import key
from nox_client.tui.screens.chat_page import ChatPage
from nox_client.wording import labels, party
from nox_protocol.wire import requests
from nox_protocol.wire.events import View

CLOCK_KEY = key("t", "call_clock", "call the clock")
HOST_KEY = key("o", "host", "host")
_NAMED_WATCHERS = 2
_TIMERS = (30, 60, 0)


class TablePage(ChatPage):
    def __init__(self, client: Client, table: Table) -> None:
        super().__init__(client)
        self.table = table

    @property
    def view(self) -> View:
        return self.table.view

    @property
    def audience(self) -> str:
        """For the end of the status line."""
        names, tournament = self.view.watchers, self.client.party.tournament
        count, parts = len(names) + self.view.more_watchers, []
        for_the_room = self.client.login.watch
        if tournament is not None and self.view.table in tournament.tables:
            parts.append(party.progress(tournament))
        # A screen for the room is a watcher itself, which is no news.
        if names and count > for_the_room:
            named = count <= _NAMED_WATCHERS and not (parts or for_the_room)
            parts.append(f"{', '.join(names) if named else count} watching")
        return "".join(f" · {part}" for part in parts)

    @property
    def way_in(self) -> str:
        """For a screen that the whole room looks at."""
        invitation = self.client.party.invitation if self.client.login.watch else None
        return f"To play: {'  or  '.join(party.ways_in(invitation))}" if invitation else ""

    def allows(self, action: str) -> bool:
        if action == "host":
            return self.table.hosting and self.can_chat() and bool(self._host_choices())
        return self.table.can_call_clock if action == "call_clock" else super().allows(action)

    def action_call_clock(self) -> None:
        self.client.send(requests.CallClock())

    def action_host(self) -> None:
        self.choose("As host", ("Change nothing", lambda: None), *self._host_choices())

    def send_away(self, name: str) -> None:
        remove = partial(self.client.send, requests.Remove(name))
        if self.table.person_called(name):
            self.ask_first(labels.of_removal(name), "Yes, remove them", remove)
        else:
            remove()

    def _host_choices(self) -> list[tuple[str, Callable[[], object]]]:
        choices: list[tuple[str, Callable[[], object]]] = [
            (
                f"Turn timer: {f'{seconds} seconds' if seconds else 'off'}",
                partial(self.client.send, requests.Configure(timer=seconds)),
            )
            for seconds in _TIMERS
            if seconds != self.view.timer and self.view.phase == "playing"
        ]
        return choices + [
            (f"Remove {name}", partial(self.send_away, name)) for name in self.table.removable
        ]

    def action_scores(self) -> None:
        self.app.push_screen(ScoresDialog(self.table))

    def action_moves(self) -> None:
        self.app.push_screen(MovesDialog(self.table))

    def action_leave(self) -> None:
        self.client.send(requests.Leave(self.view.table if self.view.tournament else None))

    def interrupt(self) -> None:
        self.client.send(requests.Leave())
        self.app.exit()
