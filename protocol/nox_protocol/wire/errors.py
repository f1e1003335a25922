"""A refusal as an exception, and as the event that reports it."""

from nox_protocol.game.move import IllegalMoveError
from nox_protocol.sentences import Details
from nox_protocol.wire.events import Error
from nox_protocol.wire.reasons import Code as Code
from nox_protocol.wire.reasons import Reason

CLOSING_CODES = frozenset(
    {
        Code.BAD_FRAME,
        Code.BAD_PROTOCOL,
        Code.BAD_PASSWORD,
        Code.REPLACED,
        Code.BANNED,
        Code.RELEASED,
        Code.SERVER_FULL,
        Code.TIMED_OUT,
        Code.TLS_REQUIRED,
        Code.OUTSIDER,
    }
)


class RefusedError(Exception):
    """A message that was not accepted and changed nothing. Its text is an English sentence."""

    def __init__(self, reason: Reason, /, **details: str | int) -> None:
        super().__init__(reason)
        self.reason = reason
        self.code = reason.code
        self.details: Details = details

    @staticmethod
    def of_move(error: IllegalMoveError) -> "RefusedError":
        reason = next(each for each in Reason if each.template == error.template)
        return RefusedError(reason, **error.details)

    def __str__(self) -> str:
        plural = None if self.details.get("count") == 1 else self.reason.plural
        return (plural or self.reason.template).format_map(self.details)

    def event(self) -> Error:
        return Error(self.code, str(self), self.reason.name.lower(), self.details or None)
