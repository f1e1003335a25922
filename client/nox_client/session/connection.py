"""One login's line to its server: the link's state, and the requests that are under way."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from nox_client.backends.backend import Backend, Login, Notice
from nox_client.errors import OfflineError, RequestRefusedError
from nox_client.session.changes import LinkChanged, LinkState, News
from nox_protocol.wire.message import Answer, Request


class Connection:
    def __init__(self, backend: Backend | None, tell: Callable[[News], None]) -> None:
        self.backend, self.tell = backend, tell
        self.state = LinkState.CONNECTING
        self.tasks: set[asyncio.Future[Any]] = set()
        self.ended = asyncio.Event()
        self.next_login: Login | None = None
        self.failure: BaseException | None = None

    @property
    def dropped(self) -> bool:
        return self.state in (LinkState.RETRYING, LinkState.CATCHING_UP)

    def set_state(self, state: LinkState) -> None:
        before, self.state = self.state, state
        if before is not state:
            self.tell(LinkChanged(before))

    def ask(self, request: Request[Answer]) -> Awaitable[Answer]:
        """Sends at once. Raises RequestRefusedError or OfflineError."""
        if self.backend is None:
            raise OfflineError
        return self.backend.ask(request)

    def send(self, request: Request[None]) -> asyncio.Future[None]:
        """Ask without waiting. A refusal is shown as a notice. Raises OfflineError."""
        return self.start(self.ask(request))

    def start(self, work: Awaitable[Answer]) -> asyncio.Future[Answer]:
        """Run it beside all else, until this login ends. A refusal is shown as a notice."""
        task = asyncio.ensure_future(work)
        self.tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def end(self, next_login: Login | None = None, failure: BaseException | None = None) -> None:
        if not self.ended.is_set():
            self.next_login, self.failure = next_login, failure
            self.ended.set()

    def _finished(self, task: asyncio.Future[Any]) -> None:
        self.tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if isinstance(error, RequestRefusedError):
            self.tell(Notice(error.text))
        elif error and not isinstance(error, OfflineError):
            self.end(failure=error)
