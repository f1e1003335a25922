"""One guest's face: it takes what their page says, and knows what the page has yet to be sent."""

import asyncio
from collections.abc import Sequence
from contextvars import ContextVar
from functools import partial
from typing import Any

from markupsafe import escape

from nox_client.backends.backend import Login, Notice
from nox_client.commands.arrival import arrive
from nox_client.commands.call import Asker, perform
from nox_client.commands.playing import play
from nox_client.errors import ClientError, Need, text_of
from nox_client.language import COLON, STOP, Words, _
from nox_client.session.changes import GameFile, News, Refreshed
from nox_client.session.client import Client
from nox_client.session.questions import Question, Value
from nox_client.sheets import game
from nox_client.sheets.board import Board
from nox_client.sheets.sheet import Action, Form, LiveSheet, Row, Sheet, choice
from nox_client.sheets.situation import goes_on_alone, situation
from nox_client.web import layers, messages
from nox_client.web.board import position_of
from nox_client.web.bookmark import MOST_STOPS, Bookmark, bookmark_of, go_back_to, missed_since
from nox_client.web.buttons import Buttons
from nox_client.web.layers import Layer
from nox_client.web.markup import macros, read_action
from nox_client.web.messages import State, Update
from nox_client.web.parts import parts_of, shown_board, shown_form
from nox_client.web.previews import Previews
from nox_client.web.shell import tag_of
from nox_client.wording import narration
from nox_protocol.game.move import IllegalMoveError, Move
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.events import Chat

_NOTICE_SECONDS = 6
_LINES_AT_ONCE = 6
_MOST_UNANSWERED = 20
_NOTHING = Action("")
_running = ContextVar("running", default=_NOTHING)
"""The action of the command that is running, which is the way back to whatever it opens."""


