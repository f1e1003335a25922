"""The questions of getting in. Each interface asks them in its own way."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from nox_client.backends.backend import Login
from nox_client.errors import NameTakenError, Need, PasswordNeededError
from nox_client.keyboard_layouts import as_american
from nox_client.profile.naming import as_seat_code, variation
from nox_protocol.wire.text import clean_name


class Prompt(NamedTuple):
    need: Need
    question: str
    read: Callable[[str], Login]
    """Raises RefusedError if the question has to be asked again."""
    suggestion: str = ""
    known_names: tuple[str, ...] = ()

    @property
    def secret(self) -> bool:
        return isinstance(self.need, PasswordNeededError)


def prompt_for(need: Need, login: Login, *, guest: bool) -> Prompt:
    def read_name(typed: str) -> Login:
        if isinstance(need, NameTakenError) and (code := as_seat_code(as_american(typed))):
            return replace(login, name=need.name, code=code)
        return replace(login, name=clean_name(typed), code=None)

    if isinstance(need, PasswordNeededError):
        return Prompt(need, f"{need} Type it.", lambda typed: replace(login, password=typed))
    if isinstance(need, NameTakenError):
        question = f"{need} If it is yours, type its seat code. If not, type another name."
        return Prompt(need, question, read_name, "" if guest else variation(need.name, set()))
    return Prompt(need, f"{need} Type your name.", read_name, need.suggestion, need.known)
