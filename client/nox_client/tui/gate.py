"""Getting in: keeps a connection running, and asks for whatever the server turns out to need."""

from contextlib import aclosing
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from nox_client.errors import ClientError, NameNeededError, NameTakenError, PasswordNeededError
from nox_client.net.connection import Connection
from nox_client.profile.naming import variation
from nox_client.tui.dialogs.question import QuestionDialog
from nox_client.visit import Visit
from nox_protocol.wire.text import clean_name

if TYPE_CHECKING:
    from nox_client.tui.app import NoxApp


class Gate:
    def __init__(self, app: "NoxApp", visit: Visit) -> None:
        self.login = visit.login
        self._app = app
        self._profile = visit.profile
        self._chooses_server = visit.login.address is None

    def connect(self, **changes: Any) -> None:
        """Start afresh with `changes` to the login. This ends any connection before it."""
        self.login = replace(self.login, **{"code": None} | changes)
        if self.login.address is not None:
            self._app.run_worker(self._follow(), group="connection", exclusive=True)

    def ask_new_name(self, current: str) -> None:
        self._ask_name("Each name has its own seat and its own record.", current, optional=True)

    async def _follow(self) -> None:
        connection = Connection(self.login, self._profile)
        self._app.begin(connection.send)
        try:
            async with aclosing(connection.happenings()) as happenings:
                async for happening in happenings:
                    self._app.take(happening)
        except NameNeededError as error:
            known = [(f"I am {name}", partial(self.connect, name=name)) for name in error.known]
            self._ask_name(str(error), error.suggestion, known)
        except NameTakenError as error:
            mine = ("It is mine: type its seat code", partial(self._ask_code, error.name))
            self._ask_name(str(error), variation(error.name, set()), [mine])
        except PasswordNeededError as error:
            self._ask(
                "Password", str(error), lambda typed: self.connect(password=typed), secret=True
            )
        except ClientError as error:
            if not self._chooses_server:
                self._app.fail(error)
                return
            self.login = replace(self.login, address=None)
            self._app.begin(lambda _: False)
            self._app.page.complain(str(error))

    def _ask_name(
        self, reason: str, suggestion: str, choices: Any = (), *, optional: bool = False
    ) -> None:
        self._ask(
            "Who is playing?",
            f"{reason} Type your name.",
            lambda typed: self.connect(name=clean_name(typed)),
            optional=optional,
            suggestion=suggestion,
            choices=choices,
        )

    def _ask_code(self, name: str) -> None:
        self._ask(
            "Seat code",
            f"Type the seat code of {name}. It is shown under ? on the machine that has the "
            "seat, and whoever runs the server can make a new one.",
            lambda typed: self.connect(name=name, code=typed.strip().upper()),
        )

    def _ask(self, *arguments: Any, optional: bool = False, **options: Any) -> None:
        cancelled = None if optional else self._app.exit
        self._app.push_screen(QuestionDialog(*arguments, cancelled=cancelled, **options))
