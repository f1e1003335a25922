"""Driving the client: the full screen with Textual's pilot, and plain mode by lines."""

import asyncio
import re
from contextlib import asynccontextmanager, suppress
from string import ascii_letters, digits, punctuation

from msgspec.structs import replace
from textual import events

from nox_client.backends.backend import Login
from nox_client.exercises.lesson import Lesson
from nox_client.exercises.puzzles import Puzzles
from nox_client.language import ENGLISH
from nox_client.locales import Reader
from nox_client.plain.console import Console, QuitError
from nox_client.plain.launch import PlainMode
from nox_client.session.client import Client
from nox_client.tui.app import NoxApp
from nox_client.tui.drawing.cells import cells_of, width_of
from tests.support.waiting import until

_LETTERS = "." + ascii_letters + digits + punctuation.replace(".", "")
_EXERCISES = {"tutorial": ("lesson", Lesson), "puzzles": ("puzzle", Puzzles)}


class Seat:
    """A person in front of the client."""

    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def text(self):
        strips = self.app.screen._compositor.render_strips()
        return "\n".join(strip.text.rstrip() for strip in strips) + "\n"

    @property
    def view(self):
        return self.app.client.table.view

    async def sees(self, *texts):
        await until(lambda: all(text in self.text for text in texts), lambda: self.text)

    async def stops_seeing(self, text):
        await until(lambda: text not in self.text, lambda: self.text)

    async def press(self, *keys):
        await self.pilot.press(*keys)

    async def play_out(self):
        """Always the first card, and on past the end of each round but the last."""
        table = self.app.client.table
        while await until(lambda: table.my_turn or table.view.winners) is True:
            turn = table.view.turn
            await self.press(*["space"] * bool(table.log.summary), "1", "enter")
            await until(lambda turn=turn: table.view.turn > turn, lambda: self.text)

    async def resize(self, *size):
        await self.pilot.resize_terminal(*size)
        # Textual passes a resize on to the screen from a timer, which the pilot does not wait for.
        await until(lambda: self.app.screen._compositor.size == size, lambda: self.text)
        await self.pilot.pause()

    async def go_through(self, steps):
        """Each step is a key, or something that happens."""
        for step in steps:
            await (self.press(step) if isinstance(step, str) else self.gets(step))

    def place_of(self, text, nth=0):
        rows = enumerate(self.text.splitlines())
        places = [
            (width_of(row[:x]), y)
            for y, row in rows
            for x in range(len(row))
            if row.startswith(text, x)
        ]
        return places[nth]

    async def click(self, text, nth=0):
        await self.sees(text)
        await self.click_at(*self.place_of(text, nth))

    async def confirm(self):
        await self.sees("No, go back")
        await self.press("down", "enter")
        await self.stops_seeing("No, go back")

    async def click_at(self, x, y):
        await self._mouse((events.MouseDown, (x, y)), (events.MouseUp, (x, y)))

    async def drag(self, start, end):
        await self._mouse((events.MouseDown, start), (events.MouseMove, end))

    async def drop(self, at):
        await self._mouse((events.MouseUp, at))

    def card_at(self, slot):
        """The middle of a card in the hand."""
        return _middle(self.app.page.body.table_layout.hand_slot(slot))

    def place_at(self, seat, index):
        return _middle(self.app.page.body.table_layout.slot(seat, index))

    async def _mouse(self, *happenings):
        # As the driver reports it. The pilot's own clicks go past the app.
        for kind, (x, y) in happenings:
            self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
        await self.pilot.pause()

    async def snapshot(self):
        """The text, and below it the same rows with a letter for each cell's colours."""
        await self.pilot.pause()
        letters, rows = {}, []
        for strip in self.app.screen._compositor.render_strips():
            looks = [_look(each.style, cell) for each in strip for cell in cells_of(each.text)]
            rows.append("".join(letters.setdefault(k, _LETTERS[len(letters)]) for k in looks))
        legend = [f"{letter}: {look}" for look, letter in letters.items()]
        return "\n".join([self.text, *rows, "", *legend, ""])


def _middle(region):
    """On the screen, where the status line comes first."""
    return region.x + region.width // 2, 1 + region.y + region.height // 2


def _look(style, cell):
    if cell == " " and not (style.reverse or style.underline):
        return f"on {style.bgcolor.name}"
    return str(style)


def _client(address, profile, name, language, mode="server", **fields):
    """The modes "tutorial" and "puzzles" start it as the flags of those names do."""
    login = Login(address, name, mode=mode, **fields)
    if mode not in _EXERCISES:
        return Client(login, profile, Reader(language))
    where, exercise = _EXERCISES[mode]
    started = Client(replace(login, mode="none"), profile, Reader(language))
    started.detours.append((where, exercise(profile, language)))
    return started


@asynccontextmanager
async def client(address, profile, name=None, size=(80, 24), language=ENGLISH, **login):
    app = NoxApp(_client(address, profile, name, language, **login))
    async with app.run_test(size=size) as pilot:
        yield Seat(app, pilot)


class Listener(Console):
    """A person at plain mode, which runs in the test's own event loop."""

    def __init__(self, client):
        self.client, self.text, self._heard = client, "", 0
        self._client, self._lines = client, asyncio.Queue()
        self._reading = False

    @property
    def view(self):
        return self.client.here.view

    def write(self, *lines):
        self.text += "".join(f"{self.client.language.plain(line)}\n" for line in lines)

    def type(self, *lines):
        for line in lines:
            self._lines.put_nowait(line)

    def close_input(self):
        self._lines.put_nowait(None)

    async def _next_line(self):
        self._reading = True
        try:
            if (line := await self._lines.get()) is None:
                raise EOFError
            return line
        finally:
            self._reading = False

    async def does(self, *lines):
        """Returns when plain mode has dealt with them all, whatever it said."""
        self.type(*lines)
        await until(lambda: self._reading and self._lines.empty(), lambda: self.text)

    async def hears(self, pattern):
        """The next match."""
        search = re.compile(pattern).search
        match = await until(lambda: search(self.text, self._heard), lambda: self.text)
        self._heard = match.end()
        return match

    async def asks(self, line, answer):
        self._heard = len(self.text)
        self.type(line)
        return await self.hears(answer)

    async def insists(self, line, answer):
        await self.asks(line, "Type yes")
        return await self.asks("yes", answer)

    async def move(self):
        await until(lambda: self.client.table.my_turn or self.view.winners)
        if not (view := self.view).winners:
            self.type(str(view.hand[0]))
            await until(lambda: self.view.turn > view.turn)

    async def play_out(self):
        while not self.view.winners:
            await self.move()
        await self.hears("Type rematch")


@asynccontextmanager
async def plain_client(address, profile, name=None, language=ENGLISH, **login):
    listener = Listener(_client(address, profile, name, language, **login))
    mode = PlainMode(listener.client, listener)
    listener.running = asyncio.create_task(listener.client.run(mode))
    try:
        yield listener
    finally:
        listener.running.cancel()
        with suppress(asyncio.CancelledError, QuitError):
            await listener.running
