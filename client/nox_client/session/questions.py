"""Questions that take a line of text, and those of getting in. Each face asks in its own way."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from nox_client.backends.backend import Login
from nox_client.errors import NameTakenError, Need, PasswordNeededError
from nox_client.keyboard_layouts import as_american
from nox_client.language import Words, _, joined
from nox_client.profile.naming import as_seat_code, variation
from nox_protocol.wire.text import clean_name

Value = TypeVar("Value")


class Question(NamedTuple, Generic[Value]):
    heading: Words
    text: Words
    read: Callable[[str], Value]
    """Raises RefusedError if the question has to be asked again."""
    suggestion: str = ""
    secret: bool = False
    buttons: tuple[tuple[Words, Callable[[str], Value]], ...] = ()
    """Other ways to answer, each with its own reading of the text."""


def question_for(need: Need, login: Login, *, guest: bool) -> Question[Login]:
    def read_name(typed: str) -> Login:
        if isinstance(need, NameTakenError) and (code := as_seat_code(as_american(typed))):
            return replace(login, name=need.name, code=code)
        return replace(login, name=clean_name(typed), code=None)

    def pick(name: str) -> tuple[Words, Callable[[str], Login]]:
        return _("I am {name}", name=name), lambda _typed: read_name(name)

    if isinstance(need, PasswordNeededError):
        text = joined([need.text, _("Type it.")])
        return Question(
            _("Password"), text, lambda typed: replace(login, password=typed), secret=True
        )
    heading = _("Who is playing?")
    if isinstance(need, NameTakenError):
        text = joined(
            [need.text, _("If it is yours, type its seat code. If not, type another name.")]
        )
        return Question(heading, text, read_name, "" if guest else variation(need.name, set()))
    text = joined([need.text, _("Type your name.")])
    return Question(heading, text, read_name, need.suggestion, buttons=tuple(map(pick, need.known)))
