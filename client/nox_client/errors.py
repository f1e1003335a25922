"""What can keep a person from playing. Each error's text is for them, with the next step."""

from collections.abc import Sequence


class ClientError(Exception):
    pass


class UnreachableError(ClientError):
    """The network or the server is down. Trying again may help."""


class OfflineError(UnreachableError):
    def __init__(self) -> None:
        super().__init__("The connection is down. Nothing is lost; try again when it is back.")


class RequestRefusedError(ClientError):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class NameNeededError(ClientError):
    def __init__(self, reason: str, suggestion: str, known: Sequence[str] = ()) -> None:
        super().__init__(reason)
        self.suggestion = suggestion
        self.known = tuple(known)
        """Names whose seats this account can go back to."""


class NameTakenError(ClientError):
    def __init__(self, reason: str, name: str) -> None:
        super().__init__(reason)
        self.name = name


class PasswordNeededError(ClientError):
    pass


Need = NameNeededError | NameTakenError | PasswordNeededError
