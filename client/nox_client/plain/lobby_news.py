"""Says what the lobby holds, and afterwards only what is new in it."""

from collections.abc import Iterator

from nox_client.plain import reports
from nox_client.session.client import Client
from nox_client.wording import party
from nox_client.wording.narration import Phrase
from nox_protocol.wire.people import Crowd


class LobbyNews:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._crowd: Crowd | None = None
        self._way_on: str | None = None
        """As last told. None for somebody who is only passing through."""
        self._code_told: str | None = None

    def on_arrival(self) -> Iterator[str | Phrase]:
        client, self._crowd, self._way_on = self._client, None, None
        if client.login.watch:
            yield "Waiting for a game to show. Type quit to stop."
        elif client.login.table is None:
            self._way_on = reports.way_on(client)
            yield "You are in the lobby."
            yield from reports.tables(client)
            yield self._way_on
            if client.seat_code not in (None, self._code_told):
                self._code_told = client.seat_code
                yield "Type code for your secret seat code, which gets you back in."

    def of_crowd(self, crowd: Crowd) -> Iterator[str | Phrase]:
        client, before, self._crowd = self._client, self._crowd, crowd
        if before is None:
            if self._way_on is not None and crowd.count > 1:
                yield from party.whereabouts(crowd.people, crowd.count)
        elif before.count == len(before.people) and crowd.count == len(crowd.people):
            known = {person.name for person in before.people}
            yield from (f"{p.name} has arrived." for p in crowd.people if p.name not in known)
        if client.login.watch or client.party.is_in(client.name):
            return
        heard_of = {each.tournament for each in before.tournaments} if before else set()
        yield from (how for code, how in reports.tournaments(client) if code not in heard_of)
        # A tournament changes what Enter does.
        if self._way_on not in (None, way_on := reports.way_on(client)):
            self._way_on = way_on
            if _gathering(before) != _gathering(crowd) or before is None:
                yield way_on


def _gathering(crowd: Crowd | None) -> bool:
    return crowd is not None and any(each.phase == "waiting" for each in crowd.tournaments)
