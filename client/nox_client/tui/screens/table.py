"""The game: kitties, hand and moves, and between rounds how the last one ended."""

import os
import time

from textual.app import ComposeResult
from textual.containers import Container
from textual.geometry import Region
from textual.timer import Timer

from nox_client.session import practice
from nox_client.session.client import Client
from nox_client.session.table import Table
from nox_client.tui.dialogs.choice import ChoiceDialog
from nox_client.tui.dialogs.help import TABLE_KEYS
from nox_client.tui.drawing.cells import clip
from nox_client.tui.intent import Rhythm, Settling
from nox_client.tui.keys import KeyHint, key
from nox_client.tui.playfield import motion, scenes
from nox_client.tui.playfield.aim import Aim
from nox_client.tui.playfield.hand import HandScene
from nox_client.tui.playfield.layout import Layout
from nox_client.tui.screens import table_text
from nox_client.tui.screens.aiming import AIM_KEYS, AimingPage
from nox_client.tui.screens.chat_page import CHAT_KEYS
from nox_client.tui.screens.countdown import Countdown
from nox_client.tui.screens.page import HELP_KEY
from nox_client.tui.screens.practice_page import PRACTICE_KEYS
from nox_client.tui.screens.table_page import CLOCK_KEY, HOST_KEY
from nox_client.tui.widgets.log import LogScene
from nox_client.tui.widgets.prompt import Advice
from nox_client.tui.widgets.standings import Race
from nox_client.tui.widgets.status import Status
from nox_client.tui.widgets.ways_in import WaysIn
from nox_client.wording.narration import REMINDERS, named
from nox_protocol.wire import requests
from nox_protocol.wire.events import Hint, View

_GLANCE_SECONDS = 4


