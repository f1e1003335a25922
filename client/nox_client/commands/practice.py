"""Games against bots."""

from typing import get_args

from msgspec.structs import replace

from nox_client.commands.call import Call
from nox_client.commands.command import OFF_TABLE, Key, command
from nox_client.commands.conditions import at_table, only_watches
from nox_client.errors import ClientError
from nox_client.exercises.lesson import Lesson
from nox_client.language import Keyword, Words, _, commas, pgettext
from nox_client.profile.results import Results
from nox_client.session import solo_games
from nox_client.session.client import Client
from nox_client.sheets import past
from nox_client.sheets.forms import NewGame
from nox_client.sheets.sheet import Row, choice
from nox_client.wording import labels
from nox_client.wording.practice import THROWS_AWAY
from nox_protocol.wire import requests, why_not
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.message import Speed

FIRST_GAME = requests.Practise("standard", ("easy", "easy"), target=100)
_SPEEDS: tuple[Speed, ...] = get_args(Speed)


def _cannot_practise(client: Client) -> RefusedError | None:
    return why_not.practise(client.view)


def _after_practice(client: Client) -> Words:
    return _("new game") if client.table and client.table.is_own_practice else ""


def _after_lesson(client: Client) -> Words:
    done = (
        isinstance(lesson := client.here, Lesson) and lesson.view.winners and not lesson.log.summary
    )
    return pgettext("start a game", "play") if done else ""


@command(
    "new",
    _("a game against bots, as last time or with: harsh, 2 easy, strength 4, suggested, 200, fast"),
    *OFF_TABLE,
    "playing",
    "puzzle",
    Key("enter", _after_lesson, "lesson"),
    Key("n", _after_practice, "over"),
    Key("n,enter", _("new game"), "alone", "results"),
    Key("b", _("play against bots"), "lobby", minor=True),
    Key("b", _("practise"), "tournament", rank=2),
    takes=_("[SETTINGS]"),
    unless=[only_watches, _cannot_practise],
)
async def new(call: Call) -> None:
    client = call.client
    form = NewGame(client.preferences.plan, Results.of(client.profile).suggestion())
    saved = solo_games.has_saved_game(client)
    if client.where == "lesson" and not call.typed:
        if not saved:
            client.prefer(plan=FIRST_GAME)
        return await solo_games.begin(client, None if saved else FIRST_GAME)
    form.read(call.words)
    if saved:
        call.confirm(THROWS_AWAY, _("Start a new game"))
    if await call.asker.fill(_("New game against bots"), form, _("Start the game")):
        client.prefer(plan=form.plan)
        await solo_games.begin(client, form.plan)
    return None


def _none_saved(client: Client) -> Words | None:
    return None if solo_games.has_saved_game(client) else _("You have no unfinished game.")


@command("continue", _("go on with your game against bots"), "home", unless=[_none_saved])
async def go_on(call: Call) -> None:
    await solo_games.begin(call.client, None)


@command(
    "undo",
    _("against bots, take your move back; the game is then unrated"),
    Key("u", _("undo"), "playing", rank=2),
    unless=[at_table(why_not.take_back)],
    steady=at_table(why_not.abandon),
)
async def undo(call: Call) -> None:
    if not call.view.altered:
        call.confirm(_("This game is then left out of your results"), _("Take it back"))
    await call.ask(requests.TakeBack())


@command(
    "restart",
    _("against bots, start again with new cards"),
    "playing",
    unless=[at_table(why_not.abandon)],
)
async def restart(call: Call) -> None:
    call.confirm(THROWS_AWAY, _("Start again"))
    await call.ask(call.table.plan)


@command(
    "abandon",
    _("against bots, throw this game away"),
    "playing",
    unless=[at_table(why_not.abandon)],
)
async def abandon(call: Call) -> None:
    call.confirm(THROWS_AWAY, _("Throw this game away"))
    await call.ask(requests.Abandon())


@command(
    "speed",
    _("against bots, how fast they move: slow, normal, fast or instant"),
    "playing",
    takes=_("SPEED"),
    unless=[at_table(why_not.set_speed)],
)
async def speed(call: Call) -> None:
    if not (wanted := [each for each in _SPEEDS if each == call.words]):
        raise ClientError(
            _(
                "The speeds are {speeds}.",
                speeds=commas(Keyword("option", each) for each in _SPEEDS),
            )
        )
    await call.ask(requests.Configure(speed=wanted[0]))
    call.client.prefer(plan=replace(call.client.preferences.plan, speed=wanted[0]))


@command(
    "options", "", Key("o", _("options"), "playing", rank=2), unless=[at_table(why_not.abandon)]
)
async def options(call: Call) -> None:
    def of_speed(speed: Speed) -> Row:
        label = _("Speed: {speed}", speed=labels.of_speed(speed))
        if speed != call.view.speed:
            return choice(label, "speed", speed)
        return choice(_("{setting} (now)", setting=label), "")._replace(tone="accent")

    rows = [
        *map(of_speed, _SPEEDS),
        choice(_("Restart, with new cards"), "restart"),
        choice(_("New game, with other settings"), "new"),
        choice(_("Abandon it"), "abandon"),
    ]
    if call.view.watchers:
        rows.append(choice(_("As host…"), "host"))
    call.choose(_("This game"), rows)


@command(
    "results",
    _("how you have done against bots"),
    *OFF_TABLE,
    "playing",
    "over",
    "replay",
    Key("y", _("your results"), "lobby", minor=True),
)
async def results(call: Call) -> None:
    sheet = past.results(call.client.profile, brief=not call.asker.prints)
    call.show(lambda: sheet)
