"""Makes the client that the command line asks for, runs it, and reports how it failed."""

import argparse
import io
import logging
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress

from msgspec.structs import replace

from nox_client import terminal
from nox_client.backends.backend import Login
from nox_client.errors import ClientError, text_of
from nox_client.exercises.lesson import Lesson
from nox_client.exercises.puzzles import Puzzles
from nox_client.locales import NAMES, Reader, code_for, shown_in
from nox_client.profile.crash_report import report_crash
from nox_client.profile.guest import GuestProfile
from nox_client.profile.profile import Profile
from nox_client.replay.replay import Replay
from nox_client.session.client import Client, Detour


def start(chosen: argparse.Namespace, run: Callable[[Client], None]) -> int:
    """`run` is a face's. Returns the exit status."""
    # Libraries log to standard error unless somebody listens, which would tear the screen.
    logging.getLogger().addHandler(logging.NullHandler())
    login = Login(chosen.address, chosen.name, chosen.password, None, os.environ.get("NOX_TICKET"))
    login = replace(login, table=chosen.table, watch=chosen.watch)
    if os.environ.get("NOX_KEYLESS") or (chosen.guest and not login.ticket):
        login = replace(login, keyless=True)
        # The door ends its guests with this, and they need their farewell most of all then.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    if chosen.solo or chosen.tutorial or chosen.puzzles or chosen.replay:
        afterwards = login if login.address else None
        login = replace(login, mode="solo" if chosen.solo else "none", afterwards=afterwards)
    if chosen.replay:
        # There it names a seat, which need not be this person's.
        login = replace(login, name=None)
    account = client = None
    reader = _reader(chosen)
    try:
        account = None if login.ticket else Profile.of_this_user()
        if account and chosen.forget:
            account.forget(chosen.address)
        profile = (
            account
            if account and not chosen.guest
            else GuestProfile(os.environ.get("TZ", ""), account)
        )
        client = Client(login, profile, reader)
        client.detours += _opened_by(chosen, client)
        run(client)
    except Exception as error:
        with suppress(OSError):
            known = isinstance(error, ClientError)
            problem = text_of(error) if known else report_crash(error, account)
            print(
                (client.language if client else reader.language(None)).plain(problem),
                file=sys.stderr,
            )
        return 1
    finally:
        if client and client.reminder:
            with suppress(OSError):
                print(client.language.plain(client.reminder), flush=True)
    return 0


def _reader(chosen: argparse.Namespace) -> Reader:
    if (encoding := terminal.encoding()) != "ascii":
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding=encoding, errors="replace")
    encoding = "ascii" if chosen.ascii else encoding
    if not chosen.language:
        return Reader.wishing(terminal.languages(), None, encoding)
    if (code := code_for(chosen.language)) in shown_in(encoding):
        return Reader.wishing([], code, encoding)
    why = f"{encoding} lacks its letters" if code else f"Nox has {', '.join(NAMES)}"
    print(f"English is used for the language {chosen.language[:40]!a}: {why}.", file=sys.stderr)
    return Reader(chosen=code or chosen.language, encoding=encoding)


def _opened_by(chosen: argparse.Namespace, client: Client) -> Iterator[Detour]:
    if chosen.replay is not None:
        from nox_client.replay.importing import read_game

        yield "replay", Replay(read_game(chosen.replay), chosen.name or "")
    elif chosen.tutorial:
        yield "lesson", Lesson(client.profile, client.language)
    elif chosen.puzzles:
        yield "puzzle", Puzzles(client.profile, client.language)
