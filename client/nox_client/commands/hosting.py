"""Setting a table up, and keeping its game going."""

from nox_client.commands.call import LONGEST_NAME, Call
from nox_client.commands.command import AT_TABLE, Key, command
from nox_client.commands.conditions import at_table, no_company, shows_summary
from nox_client.errors import ClientError
from nox_client.language import Words, _
from nox_client.session.client import Client
from nox_client.session.questions import Question
from nox_client.session.table import Table, people_at
from nox_client.sheets.forms import TableOptions, of_timer
from nox_client.sheets.sheet import Row, choice
from nox_client.wording import labels
from nox_protocol.game.strength import kind_named, strength_of
from nox_protocol.wire import requests, why_not
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.events import View
from nox_protocol.wire.text import bare_key, name_key

_TIMERS = (30, 60, 0)
_MOST_LISTED = 50


@command(
    "start",
    _("start the game"),
    "waiting",
    unless=[at_table(why_not.start)],
    steady=at_table(why_not.host),
)
async def start(call: Call) -> None:
    await call.ask(requests.Start())


@command(
    "bot",
    _("add a bot: easy, medium, hard, expert, or a strength from 1 to 8"),
    Key("b", _("add a bot"), "waiting"),
    takes=_("[STRENGTH]"),
    unless=[at_table(why_not.add_bot)],
)
async def add_bot(call: Call) -> None:
    if not (kind := kind_named(call.words.removeprefix("strength ") or str(call.table.next_bot))):
        raise ClientError(_("A bot is easy, medium, hard or expert, or a strength from 1 to 8."))
    await call.ask(requests.AddBot(strength=strength_of(kind)))


@command(
    "set",
    _("change the table: harsh, seats 4, target 100, timer 30, reserve 60, hints off, private"),
    "waiting",
    "playing",
    takes=_("OPTIONS"),
    unless=[at_table(why_not.configure)],
)
async def set_options(call: Call) -> None:
    TableOptions(call.table).read(call.words)


def _removals(table: Table) -> list[Row]:
    here = why_not.removable(table.view)
    return [
        *(choice(_("Remove {name}", name=name), "remove", name) for name in here),
        *(choice(_("Keep {name} out", name=name), "remove", name) for name in table.departed),
        *[choice(_("Remove another spectator"), "spectators")] * bool(table.view.more_watchers),
    ]


def _readmissions(view: View) -> list[Row]:
    rows = [choice(_("Let {name} back", name=name), "readmit", name) for name in view.removed]
    return rows + [choice(_("Let somebody else back"), "readmit")] * bool(view.more_removed)


def _nobody_to_remove(client: Client) -> RefusedError | None:
    if (table := client.table) is None:
        return None
    return why_not.host(table.view) if table.departed else why_not.remove(table.view)


@command(
    "remove",
    _("send away a bot, a player or a spectator"),
    *AT_TABLE,
    Key("x", _("remove"), "waiting"),
    takes=_("NAME"),
    unless=[_nobody_to_remove],
)
async def remove(call: Call) -> None:
    view, name = call.view, call.name
    if not name:
        return call.choose(_("Who should leave the table?"), _removals(call.table))
    if refusal := why_not.remove_named(view, name):
        raise refusal
    if not any(seat.bot and name_key(seat.name) == name_key(name) for seat in view.seats):
        # A name that is not shown may be a spectator's in a crowd, or one that was just changed.
        name = call.name_among([*people_at(view), *call.table.departed])
        call.confirm(labels.of_removal(name), _("Remove {name}", name=name))
    return await call.ask(requests.Remove(name))


