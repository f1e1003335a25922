"""The situation away from the cards: in the lobby, a tournament or a list."""

import math

from nox_client.language import Worded, _, joined
from nox_client.session.client import Client
from nox_client.sheets.menus import enterable, gathering
from nox_client.sheets.sheet import Sheet, Trend
from nox_client.sheets.situation.parts import (
    Advice,
    Situation,
    Status,
    Tone,
    next_second,
    way_in,
    you_are,
)
from nox_client.sheets.tournament import own_part, remarks, what_next
from nox_client.wording import labels, tournaments
from nox_protocol.wire.tournaments import Tournament


def address_of(client: Client) -> str:
    return client.login.address.shortest if client.login.address and not client.guest else ""


def of_sheet(sheet: Sheet) -> Situation:
    notes = joined(sheet.notes)
    # A person's totals matter more than the usage, and a small window has room for only one.
    if any(row.action for row in sheet.rows) and not isinstance(sheet.figure, Trend):
        return Situation(
            Status((sheet.title,)),
            Advice(Worded(_("Enter opens the highlighted line."), _("Tap a line.")), notes),
        )
    return Situation(Status((sheet.title,)), Advice(notes))


def of_lobby(client: Client) -> Situation:
    address = address_of(client)
    status = Status(
        (_("Lobby at {address}", address=address) if address else _("Lobby"),), you_are(client)
    )
    usage = Worded(_("Enter takes the highlighted line; ↑ and ↓ choose another."), _("Tap a line."))
    if enterable(client):
        on = Worded(_("A tournament is on: e enters it."), _("A tournament is on."))
        tone: Tone = "accent" if client.reminder else "muted"
        return Situation(status, Advice(client.reminder or usage, on, tone, "accent"))
    if client.reminder:
        return Situation(status, Advice(client.reminder, usage, "accent", "muted"))
    return Situation(
        status,
        Advice(usage, Worded(_("n changes your name. k shows your secret seat code.")), "muted"),
    )


def of_tournament(client: Client, tournament: Tournament, narrow: bool) -> Situation:
    title = tournament.name or tournament.tournament if narrow else tournaments.title(tournament)
    status = Status((title, tournaments.progress(tournament)), you_are(client))
    if tournament.phase == "over":
        champions, why = tournaments.tell_champions(tournament), tournaments.tell_ending(tournament)
        if not client.login.watch and (new := gathering(client)):
            said = _("{tournament} is gathering.", tournament=tournaments.title(new))
            how = Worded(_("Press e to play."))
            return Situation(status, Advice(champions, joined([said, how]), "text", "accent"))
        return Situation(status, Advice(champions, why, "accent"))
    if (left := client.room.seconds_left) is not None:
        clock = labels.of_clock(math.ceil(left))
        flag = (
            _("GOES ON {time}", time=clock)
            if tournament.missing
            else _("NEXT GAME {time}", time=clock)
        )
        status = Status(status.place, flag, "badge")
    elif tournament.paused and not tournament.tables:
        status = Status(status.place, _("PAUSED"), "badge")
    reader = "" if client.login.watch else client.name
    first, second = what_next(tournament, reader), next(remarks(tournament, reader))
    if client.view and client.view.phase == "waiting":
        return Situation(
            Status(status.place, _("DEALING"), "badge"), Advice(_("The cards are being shuffled."))
        )
    if not client.login.watch:
        tone: Tone = "accent" if tournament in enterable(client) else "text"
        advice = Advice(joined([own_part(client, tournament), first]), second, tone)
    elif tournament.last_game:
        advice = Advice(first or _("This is the tournament's last game."), second)
    else:
        advice = Advice(first or second, way_in(client), "text", "accent")
    return Situation(status, advice, next_second(left))
