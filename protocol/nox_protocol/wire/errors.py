"""The ways in which a message is refused."""

from enum import StrEnum


class Code(StrEnum):
    BAD_FRAME = "bad_frame"
    BAD_PROTOCOL = "bad_protocol"
    BAD_PASSWORD = "bad_password"
    REPLACED = "replaced"
    BANNED = "banned"
    RELEASED = "released"
    BAD_MESSAGE = "bad_message"
    BAD_NAME = "bad_name"
    NAME_TAKEN = "name_taken"
    BAD_CODE = "bad_code"
    NO_TABLE = "no_table"
    TABLE_FULL = "table_full"
    NOT_ALLOWED = "not_allowed"
    REMOVED = "removed"
    STALE_TURN = "stale_turn"
    NOT_YOUR_TURN = "not_your_turn"
    ILLEGAL_MOVE = "illegal_move"
    TOO_FAST = "too_fast"
    SERVER_FULL = "server_full"
    TIMED_OUT = "timed_out"
    TLS_REQUIRED = "tls_required"
    OUTSIDER = "outsider"
    NOT_SAVED = "not_saved"
    SERVER_ERROR = "server_error"


CLOSING_CODES = frozenset(
    {
        Code.BAD_FRAME,
        Code.BAD_PROTOCOL,
        Code.BAD_PASSWORD,
        Code.REPLACED,
        Code.BANNED,
        Code.SERVER_FULL,
        Code.TIMED_OUT,
        Code.TLS_REQUIRED,
        Code.OUTSIDER,
    }
)


class RefusedError(Exception):
    """A message that was not accepted and changed nothing. Its text is a sentence for a person."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.code = code
