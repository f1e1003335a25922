"""What only the one person in a game against bots can do with it."""

from functools import partial
from typing import get_args

from nox_client.session import practice
from nox_client.tui.keys import key
from nox_client.tui.screens.table_page import TablePage
from nox_client.wording.practice import THROWS_AWAY
from nox_protocol.wire import requests
from nox_protocol.wire.message import Speed

PRACTICE_KEYS = [key("u", "take_back", "undo"), key("o", "game_options", "options")]


class PracticePage(TablePage):
    def allows(self, action: str) -> bool:
        if action in ("take_back", "game_options", "new_game"):
            return self.table.is_own_practice and (action == "new_game" or not self.view.winners)
        return super().allows(action) and not (action == "host" and self.table.is_own_practice)

    def action_take_back(self) -> None:
        take_back = partial(self.client.send, requests.TakeBack())
        if self.view.altered:
            take_back()
        else:
            self.choose(
                "Take your move back?",
                ("Yes; the game is then unrated", take_back),
                ("No", lambda: None),
            )

    def action_new_game(self) -> None:
        self.offer_new_game(self.table.plan)

    def action_game_options(self) -> None:
        client, speeds = self.client, get_args(Speed)
        self.choose(
            "This game",
            *(
                (
                    f"Speed: {each}{' (now)' * (each == self.view.speed)}",
                    partial(practice.set_speed, client, each),
                )
                for each in speeds
            ),
            ("Restart, with new cards", self._restart),
            ("New game, with other settings", self.action_new_game),
            ("Abandon it", self._abandon),
            *[("As host…", self.action_host)] * bool(self.view.watchers),
            start=speeds.index(self.view.speed),
        )

    def offer_to_stop(self) -> None:
        client = self.client
        self.choose(
            "Leave this game?",
            ("Keep playing", lambda: None),
            ("Stop for now; the game is saved", partial(client.switch, client.login.afterwards))
            if client.login.mode == "solo"
            else ("Quit Nox; your seat is kept", self.app.exit),
            # Release 0.1.0 could save a rated solo game, and such a game is never deleted.
            ("Abandon it", self._abandon)
            if self.view.practice
            else ("Let a bot finish it", super().action_leave),
        )

    def _restart(self) -> None:
        self.ask_first(THROWS_AWAY, "Yes, deal again", partial(self.client.send, self.table.plan))

    def _abandon(self) -> None:
        abandon = partial(self.client.send, requests.Abandon())
        self.ask_first(THROWS_AWAY, "Yes, throw it away", abandon)