@command(
    "spectators",
    _("as host, find a spectator to remove, by part of their name"),
    *AT_TABLE,
    takes=_("[NAME]"),
    unless=[no_company, at_table(why_not.host)],
)
async def spectators(call: Call) -> None:
    title, part = _("Who should leave the table?"), call.typed
    names = sorted((each.name for each in await call.everybody(watchers=True)), key=name_key)
    if len(names) > _MOST_LISTED and not part:
        typed = await call.asker.ask(Question(title, _("Type part of their name."), str))
        if typed is None:
            return
        part = typed
    names = [name for name in names if bare_key(part) in bare_key(name)]
    if not names:
        raise ClientError(_("No such spectator is here."))
    rows = [choice(_("Remove {name}", name=name), "remove", name) for name in names[:_MOST_LISTED]]
    call.choose(title, rows + [choice(_("Find another"), "spectators")] * (len(names) > len(rows)))


@command(
    "readmit",
    _("as host, let back somebody who was removed"),
    *AT_TABLE,
    Key("a", _("let back"), "waiting"),
    takes=_("NAME"),
    unless=[at_table(why_not.readmit)],
)
async def readmit(call: Call) -> None:
    title, name = _("Who may come back?"), call.typed
    if not name and not call.view.more_removed:
        call.choose(title, _readmissions(call.view))
    elif name := name or await call.asker.ask(Question(title, _("Type their name."), str)) or "":
        await call.ask(requests.Readmit(name[:LONGEST_NAME]))


def _host_label(client: Client) -> Words:
    if (table := client.table) is None or table.view.practice:
        return ""
    view = table.view
    return _("host") if view.phase == "playing" or _readmissions(view) or _removals(table) else ""


@command(
    "host",
    "",
    Key("o", _host_label, "playing", rank=3),
    Key("o", _host_label, "over", minor=True),
    unless=[no_company, at_table(why_not.host)],
)
async def host(call: Call) -> None:
    view = call.view
    timers = [
        choice(_("Turn timer: {timer}", timer=of_timer(each)), "set", f"timer {each or 'off'}")
        for each in _TIMERS
        if view.phase == "playing" and each != (view.timer or 0)
    ]
    call.choose(_("As host"), [*timers, *_removals(call.table), *_readmissions(view)])


@command(
    "agree",
    _("as host, give a spectator the seat that they asked for"),
    Key("y", _("agree"), "playing"),
    unless=[at_table(why_not.answer_applicant)],
)
async def agree(call: Call) -> None:
    await _answer(call, agree=True)


@command(
    "decline",
    _("as host, refuse them"),
    Key("x", _("decline"), "playing"),
    unless=[at_table(why_not.answer_applicant)],
)
async def decline(call: Call) -> None:
    await _answer(call, agree=False)


async def _answer(call: Call, *, agree: bool) -> None:
    assert call.view.applicant is not None
    await call.ask(requests.AnswerApplicant(call.view.applicant.name, agree))


def _no_holdup(client: Client) -> RefusedError | None:
    return why_not.call_clock(client.table.view, client.table.waited) if client.table else None


@command(
    "clock",
    _("call the clock on whoever keeps the table waiting"),
    Key("t", _("call the clock"), "waiting", "playing"),
    unless=[no_company, _no_holdup],
)
async def clock(call: Call) -> None:
    await call.ask(requests.CallClock())


def _pause_label(client: Client) -> Words:
    if shows_summary(client):
        return ""
    return _("resume") if client.view and client.view.paused else _("pause")


def _cannot_toggle(view: View) -> RefusedError | None:
    return why_not.resume(view) if view.paused else why_not.pause(view)


@command(
    "pause",
    _("as host, pause the game or let it go on"),
    Key("p", lambda client: _pause_label(client) if client.has_company else "", "playing", rank=2),
    Key("p", _pause_label, "playing", minor=True, rank=2),
    unless=[at_table(_cannot_toggle)],
)
async def pause(call: Call) -> None:
    await call.ask(requests.Pause(not call.view.paused))


@command(
    "resume",
    _("let a paused or adjourned game go on"),
    "playing",
    unless=[at_table(why_not.resume)],
)
async def resume(call: Call) -> None:
    await call.ask(requests.Pause(False))
