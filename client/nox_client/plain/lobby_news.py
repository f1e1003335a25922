"""Says what the lobby holds, and afterwards only what is new in it."""

from collections.abc import Iterator

from nox_client.language import Words, _, commas, labelled, one_of, typed
from nox_client.plain.sheets import rows
from nox_client.session.client import Client
from nox_client.session.home import Home
from nox_client.sheets import menus
from nox_client.wording import company, tournaments
from nox_protocol.wire.people import Crowd
from nox_protocol.wire.tournaments import TournamentListing


def at_home(home: Home) -> Iterator[Words]:
    for number, (address, note) in enumerate(home.servers.items(), start=1):
        yield labelled(number, commas([address.shortest, note]))
    words = one_of(
        typed(*["continue"] * home.saved_game, "new", "tutorial", "puzzles", "results", "help")
    )
    if home.servers:
        yield _("Type a number or a server's address, or {commands}.", commands=words)
    else:
        yield _("Type a server's address, or {commands}.", commands=words)


def way_on(client: Client) -> Words:
    if client.where == "alone":
        return _("Type new for a new game, or results, games or quit.")
    if client.is_entrant:
        return _(
            "The tournament will seat you. Type standings for how it stands, or help for more."
        )
    return _("Press Enter to {plan}. Type help for the commands.", plan=menus.play_now(client)[0])


class LobbyNews:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._crowd: Crowd | None = None
        self._way_on: Words | None = None
        """As last told. None for somebody who is only passing through."""
        self._code_told_to = ""

    def on_arrival(self) -> Iterator[Words]:
        client, self._crowd, self._way_on = self._client, None, None
        if client.login.watch:
            yield _("Waiting for a game to show. Type quit to stop.")
        elif client.where == "alone":
            yield way_on(client)
        elif client.login.table is None:
            self._way_on = way_on(client)
            yield _("You are in the lobby.")
            yield from rows(menus.tables(client))
            yield self._way_on
            if client.name != self._code_told_to:
                self._code_told_to = client.name
                yield client.reminder or _("Type code for your secret seat code.")

    def of_crowd(self, crowd: Crowd) -> Iterator[Words]:
        client, before, self._crowd = self._client, self._crowd, crowd
        if before is None:
            if self._way_on is not None and crowd.count > 1:
                yield from company.whereabouts(crowd.people, crowd.count)
        elif before.count == len(before.people) and crowd.count == len(crowd.people):
            known = {person.name for person in before.people}
            yield from (
                _("{name} has arrived.", name=p.name) for p in crowd.people if p.name not in known
            )
        if client.login.watch or client.is_entrant:
            return
        heard_of = {each.tournament for each in before.tournaments} if before else set()
        for each in menus.enterable(client):
            if isinstance(each, TournamentListing) and each.tournament not in heard_of:
                yield _(
                    "Type enter {code} for the {tournament}.",
                    code=each.tournament,
                    tournament=tournaments.of_listing(each),
                )
        # A tournament changes what Enter does.
        if self._way_on not in (None, now := way_on(client)):
            self._way_on = now
            if _gathering(before) != _gathering(crowd) or before is None:
                yield now


def _gathering(crowd: Crowd | None) -> bool:
    return crowd is not None and any(each.phase == "waiting" for each in crowd.tournaments)
