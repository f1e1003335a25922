"""These tests meet the web door without a browser."""

import re

import aiohttp
import psutil
import pytest
from yarl import URL

from tests.support.waiting import until
from tests.support.web_guest import WebGuest


class Door:
    def __init__(self, machine, session):
        self.machine, self.session = machine, session
        self.bugs = 0

    def open(self, *flags, env=None):
        self.server = self.machine.server("--web", 0, *flags, env=env or self.machine.environment())
        self.link = self.server.wait_for(r"opens (https?://127\.0\.0\.1:\d+)/")[1]
        self.key = self.server.wait_for(r"opens \S+:\d+/(\d*)")[1]
        self.address = "127.0.0.1", URL(self.link).port
        return self.guest()

    def guest(self, like=None):
        guest = WebGuest(self.session, self.link)
        guest.cookie = like and like.cookie
        return guest

    def restart(self, *flags):
        self.server.process.terminate()
        assert self.server.wait() == 0
        self.open(*flags)

    @property
    def process(self):
        (pid,) = self.machine.processes("nox_web")
        return psutil.Process(int(pid))


@pytest.fixture
async def door(machine):
    connector, cookies = aiohttp.TCPConnector(ssl=False, limit=0), aiohttp.DummyCookieJar()
    async with aiohttp.ClientSession(connector=connector, cookie_jar=cookies) as session:
        door = Door(machine, session)
        yield door
        door.server.kill()
    await until(lambda: not machine.processes())
    complaints = re.findall("Traceback|At the web door", door.server.log)
    assert len(complaints) == door.bugs, door.server.log
