"""Says how a tournament changes."""

from collections.abc import Iterator

from nox_client.plain import reports
from nox_client.session.client import Client
from nox_protocol.wire.tournaments import Tournament


def since(client: Client, before: Tournament | None) -> Iterator[str]:
    if (now := client.party.tournament) is None:
        yield "You are in no tournament now."
        return
    if before is None or _stage(before) != _stage(now):
        yield from reports.standings(now)
        before = None
    else:
        earlier = {each.name for each in before.standings if not each.out}
        playing = {each.name for each in now.standings if not each.out}
        yield from (f"{name} is in the tournament." for name in sorted(playing - earlier))
        yield from (f"{name} is out of the tournament." for name in sorted(earlier - playing))
    own = client.party.placing_of(client.name)
    if own and own.out and now.phase == "playing" and not (before and own in before.standings):
        yield "Type enter to play in its next game."
    if now.phase == "waiting" and now.organiser not in (None, before and before.organiser):
        yours = now.organiser == client.name
        yield (
            "Type begin when everyone has entered." if yours else f"{now.organiser} will begin it."
        )
    if now.next_in and not (before and before.next_in):
        yield f"The next game starts in {reports.seconds(now.next_in)}."


def _stage(tournament: Tournament) -> object:
    return tournament.tournament, tournament.played, tournament.phase == "over"
