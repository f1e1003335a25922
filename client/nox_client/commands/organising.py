"""What a tournament's organiser can do."""

from collections.abc import Iterator

from nox_client.commands.call import Call
from nox_client.commands.command import ON_SERVER, Key, command
from nox_client.commands.conditions import in_tournament
from nox_client.language import Words, _, commas
from nox_client.session.client import Client
from nox_client.session.questions import Question
from nox_client.sheets import tournament as sheets
from nox_client.sheets.sheet import Row, Sheet, choice
from nox_client.sheets.tournament_options import read_options
from nox_protocol.wire import requests, why_not
from nox_protocol.wire.tournaments import Tournament
from nox_protocol.wire.why_not import require

_ORGANISES = in_tournament(why_not.organise)


@command(
    "begin",
    _("as organiser, start the tournament's next game"),
    *ON_SERVER,
    takes=_("[without]"),
    unless=[in_tournament(why_not.begin)],
    steady=_ORGANISES,
)
async def begin(call: Call) -> None:
    tournament, without = call.tournament, call.words.startswith("without")
    if tournament.missing and tournament.tables:
        call.confirm(_("Bots finish the games of those who are not back"), _("Go on"))
    elif not without and (gone := [each.name for each in tournament.standings if each.offline]):
        call.confirm(
            _("Offline: {names}. A bot soon plays for whoever is not back", names=commas(gone[:9])),
            _("Keep their seats"),
            choice(_("Begin without them"), "begin", "without"),
        )
    await call.ask(requests.Begin(tournament.tournament, without or None))


@command(
    "arrange",
    _("as organiser, change the tournament: 3 games, harsh, target 100, timer 30, seats 4"),
    *ON_SERVER,
    takes=_("OPTIONS"),
    unless=[in_tournament(why_not.configure_tournament)],
)
async def arrange(call: Call) -> None:
    client, tournament = call.client, call.tournament

    def sheet() -> Sheet:
        return Sheet(
            _("Options"), form=sheets.options(client, client.room.tournament or tournament)
        )

    if changes := read_options(call.words_until("name")):
        await call.ask(requests.ConfigureTournament(tournament.tournament, **changes))
    else:
        call.show(sheet)


def _read_name(typed: str) -> str:
    require(why_not.tournament_name(name := " ".join(typed.split())))
    return name


@command(
    "title",
    _("as organiser, give the tournament a name"),
    *ON_SERVER,
    takes=_("NAME"),
    unless=[in_tournament(why_not.configure_tournament)],
)
async def title(call: Call) -> None:
    tournament = call.tournament
    question = Question(
        _("Name"), _("Type a name for the tournament."), _read_name, tournament.name
    )
    name = _read_name(call.typed) if call.typed else await call.asker.ask(question)
    if name is not None:
        await call.ask(requests.ConfigureTournament(tournament.tournament, name=name))


def _hold_label(client: Client) -> Words:
    return (
        _("stop pausing")
        if client.room.tournament and client.room.tournament.paused
        else _("pause")
    )


@command(
    "hold",
    _("as organiser, pause the tournament between its games, or let it go on"),
    *ON_SERVER,
    Key("p", _hold_label, "tournament"),
    unless=[in_tournament(why_not.pause_tournament)],
)
async def hold(call: Call) -> None:
    tournament = call.tournament
    await call.ask(requests.PauseTournament(tournament.tournament, not tournament.paused))
    if call.asker.prints and tournament.tables and not tournament.paused:
        call.say(_("This game goes on, and the next one waits for you."))


def _others(client: Client, tournament: Tournament) -> list[str]:
    gone = ("withdrew", "removed")
    return [e.name for e in tournament.standings if e.name != client.name and e.why not in gone]


@command(
    "appoint",
    _("make another entrant the organiser"),
    *ON_SERVER,
    takes=_("NAME"),
    unless=[in_tournament(why_not.hand_over)],
)
async def appoint(call: Call) -> None:
    if not call.typed:
        names = _others(call.client, call.tournament)
        return call.choose(_("Who should organise it?"), (choice(n, "appoint", n) for n in names))
    await call.ask(requests.HandOver(call.tournament.tournament, call.name))
    return call.say(_("{name} organises the tournament now.", name=call.tournament.organiser or ""))


@command(
    "expel",
    _("as organiser, remove somebody from the tournament and its chat"),
    *ON_SERVER,
    takes=_("NAME"),
    unless=[_ORGANISES],
)
async def expel(call: Call) -> None:
    client, tournament = call.client, call.tournament
    heard = [line.name for line in client.chat.lines if line.name != client.name]
    names = [*_others(client, tournament), *heard, *(client.view.watchers if client.view else ())]
    names = [each for each in dict.fromkeys(names) if each not in tournament.removed]
    if not call.typed:
        return call.choose(
            _("Who should leave the tournament?"), (choice(n, "expel", n) for n in names)
        )
    name = call.name_among(names)
    warning = _("{name} cannot play, watch or chat in it until you allow it again", name=name)
    call.confirm(warning, _("Remove {name}", name=name))
    await call.ask(requests.RemoveEntrant(tournament.tournament, name))
    return call.say(_("{name} is removed.", name=name))


@command(
    "allow",
    _("as organiser, let somebody who was removed enter again"),
    *ON_SERVER,
    takes=_("NAME"),
    unless=[_ORGANISES],
)
async def allow(call: Call) -> None:
    await call.ask(requests.ReadmitEntrant(call.tournament.tournament, call.name))
    call.say(_("{name} may enter again.", name=call.name))


@command(
    "end",
    _("as organiser, end the tournament now, or after this game"),
    *ON_SERVER,
    Key("x", _("end it"), "tournament", minor=True),
    takes=_("[after]"),
    unless=[_ORGANISES],
)
async def end(call: Call) -> None:
    tournament = call.tournament
    if call.words.startswith("after"):
        await call.ask(requests.EndTournament(tournament.tournament, after_game=True))
        return call.say(_("This game is the tournament's last."))
    call.confirm(_("This ends the tournament for everyone"), _("End it"), *_gentle_end(tournament))
    return await call.ask(requests.EndTournament(tournament.tournament))


def _gentle_end(tournament: Tournament) -> Iterator[Row]:
    if tournament.tables and not tournament.last_game:
        yield choice(_("Make this game the last"), "end", "after")


def _organise_label(client: Client) -> Words:
    return _("organise") if client.chat_room else ""


@command(
    "organise",
    _("as organiser, list what you can do"),
    *ON_SERVER,
    Key("o", _organise_label, "tournament"),
    Key("o", _organise_label, "playing", "over", rank=3),
    unless=[_ORGANISES],
)
async def organise(call: Call) -> None:
    tournament, name, rows = call.tournament, call.client.name, list[Row]()
    if not (why_not.pause_tournament(tournament, name) or tournament.last_game):
        pause = _("Pause after this game") if tournament.tables else _("Pause")
        rows.append(choice(_("Stop pausing") if tournament.paused else pause, "hold"))
    if _others(call.client, tournament) and not why_not.hand_over(tournament, name):
        rows.append(choice(_("Hand the job on"), "appoint"))
    rows.append(choice(_("Remove somebody"), "expel"))
    rows += [choice(_("Let {name} back", name=each), "allow", each) for each in tournament.removed]
    rows += [*_gentle_end(tournament), choice(_("End the tournament"), "end")]
    call.choose(_("As organiser"), rows)
