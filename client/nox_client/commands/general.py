"""Help, settings, and the ways in and out."""

from functools import partial

from nox_client.commands.call import Call
from nox_client.commands.command import ANYWHERE, Key, command
from nox_client.errors import ClientError
from nox_client.language import Words, _, pgettext
from nox_client.locales import code_for, shown_in
from nox_client.session.client import Client
from nox_client.session.home import Home
from nox_client.sheets import game, menus
from nox_client.sheets.forms import Settings
from nox_protocol.wire.address import Address

_WITH_KEYS = tuple(each for each in ANYWHERE if each not in ("connecting", "screen"))


@command(
    "connect", _("go to that server, or to the first that was found"), "home", takes=_("[ADDRESS]")
)
async def connect(call: Call) -> None:
    client = call.client
    assert isinstance(client.place, Home)
    known = {str(n): address for n, address in enumerate(client.place.servers, start=1)}
    if not (call.typed or known):
        raise ClientError(_("No server has been found yet. Type its address."))
    address = known.get(call.words or "1") or Address.parse(call.typed)
    client.switch(client.login.detour(address=address))


@command("rules", _("how to play"), *ANYWHERE)
async def rules(call: Call) -> None:
    call.show(game.rules)


@command(
    "help",
    _("this list"),
    *ANYWHERE,
    Key("question_mark,f1", _("help"), *_WITH_KEYS, rank=3),
)
async def show_help(call: Call) -> None:
    call.asker.help()


@command(
    "settings",
    _("see or change your settings"),
    *ANYWHERE,
    Key("comma", _("settings"), *_WITH_KEYS, "screen", rank=5),
    takes=_("[SETTING]"),
)
async def settings(call: Call) -> None:
    if call.words:
        Settings(call.client).read(call.words)
    call.show(partial(menus.settings, call.client))


@command(
    "language",
    _("choose the language"),
    *ANYWHERE,
    Key("f3", _("language"), *_WITH_KEYS, "screen", minor=True, rank=5),
    takes=_("[LANGUAGE]"),
)
async def language(call: Call) -> None:
    client = call.client
    if (code := code_for(call.typed)) and code in shown_in(client.reader.encoding):
        client.speak(code)
        call.say(pgettext("name your own language", "Nox now speaks English."))
    else:
        call.show(partial(menus.languages, client))


@command(
    "close",
    _("go back to where you were"),
    Key("q,escape", _("back"), "replay", "review", "list", "results", "threat", rank=4),
    Key("q", _("back"), "second_try", rank=4),
    Key("q", _("leave"), "lesson", "puzzle", rank=4),
)
async def close(call: Call) -> None:
    call.client.close()


def _nothing_before(client: Client) -> Words | None:
    return None if client.login.afterwards else _("There is nothing to go back to.")


@command(
    "stop",
    _("go back to the start; your game is kept"),
    "playing",
    "over",
    Key("q,escape", _("back"), "alone", rank=4),
    unless=[_nothing_before],
)
async def stop(call: Call) -> None:
    call.client.switch(call.client.login.afterwards)


@command(
    "quit",
    _("leave the program; a seat at a table is kept"),
    *ANYWHERE,
    Key("q", _("quit"), "lobby", "alone", "connecting", "screen", rank=4),
    Key("ctrl+c", _("quit"), "home", rank=4),
)
async def quit_program(call: Call) -> None:
    call.client.switch(None)