class TableScreen(AimingPage):
    BINDINGS = [
        *AIM_KEYS,
        key("enter", "confirm"),
        key("space", "go_on", "go on"),
        CLOCK_KEY,
        key("y", "answer(True)", "agree"),
        key("x", "answer(False)", "decline"),
        key("h", "hint", "hint"),
        key("t", "take_seat", "take a seat"),
        key("i", "inspect", "unseen"),
        key("s", "scores", "scores"),
        key("m", "moves", "moves"),
        *CHAT_KEYS,
        key("p", "pause", "pause"),
        *PRACTICE_KEYS,
        HOST_KEY,
        HELP_KEY,
        key("q", "leave", "leave"),
    ]
    KEYS_IN_HELP = TABLE_KEYS

    def __init__(self, client: Client, table: Table) -> None:
        super().__init__(client, table)
        self._ways_in = WaysIn()
        self._ways_in.add_class("panel")
        self._summary: View | None = None
        self._settling = Settling()
        self._glance: Timer | None = None
        self._hint: Hint | None = None
        self._countdown = Countdown(self)
        self._turn, self._turn_began = self.view.turn, 0.0

    def body(self) -> ComposeResult:
        yield Container(self._playfield, *self._panels.widgets, self._ways_in, id="table")

    def status(self) -> Status:
        seconds = self._countdown.seconds
        return table_text.status(self.table, self.audience, seconds, self.app.size.width)

    def advice(self) -> Advice:
        move, layout = self.aim.move(self.table.position), self.table_layout
        log_shown = bool(layout and layout.panels)
        advice = table_text.advice(self.table, move, hint=self._hint, log_shown=log_shown)
        chat = self.client.chat
        if self.way_in:
            return advice._replace(second=(self.way_in,), second_tone="accent")
        if (
            chat.unread
            and chat.lines
            and not (move or self._summary or advice.second_tone == "accent")
        ):
            said = named(self.view, chat.lines[-1].name), ": ", clip(chat.lines[-1].text, 56)
            return advice._replace(second=said, second_tone="text")
        return advice

    def chat_visible(self) -> bool:
        layout = self.table_layout
        return self.typing or (self.can_chat() and layout is not None and len(layout.panels) > 1)

    def admits(self, key: str, rhythm: Rhythm, *, stray: bool) -> bool:
        self._playfield.stop_motion()
        return super().admits(key, rhythm, stray=stray)

    def allows(self, action: str) -> bool:
        view, playing = self.view, self._summary is None
        hosting = self.table.hosting and playing and self.can_chat()
        return {
            "go_on": not playing,
            "hint": playing and view.hints and view.you is not None,
            "take_seat": playing and bool(self.table.vacant_seats) and not self.client.login.watch,
            "pause": (hosting and view.applicant is None)
            or (view.adjourned and view.you is not None),
            "answer": hosting and view.applicant is not None,
        }.get(action, super().allows(action))

    def key_hints(self) -> tuple[KeyHint, ...]:
        return tuple(
            hint._replace(label="resume") if hint.action == "pause" and self.view.paused else hint
            for hint in super().key_hints()
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # Not listed where they cannot work, but the server says why if they are pressed.
        explained = action in ("hint", "pause") and self._summary is None and not self.typing
        return explained or super().check_action(action, parameters)

    def update_body(self) -> None:
        view, table, layout = self.view, self.table, self.table_layout
        self.follow_table()
        if self._summary is not table.summary:
            self._summary = table.summary
            self._settling.restart()
        if self._summary and self._glance is None and self.is_mounted and self._goes_on_alone():
            self._glance = self.app.set_timer(_GLANCE_SECONDS, self.action_go_on)
        self._countdown.follow()
        (width, height), column = self.body_size, self.code_width
        self._ways_in.place(Region(width - column, 0, column, height) if column else None)
        if column and self.client.party.invitation:
            self._ways_in.show(self.client.party.invitation)
        if layout is None:
            return
        if view.turn != self._turn:
            self._set_in_motion(layout)
        race = Race.of(view)
        if (ended := self._summary) is not None:
            kitties = scenes.ending(
                ended, table.steps.get(ended.ending.turn if ended.ending else 0)
            )
            hand = HandScene(race=Race.of(ended, gains=True), button="go on")
        else:
            kitties = scenes.in_play(table, self.aim, self._countdown.waits)
            own = self.hand_scene("play", lit=table.my_turn)
            hand = HandScene(race=race) if view.you is None else own
        self._playfield.set_table(layout, kitties, hand)
        lesson = None if ended else self.client.lesson
        log = LogScene("Moves", table.log, "No moves yet.", notes=REMINDERS)
        log = LogScene(lesson.title, ((*lesson.text, lesson.keys),), prose=True) if lesson else log
        self._panels.show(layout, log, race, chat=self.can_chat(), typing=self.typing)

    async def on_button_clicked(self) -> None:
        # The click that brings the window forward may land on it.
        if self._summary is not None:
            await self.action_go_on()
        elif self.uncovered.is_over() and self.aim.place is not None:
            self.confirm()

    async def action_confirm(self) -> None:
        if self._summary is None:
            self.confirm()
        elif self._settling.is_over():
            await self.action_go_on()

    async def action_go_on(self) -> None:
        if self._glance is not None:
            self._glance.stop()
        self.table.summary = self._glance = None
        await self.app.run_action("update")

    def action_hint(self) -> None:
        # So that an Enter on its way does not play a card that has yet to be shown.
        self.action_put_back()
        self.fetch(requests.AskForHint(self.view.turn), self._take_hint)

    def _take_hint(self, hint: Hint) -> None:
        move, self._hint = self.table.hinted_move(hint), hint
        self.take_aim(Aim.at(move, self.table.position))

    def action_pause(self) -> None:
        self.client.send(requests.Pause(not self.view.paused))

    def action_answer(self, agree: bool) -> None:
        if self.view.applicant is not None:
            self.client.send(requests.AnswerApplicant(self.view.applicant.name, agree))

    def action_take_seat(self) -> None:
        choices = [
            (f"{seat.name}, on {seat.score} points", requests.AskForSeat(number))
            for number, seat in enumerate(self.view.seats)
            if number in self.table.vacant_seats
        ]
        self.push_dialog(ChoiceDialog("Ask the host for which seat?", choices), self.client.send)

    def action_leave(self) -> None:
        if not self._has_a_stake():
            super().action_leave()
        elif practice.is_alone(self.client, self.table):
            self.offer_to_stop()
        else:
            self.choose(
                "Leave this game?",
                ("Keep playing", lambda: None),
                ("Quit Nox; your seat is kept", self.app.exit),
                ("Go to the lobby; a bot plays for you", super().action_leave),
            )

    def interrupt(self) -> None:
        if self._has_a_stake():
            self.action_leave()
        else:
            super().interrupt()

    def _goes_on_alone(self) -> bool:
        """A summary waits only for somebody who has a move to make."""
        view = self.view
        if view.you is None or (view.winners and view.tournament):
            return True
        return view.seats[view.you].stand_in

    def _has_a_stake(self) -> bool:
        return self.view.phase == "playing" and self.view.you is not None and not self.client.lesson

    def _set_in_motion(self, layout: Layout) -> None:
        view, now = self.view, time.monotonic()
        step = self.table.steps.get(view.turn) if view.turn == self._turn + 1 else None
        unhurried = now - self._turn_began >= motion.LONGEST_SECONDS
        self._turn, self._turn_began = view.turn, now
        self._playfield.stop_motion()
        wanted = (
            self.client.preferences.motion
            and os.environ.get("TEXTUAL_ANIMATIONS", "").lower() != "none"
        )
        # Behind a summary the next round goes on unseen.
        if (
            step
            and wanted
            and unhurried
            and self.is_mounted
            and (step.ends_round or not self._summary)
        ):
            by = step.played.by
            start = layout.hand_slot(self.played_slot) if by == view.you else layout.kitties[by]
            self._playfield.start_motion(motion.frames_of(step, start, layout))
