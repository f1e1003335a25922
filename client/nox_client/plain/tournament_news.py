"""Says how a tournament changes."""

import math
from collections.abc import Iterator

from nox_client.language import Words, _
from nox_client.plain.sheets import rows
from nox_client.session.client import Client
from nox_client.sheets import menus
from nox_client.wording import labels
from nox_protocol.wire.tournaments import Tournament


def since(client: Client, before: Tournament | None) -> Iterator[Words]:
    if (now := client.room.tournament) is None:
        yield _("You are in no tournament now.")
        return
    if before is None or _stage(before) != _stage(now):
        sheet = menus.standings(now, client.name, spoken=True)
        yield from (sheet.title, *rows(sheet), *sheet.notes)
        before = None
    else:
        earlier = {each.name for each in before.standings if not each.out}
        playing = {each.name for each in now.standings if not each.out}
        yield from (
            _("{name} is in the tournament.", name=name) for name in sorted(playing - earlier)
        )
        yield from (
            _("{name} is out of the tournament.", name=name) for name in sorted(earlier - playing)
        )
    own = client.room.placing_of(client.name)
    if own and own.out and now.phase == "playing" and not (before and own in before.standings):
        yield _("Type enter to play in its next game.")
    if now.phase == "waiting" and now.organiser and now.organiser != (before and before.organiser):
        yours = now.organiser == client.name
        yield (
            _("Type begin when everyone has entered.")
            if yours
            else _("{name} will begin it.", name=now.organiser)
        )
    if now.next_in and not (before and before.next_in):
        yield _("The next game starts in {time}.", time=labels.of_seconds(math.ceil(now.next_in)))


def _stage(tournament: Tournament) -> object:
    return tournament.tournament, tournament.played, tournament.phase == "over"
