"""The list of connected people and where they are, sent to the lobby as it changes."""

from collections.abc import Callable
from itertools import islice

from nox_protocol.wire.codec import encode
from nox_protocol.wire.limits import PEOPLE_IN_LOBBY, PEOPLE_PER_PAGE
from nox_protocol.wire.people import Crowd, People, Person
from nox_protocol.wire.tournaments import TournamentListing
from nox_server.lobby.lobby import Lobby

# The larger the crowd, the less often it is told, so that the cost in a second has a bound.
_FRAMES_A_SECOND = 400


class CrowdBroadcaster:
    def __init__(
        self, lobby: Lobby, tournaments: Callable[[], tuple[TournamentListing, ...]]
    ) -> None:
        self._lobby = lobby
        self._tournaments = tournaments
        self._told: Crowd | None = None
        self._quiet_until = 0.0

    def page(self, after: int) -> People:
        end = after + PEOPLE_PER_PAGE
        return People(self._people(after, end), end if end < len(self._lobby.online) else None)

    def current(self) -> Crowd:
        people = self._people(0, PEOPLE_IN_LOBBY)
        crowd = Crowd(len(self._lobby.online), people, self._tournaments())
        if crowd != self._told:
            # Its reader must hear of a change back to what the others were last told.
            self._told = None
        return crowd

    def tell_changes(self, now: float) -> None:
        followers = self._lobby.listings.crowd_followers
        if followers and now >= self._quiet_until and (crowd := self.current()) != self._told:
            self._told, self._quiet_until = crowd, now + len(followers) / _FRAMES_A_SECOND
            followers.tell(encode(crowd))

    def _people(self, start: int, end: int) -> tuple[Person, ...]:
        online, people = self._lobby.online, []
        for session in islice(online.values(), min(start, len(online)), min(end, len(online))):
            if (player := session.player) is None:
                continue
            table = self._lobby.table_of(player)
            if table is None or table.state.header.options.private:
                people.append(Person(player.name, program=player.program))
            else:
                watching = player.id not in table.state.header.members()
                people.append(Person(player.name, table.code, watching, player.program))
        return tuple(people)
