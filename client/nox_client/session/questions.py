"""Questions that take a line of text, and those of getting in. Each face asks in its own way."""

import re
from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from nox_client.backends.backend import Login
from nox_client.errors import (
    CodeNeededError,
    ElsewhereError,
    NameTakenError,
    Need,
    PasswordNeededError,
)
from nox_client.keyboard_layouts import as_american
from nox_client.language import Language, Worded, Words, _, joined
from nox_client.profile.naming import variation
from nox_client.profile.seat_codes import may_hold_seat_code, seat_code_in
from nox_client.wording.vocabulary import vocabulary
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.exchange import seat_code_symbols
from nox_protocol.wire.reasons import Reason
from nox_protocol.wire.text import clean_name

Value = TypeVar("Value")
_WHERE_THE_CODE_IS = _(
    "It is in the settings of any device where you are signed in, or the operator can make one."
)


class Question(NamedTuple, Generic[Value]):
    heading: Words
    text: Words
    read: Callable[[str], Value]
    """Raises RefusedError if the question has to be asked again."""
    suggestion: str = ""
    secret: bool = False
    buttons: tuple[tuple[Words, Callable[[str], Value]], ...] = ()
    """Other ways to answer, each with its own reading of the text."""
    has_field: bool = True
    """False if there is nothing to type, and `read` gets whatever there is."""
    accept: Words = _("OK")


def read_name(typed: str) -> str:
    """Everybody will see it, so it must not be a secret in the wrong field."""
    if may_hold_seat_code(typed):
        raise RefusedError(Reason.NAME_LIKE_CODE)
    return clean_name(typed)


def question_for(
    need: Need, login: Login, language: Callable[[], Language], *, guest: bool
) -> Question[Login]:
    """The language can be changed while the question stands."""
    login = replace(login, unasked=False)

    def named(typed: str) -> Login:
        return replace(login, name=read_name(typed), code=None)

    def pick(name: str) -> tuple[Words, Callable[[str], Login]]:
        return _("I am {name}", name=name), lambda _typed: replace(login, name=name, code=None)

    match need:
        case PasswordNeededError():
            text = joined([need.text, _("Type it.")])
            return Question(
                _("Password"), text, lambda typed: replace(login, password=typed), secret=True
            )
        case ElsewhereError():
            how = Worded(_("Press Enter to play here instead."), _("You can play here instead."))
            text, here = joined([need.text, how]), _("Play here")
            return Question(
                _("Elsewhere"), text, lambda _typed: login, has_field=False, accept=here
            )
        case NameTakenError():
            suggestion = "" if guest else variation(need.name, set())
            return _whether_theirs(need, replace(login, name=need.name), suggestion, language)
        case CodeNeededError():
            return _for_code(need, replace(login, name=need.name))
    text = joined([need.text, _("Type your name.")])
    buttons = tuple(map(pick, need.known))
    return Question(_("Who is playing?"), text, named, need.suggestion, buttons=buttons)


def _whether_theirs(
    need: NameTakenError, login: Login, suggestion: str, language: Callable[[], Language]
) -> Question[Login]:
    def read(typed: str) -> Login:
        if code := seat_code_in(as_american(typed).strip()):
            return replace(login, code=code)
        keys = as_american(vocabulary(language(), "answer").line(typed))
        if re.match(r"(yes|y)\b", keys, re.IGNORECASE):
            return replace(login, code="")
        if re.fullmatch(r"(no|n)\W*", keys, re.IGNORECASE):
            raise RefusedError(Reason.NAME_NOT_THEIRS)
        return replace(login, name=read_name(typed), code=None)

    whose = Worded(
        joined(
            [_("Is it yours? Then say yes, and have your seat code ready."), _WHERE_THE_CODE_IS]
        ),
        _("Is it yours?"),
    )
    text = joined([need.text, whose, _("If not, type another name.")])
    mine = _("Yes, I am {name}", name=need.name), lambda _typed: replace(login, code="")
    return Question(_("Who is playing?"), text, read, suggestion, buttons=(mine,))


def _for_code(need: CodeNeededError, login: Login) -> Question[Login]:
    def read(typed: str) -> Login:
        keys = as_american(typed)
        return replace(login, code=seat_code_symbols(seat_code_in(keys) or keys) or None)

    how = Worded(_("Type the code, or nothing to go back."))
    text, back = joined([need.text, _WHERE_THE_CODE_IS, how]), (_("Back"), lambda _typed: read(""))
    return Question(_("Seat code"), text, read, buttons=(back,))
