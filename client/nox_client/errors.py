"""What can keep a person from playing. Each error's text is for them, with the next step."""

from collections.abc import Sequence
from string import Formatter

from nox_client.language import ENGLISH, Shape, Text, Words, _
from nox_protocol.game.cards import Colour
from nox_protocol.sentences import Details, SentenceError
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.events import Error
from nox_protocol.wire.reasons import Reason

_REASONS = {reason.name.lower(): reason for reason in Reason}
_COLOURS: dict[object, Shape] = {str(colour): Shape(colour) for colour in Colour}


class ClientError(Exception):
    def __init__(self, text: Words) -> None:
        super().__init__(text)
        self.text = text

    def __str__(self) -> str:
        return ENGLISH.plain(self.text)


class UnreachableError(ClientError):
    """The network or the server is down. Trying again may help."""


class OfflineError(UnreachableError):
    def __init__(self) -> None:
        super().__init__(_("The connection is down. Nothing is lost; try again when it is back."))


class RequestRefusedError(ClientError):
    def __init__(self, code: str, text: Words, reason: Reason | None = None) -> None:
        super().__init__(text)
        self.code = code
        self.reason = reason
        """None if it is the client's own, or one that this version does not know."""

    @staticmethod
    def of(error: Error) -> "RequestRefusedError":
        return RequestRefusedError(error.code, text_of(error), _REASONS.get(error.reason or ""))


class NameNeededError(ClientError):
    def __init__(self, text: Words, suggestion: str, known: Sequence[str] = ()) -> None:
        super().__init__(text)
        self.suggestion = suggestion
        self.known = tuple(known)
        """Names whose seats this account can go back to."""


class NameTakenError(ClientError):
    def __init__(self, text: Words, name: str) -> None:
        super().__init__(text)
        self.name = name


class PasswordNeededError(ClientError):
    pass


class CodeNeededError(ClientError):
    def __init__(self, text: Words, name: str) -> None:
        super().__init__(text)
        self.name = name


class ElsewhereError(ClientError):
    def __init__(self) -> None:
        super().__init__(_("You are playing on another device, or in another window."))


Need = NameNeededError | NameTakenError | CodeNeededError | PasswordNeededError | ElsewhereError


def text_of(problem: Exception | Error) -> Words:
    """Its sentence, ready to be translated. One that this version does not know stays English."""
    match problem:
        case ClientError():
            return problem.text
        case SentenceError():
            return _text(problem.template, None, problem.details)
        case RefusedError(reason=reason):
            return _text(reason.template, reason.plural, problem.details)
        case Error():
            known, details = _REASONS.get(problem.reason or ""), problem.details or {}
            if known is None or not _placeholders(known.template) <= details.keys():
                return problem.message
            return _text(known.template, known.plural, details)
    return str(problem)


def _placeholders(template: str) -> set[str]:
    return {field[1] for field in Formatter().parse(template) if field[1]}


def _text(template: str, plural: str | None, details: Details) -> Text:
    values = tuple(
        (name, _COLOURS.get(value, value) if name.endswith("colour") else value)
        for name, value in details.items()
    )
    count = details.get("count")
    return Text(template, values, (plural, count) if plural and isinstance(count, int) else None)
