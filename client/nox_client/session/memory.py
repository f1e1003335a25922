"""Keeps a guest's profile in step with the server's copy."""

import asyncio
from collections.abc import Callable

from nox_client.profile.guest import GuestProfile
from nox_client.session import people
from nox_client.session.connection import Connection
from nox_protocol.wire.requests import AskForMemory


def follow(
    profile: GuestProfile, server: Connection, proved: str | None, loaded: Callable[[], None]
) -> None:
    """Call at each welcome, since another device may have played meanwhile.

    `proved` is the person's name, if they have just given its seat code.
    """
    turn, is_loaded = asyncio.Lock(), False

    async def catch_up() -> None:
        nonlocal is_loaded
        async with turn:
            if not is_loaded:
                profile.take(memory := await server.ask(AskForMemory()))
                is_loaded = True
                if proved and profile.account and not memory.texts:
                    people.hand_over(proved, profile.account, profile)
                loaded()
            while request := profile.offer():
                await server.ask(request)
                profile.note_saved()

    profile.changed = lambda: server.ended.is_set() or server.start(catch_up())
    profile.changed()
