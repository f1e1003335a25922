"""Says how a tournament changes."""

import math
from collections.abc import Iterator

from nox_client.language import Words, _, commas, joined, labelled
from nox_client.plain.sheets import rows, settings
from nox_client.session.client import Client
from nox_client.sheets import tournament as sheets
from nox_client.wording import labels, tournaments
from nox_protocol.wire import why_not
from nox_protocol.wire.events import View
from nox_protocol.wire.tournaments import Tournament


def since(client: Client, before: Tournament | None) -> Iterator[Words]:
    if (now := client.room.tournament) is None:
        yield "" if client.login.watch or before is None else _("You are in no tournament now.")
        return
    if before is None or _stage(before) != _stage(now):
        sheet = sheets.standings(now, client.name, spoken=True)
        yield from (sheet.title, *rows(sheet), *sheet.notes)
        before = None
    else:
        yield from _comings_and_goings(before, now)
    earlier = set(_facts(client, before)) if before else set()
    yield from (each for each in _facts(client, now) if each not in earlier)
    if before and before.missing and not now.missing:
        yield _("The tournament goes on.")
    if now.next_in and not (before and before.next_in):
        time = labels.of_wait(math.ceil(now.next_in))
        if now.missing:
            yield _("It goes on without them in {time}.", time=time)
        else:
            yield _("The next game starts in {time}.", time=time)


def of_table(view: View) -> Words:
    """For a screen that follows every table: their totals, at the start and as a round ends."""
    if view.phase == "waiting" or view.turn != (view.ending.turn if view.ending else 0):
        return ""
    totals = commas(joined([seat.name, seat.score]) for seat in view.seats)
    return labelled(_("Table {code}", code=view.table), totals)


def _stage(tournament: Tournament) -> object:
    return tournament.tournament, tournament.played, tournament.phase == "over"


def _comings_and_goings(before: Tournament, now: Tournament) -> Iterator[Words]:
    earlier = {each.name for each in before.standings if not each.out}
    playing = {each.name for each in now.standings if not each.out}
    why = {each.name: tournaments.of_absence(each) for each in now.standings}
    for name in sorted(playing - earlier):
        yield _("{name} is in the tournament.", name=name)
    for name in sorted(earlier - playing):
        if name in why:
            yield _("{name} is out of the tournament: {why}.", name=name, why=why[name])
        else:
            yield _("{name} is out of the tournament.", name=name)


def _facts(client: Client, now: Tournament) -> Iterator[Words]:
    """Each is said when it becomes true."""
    if now.phase == "over":
        return
    own = next((each for each in now.standings if each.name == client.name), None)
    if now.phase == "waiting":
        yield labelled(_("Name"), now.name) if now.name else ""
        yield from settings(sheets.options(client, now).fields())
    yield sheets.what_next(now, client.name)
    if own and own.out:
        yield tournaments.tell_own_absence(own)
        yield "" if now.last_game else _("Type enter to play in its next game.")
    if now.bye == client.name:
        yield sheets.own_part(client, now)
    yield from list(sheets.remarks(now, client.name))[:-1]
    if not why_not.organise(now, client.name):
        yield _("You organise it. Type organise to hear what you can do.")
        if now.phase == "waiting":
            yield _("Type arrange to change the options, title to name it, and begin to start.")
        elif now.missing or now.paused:
            yield _("Type begin to go on.")
