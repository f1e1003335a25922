"""Driving the full-screen client with Textual's pilot."""

from contextlib import asynccontextmanager

from nox_client.session.options import Login, Visit
from nox_client.tui.app import NoxApp
from nox_client.tui.drawing.cells import width_of
from tests.support.waiting import until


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
        return self.app.model.view

    async def sees(self, *texts):
        await until(lambda: all(text in self.text for text in texts), lambda: self.text)

    async def stops_seeing(self, text):
        await until(lambda: text not in self.text, lambda: self.text)

    async def press(self, *keys):
        await self.pilot.press(*keys)

    async def go_through(self, steps):
        """Each step is a key, or something that happens."""
        for step in steps:
            await self.press(step) if isinstance(step, str) else self.app.take(step)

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
        await self.pilot.click(offset=self.place_of(text, nth))

    async def snapshot(self):
        await self.pilot.pause()
        return self.text


@asynccontextmanager
async def client(address, profile, name=None, size=(80, 24), **login):
    app = NoxApp(Visit(Login(address, name, **login), profile))
    async with app.run_test(size=size) as pilot:
        yield Seat(app, pilot)