class PageFace(Asker):
    downloads = True

    def __init__(self, client: Client, bookmark: Bookmark) -> None:
        self.client = client
        self.changed = asyncio.Event()
        """Set while `update` has something to give."""
        self._way_back: Bookmark | None = bookmark
        self._layers: list[Layer] = []
        self._opened_by: list[Action] = []
        """For each of the client's detours."""
        self._under_way: set[Action] = set()
        self._place: object = None
        self._notice: tuple[str, Sequence[Words]] = "", ()
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._going_on: object = None
        self._log: tuple[Words, ...] | None = None
        self._previews, self._next = Previews(), Update()
        self._sent: dict[str, str] = {}
        self._state: State | None = None

    # What the client and the commands ask of a face

    def show(self, news: News) -> None:
        client = self.client
        match news:
            case Notice(text, good):
                self._tell("good" if good else "bad", text)
            case Chat(name, text) if name != client.name and not self._chatting:
                self._tell("heard", (narration.named(client.view, name), COLON, text))
            case GameFile():
                self._next.file = news.name, news.text
        del self._opened_by[len(client.detours) :]
        self._opened_by += [_running.get()] * (len(client.detours) - len(self._opened_by))
        if (place := (client.where, id(client.here))) != self._place:
            self._place, self._log = place, None
            for layer in [each for each in self._layers if each.content and not each.needed]:
                self._close(layer)
        self.changed.set()

    async def attend(self) -> None:
        client = self.client
        if (mark := self._way_back) is not None:
            await client.until(lambda: client.name and client.place)
            if not (client.login.table or client.login.watch):
                await client.catch_up()
                await go_back_to(mark, client, self._perform)
                self._tell_missed(mark)
            self._way_back = None
            self.changed.set()
        await arrive(client)
        await super().attend()

    async def log_in(self, need: Need, question: Question[Login]) -> Login | None:
        login: Login | None = await self._open(question, needed=True).answer
        return login

    async def ask(self, question: Question[Value]) -> Value | None:
        value: Value | None = await self._open(question).answer
        return value

    def present(self, make: LiveSheet) -> None:
        self._open(make)

    def confirm(self, warning: Words, yes: Row, instead: Sequence[Row]) -> None:
        rows = [choice(_("No, go back"), ""), *instead, yes]
        self._open(lambda: Sheet(_("{deed}?", deed=yes.cells[0]), rows, intro=[(warning, STOP)]))

    async def fill(self, title: Words, form: Form, button: Words) -> bool:
        return bool(
            await self._open(
                lambda: Sheet(title, [choice(button, "")], form=form, intro=form.intro)
            ).answer
        )

    def chat(self) -> None:
        if not self._chatting:
            self._open(None)

    def help(self) -> None:
        self._open(game.rules)

    # What the door asks of it

    def meet_page(self, mark: Bookmark) -> None:
        """A page has come, or come back, and may show anything."""
        self._sent, self._state = {}, None
        if self._way_back is None:
            self._tell_missed(mark)
        self.changed.set()

    def take(self, message: messages.FromPage) -> None:
        if len(self.client.server.tasks) > _MOST_UNANSWERED:
            return
        self.client.take_seat_back()
        if self._notice[1]:
            self._tell("")
        try:
            self._take(message)
        except (ClientError, IllegalMoveError, RefusedError) as error:
            self._tell("bad", text_of(error))

    def update(self) -> Update:
        """What has changed since the last."""
        self.changed.clear()
        client, language = self.client, self.client.language
        top = self._layers[-1] if self._layers else None
        # A page stays as it is for the moment that it takes to find the next place.
        if (client.here is None or self._way_back is not None) and not (top and top.needed):
            return Update()
        if self._chatting:
            client.chat.mark_read()
        board, buttons, now = shown_board(client), Buttons(client), situation(client, narrow=True)
        update, self._next = self._next, Update()
        state = self._state_of(board, buttons)
        parts = dict(parts_of(client, board, now, buttons, self._previews))
        parts["layer"] = layers.html_of(top, language)
        parts["notice"] = macros(language, "places").notice(*self._notice)
        if parts["main"] != self._sent.get("main"):
            self._sent = {name: self._sent.get(name, "") for name in ("top", "chat", "layer")}
        update.parts = {k: str(html) for k, html in parts.items() if html != self._sent.get(k)}
        update.state = None if state == self._state else state
        self._sent, self._state = parts, state
        if board is not None:
            new = board.log[len(self._log) :] if self._log is not None else ()
            update.said = [language.plain(line) for line in new[-_LINES_AT_ONCE:]]
            self._log = board.log
        self._set_timers(now.changes_in)
        return update

    def close(self) -> None:
        for timer in self._timers.values():
            timer.cancel()

    def _take(self, message: messages.FromPage) -> None:
        client, top = self.client, self._layers[-1] if self._layers else None
        sheet = top.content() if top and callable(top.content) else None
        match message:
            case messages.Do(text) if self._is_offered(text):
                action = read_action(text)
                if top and sheet and any(row.action == action for row in sheet.rows):
                    self._close(top, True)
                self._act(action)
            case messages.Play(position, card, seat, onto):
                board = shown_board(client)
                if board and board.can_play and position == position_of(board):
                    play(client, Move(card, seat, onto))
            case messages.Choose(name, value) if (
                form := sheet.form if sheet else shown_form(client)
            ):
                for field in form.fields():
                    if field.name == name and value in (
                        values := {str(v): v for v in field.values}
                    ):
                        form.change(name, values[value])
                        break
                self.changed.set()
            case messages.Answer(text, way) if top and isinstance(top.content, Question):
                self._answer(top, top.content, text, way)
            case messages.Say(text) if text.strip():
                self._act(Action("say", text))
            case messages.Menu() if client.name:
                self._open(lambda: Buttons(client).menu())
            case messages.Back():
                self._go_back(top)

    def _is_offered(self, action: str) -> bool:
        """A button that has gone, or never was, does nothing."""
        button = f' data-do="{escape(action)}"'
        keys = self._state.keys.values() if self._state else ()
        return action in keys or any(button in html for html in self._sent.values())

    def _act(self, action: Action) -> None:
        # On a slow link a button is often tapped again before anything is seen to happen.
        if action.command and (action.command == "say" or action not in self._under_way):
            self._under_way.add(action)
            task = self.client.server.start(self._perform(action))
            task.add_done_callback(lambda _task: self._under_way.discard(action))

    async def _perform(self, action: Action) -> None:
        _running.set(action)
        await perform(self.client, self, action)
        self.changed.set()

    def _answer(self, layer: Layer, question: Question[Any], text: str, way: int) -> None:
        readings = [question.read, *(read for _label, read in question.buttons)]
        try:
            self._close(layer, readings[way % len(readings)](text))
        except RefusedError as error:
            layer.problem = text_of(error)
            self.changed.set()

    def _go_back(self, top: Layer | None) -> None:
        # The page has given up a step of its history, and must hear whether it needs it again.
        self._state = None
        self.changed.set()
        if top is not None and not top.needed:
            self._close(top)
        elif self.client.detours:
            self._act(Action("close"))
        elif self.client.table and not self.client.login.watch:
            self._act(Action("leave"))

    @property
    def _chatting(self) -> bool:
        return any(layer.content is None for layer in self._layers)

    def _open(self, content: LiveSheet | Question[Any] | None, *, needed: bool = False) -> Layer:
        layer = Layer(content, _running.get(), needed)
        for other in self._layers[MOST_STOPS:]:
            self._close(other)
        self._layers.append(layer)
        layer.answer.add_done_callback(lambda _answer: self._close(layer))
        self.changed.set()
        return layer

    def _close(self, layer: Layer, answer: object = None) -> None:
        if layer in self._layers:
            self._layers.remove(layer)
            self.changed.set()
        if not layer.answer.done():
            layer.answer.set_result(answer)

    def _tell(self, tone: str, *lines: Words) -> None:
        self._notice = tone, lines
        self._later("notice", None, partial(self._tell, ""))
        self.changed.set()

    def _tell_missed(self, mark: Bookmark) -> None:
        if missed := missed_since(mark, self.client):
            self._tell("missed", _("While you were away:"), *missed[-_LINES_AT_ONCE:])

    def _state_of(self, board: Board | None, buttons: Buttons) -> State:
        client, table = self.client, self.client.table
        call = table.call if table else None
        marks = {
            "called": call,
            "at-table": board,
            "scoring": board and board.ended,
            "screen": client.login.watch,
            "chatting": self._layers and self._layers[-1].content is None,
            "still": not client.preferences.motion,
            "silent": not client.preferences.bell,
            "stood-in": table and table.has_stand_in,
            "awake": table or client.room.tournament or client.login.watch,
            "dropped": client.server.dropped,
        }
        opened = [*zip(self._opened_by, (place for _where, place in client.detours), strict=False)]
        opened += [(layer.opened_by, None) for layer in self._layers]
        closable = sum(not layer.needed for layer in self._layers)
        return State(
            client.language.plain(_("Your turn - Nox") if call else "Nox"),
            tag_of(client.language.code),
            [name for name, holds in marks.items() if holds],
            closable + len(client.detours) + bool(table and not client.login.watch),
            str(call or ""),
            buttons.keys(),
            bookmark_of(client, opened) if client.name else None,
        )

    def _set_timers(self, clock: float | None) -> None:
        tone = self._notice[0]
        # The others stay until a tap, which a television never gets.
        fades = tone in ("good", "heard") or (tone and self.client.login.watch)
        if fades and "notice" not in self._timers:
            self._later("notice", _NOTICE_SECONDS, partial(self._tell, ""))
        self._later("clock", clock and clock + 0.01, partial(self.client.tell, Refreshed()))
        alone = goes_on_alone(self.client)
        if (moment := alone and (alone, self._place)) != self._going_on:
            self._going_on = moment
            action, seconds = alone or (_NOTHING, None)
            self._later("onward", seconds, partial(self._act, action))

    def _later(self, name: str, seconds: float | None, do: "partial[None]") -> None:
        if timer := self._timers.pop(name, None):
            timer.cancel()
        if seconds is not None:
            self._timers[name] = asyncio.get_running_loop().call_later(seconds, do)
