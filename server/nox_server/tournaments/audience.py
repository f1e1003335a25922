"""Those who hear of a tournament: its entrants, and whoever follows it."""

from collections.abc import Iterable

from msgspec.structs import replace

from nox_protocol.wire.codec import encode
from nox_protocol.wire.tournaments import Tournament, TournamentNews
from nox_server.clock import Clock
from nox_server.feed import Feed
from nox_server.session.session import Session


class Audience:
    def __init__(self, clock: Clock) -> None:
        self.sessions: dict[Session, None] = {}
        self._clock = clock
        self._whole, self._brief = Feed(clock), Feed(clock)
        self._told: Tournament | None = None

    @property
    def is_behind(self) -> bool:
        return self._whole.is_behind or self._brief.is_behind

    def timed(self, lasting: Tournament) -> Tournament:
        """`lasting` has a moment as its `next_in`, so that it stays equal while time passes."""
        if lasting.next_in is None:
            return lasting
        return replace(lasting, next_in=min(max(lasting.next_in - self._clock.now(), 0), 1e6))

    def show(self, lasting: Tournament, sessions: Iterable[Session], *, again: bool) -> None:
        """Tell newcomers all, and the others what has changed. With `again`, in any case."""
        before, self.sessions = self.sessions, dict.fromkeys(sessions)
        for session in before.keys() - self.sessions.keys():
            self._feed_of(session).remove(session)
        event, told, self._told = self.timed(lasting), self._told, lasting
        if told is not None and (again or lasting != told):
            if self._whole:
                self._whole.tell(encode(event))
            if self._brief:
                self._brief.tell(encode(TournamentNews.between(told, event) or event))
        if newcomers := [each for each in self.sessions if each not in before]:
            frame = encode(event)
            for session in newcomers:
                session.send_frame(frame)
                self._feed_of(session).add(session)

    def tell(self, frame: bytes) -> None:
        self._whole.tell(frame)
        self._brief.tell(frame)

    def _feed_of(self, session: Session) -> Feed:
        return self._brief if session.brief else self._whole
