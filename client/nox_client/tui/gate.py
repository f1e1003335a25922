"""Getting in: keeps a connection running, and asks for whatever the server turns out to need."""

import asyncio
from contextlib import aclosing
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from nox_client.backends.choice import source_for
from nox_client.errors import ClientError, NameNeededError, NameTakenError, PasswordNeededError
from nox_client.profile.naming import as_seat_code, variation
from nox_client.session.options import Login, Visit
from nox_client.tui.dialogs.choice import Choices
from nox_client.tui.dialogs.question import QuestionDialog
from nox_protocol.wire.text import clean_name

if TYPE_CHECKING:
    from nox_client.tui.app import NoxApp

_ONLY_HERE = ("127.", "::1", "[::1]", "localhost", "0.0.0.0")


class Gate:
    def __init__(self, app: "NoxApp", visit: Visit) -> None:
        self.login = visit.login
        self._app = app
        self._visit = visit
        self._before_tutorial = replace(visit.login, mode="server") if visit.login.address else None
        self._one_at_a_time = asyncio.Lock()

    @property
    def whereabouts(self) -> str:
        if self.login.mode == "solo":
            return " for solo games"
        address = None if self._visit.guest else self.login.address
        return f" at {address.shortest}" if address else ""

    @property
    def invitation(self) -> str:
        address = self.login.address
        if address is None or self.login.mode == "solo":
            return "Choose your opponents."
        if address.shortest.startswith(_ONLY_HERE):
            return "Friends join with the command that nox-server printed."
        return f"Friends join with: nox-client {address.shortest}"

    def connect(self, **changes: Any) -> None:
        """Start afresh with `changes` to the login. This ends any connection before it."""
        if changes.get("mode") == "tutorial":
            self._before_tutorial = replace(
                self.login, name=self._app.model.name or self.login.name
            )
        self._use(replace(self.login, **{"code": None} | changes))

    def ask_new_name(self, current: str) -> None:
        self._ask_name("Each name has its own seat and its own record.", current, optional=True)

    def _use(self, login: Login) -> None:
        self.login = login
        if login.leads_somewhere:
            self._app.run_worker(self._follow(), group="connection", exclusive=True)
        elif self._visit.record is None:
            self._app.begin(lambda _: False)

    async def _follow(self) -> None:
        try:
            # The connection before this one may still be letting go of its name or its server.
            async with self._one_at_a_time:
                source = source_for(self.login, self._visit.profile)
                self._app.begin(source.send)
                async with aclosing(source.happenings()) as happenings:
                    async for happening in happenings:
                        self._app.take(happening)
        except ClientError as error:
            self._recover(error)
        else:
            self._end_tutorial()

    def _end_tutorial(self) -> None:
        if self._before_tutorial is None:
            self._app.exit(message="Now try a real game: nox-client --solo")
        else:
            self._use(self._before_tutorial)

    def _recover(self, error: ClientError) -> None:
        if isinstance(error, NameNeededError):
            known = [(f"I am {name}", partial(self.connect, name=name)) for name in error.known]
            self._ask_name(str(error), error.suggestion, known)
        elif isinstance(error, NameTakenError):
            self._ask(
                "Who is playing?",
                f"{error} If it is yours, type its seat code. If not, type another name.",
                partial(self._name_or_code, error.name),
                suggestion="" if self._visit.guest else variation(error.name, set()),
            )
        elif isinstance(error, PasswordNeededError):
            self._ask(
                "Password", str(error), lambda typed: self.connect(password=typed), secret=True
            )
        elif self._visit.login.leads_somewhere:
            self._app.fail(error)
        else:
            # Back to the list, without a password that was meant for this server alone.
            self._use(self._visit.login)
            self._app.page.complain(str(error))

    def _ask_name(
        self, reason: str, suggestion: str, choices: Choices = (), *, optional: bool = False
    ) -> None:
        self._ask(
            "Who is playing?",
            f"{reason} Type your name.",
            lambda typed: self.connect(name=clean_name(typed)),
            optional=optional,
            suggestion=suggestion,
            choices=choices,
        )

    def _name_or_code(self, taken: str, typed: str) -> None:
        code = as_seat_code(typed)
        self.connect(name=taken if code else clean_name(typed), code=code)

    def _ask(self, *arguments: Any, optional: bool = False, **options: Any) -> None:
        if not optional:
            options["cancelled"] = self._app.exit
        # Later, because the page that it belongs on may not be up yet.
        self._app.call_later(self._app.push_screen, QuestionDialog(*arguments, **options))
