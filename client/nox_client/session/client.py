"""The one client under the full screen, plain mode and `nox_client.bot`."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import aclosing, suppress
from itertools import starmap
from typing import Any

from msgspec.structs import replace

from nox_client.backends.backend import Backend, Connected, Disconnected, Lesson, Login, Notice
from nox_client.backends.choice import backend_for
from nox_client.errors import ClientError, NameNeededError, Need, OfflineError, RequestRefusedError
from nox_client.profile.profile import Profile
from nox_client.replay.replay import Replay
from nox_client.session import states
from nox_client.session.chat import ChatRoom
from nox_client.session.listings import Listings
from nox_client.session.party import Party
from nox_client.session.prompts import Prompt, prompt_for
from nox_client.session.result_keeping import keep_result
from nox_client.session.shuffle_check import ShuffleCheck
from nox_client.session.states import Change, Choosing, LinkState, Place
from nox_client.session.table import Table
from nox_protocol.game.move import Move
from nox_protocol.game.record import Record
from nox_protocol.wire import events, requests
from nox_protocol.wire.errors import Code
from nox_protocol.wire.message import Answer, Request
from nox_protocol.wire.people import Crowd
from nox_protocol.wire.tournaments import Tournament


class Interface:
    """As it is, it suits a program with nobody at it."""

    def show(self, change: Change) -> None:
        """Called at once, while the client's state is still that of this change."""

    async def prompt(self, prompt: Prompt) -> Login | None:
        """None to give up."""
        raise prompt.need

    async def attend(self) -> None:
        """Runs for the length of each login. The client ends if it returns."""
        await asyncio.Event().wait()


class Client:
    def __init__(self, login: Login, profile: Profile, *, guest: bool = False) -> None:
        self.login, self.profile = login, profile
        self.guest = guest
        """The person is not this machine's user, and gets one server's game and nothing else."""
        self.preferences = profile.preferences()
        """They hold for this run even where they cannot be saved."""
        self._interface = Interface()
        self._changed = asyncio.Event()
        self._begin(None)

    @property
    def table(self) -> Table | None:
        return self.place if isinstance(self.place, Table) else None

    @property
    def zone_known(self) -> bool:
        """Through a door or SSH, the person may be far from this machine's clock."""
        return not (self.guest or self.profile.origin)

    @property
    def dropped(self) -> bool:
        return self.link in (LinkState.RETRYING, LinkState.CATCHING_UP)

    async def run(self, interface: Interface) -> None:
        """The login loop. Returns when the person gives up or leaves. Raises ClientError."""
        self._interface = interface
        self.profile.warn = self._warn
        while True:
            problem = None
            try:
                login = await self._stay()
            except ClientError as error:
                if isinstance(error, Need):
                    login = await interface.prompt(prompt_for(error, self.login, guest=self.guest))
                elif (login := self.login.afterwards) is None:
                    raise
                else:
                    problem = str(error)
            if login is None:
                return
            self.login = login
            self._begin(problem)

    def switch(self, login: Login | None) -> None:
        """End this login and go on with another, or with none."""
        if not self._ending.done():
            self._ending.set_result(login)

    def prefer(self, **changes: object) -> None:
        self.preferences = replace(self.preferences, **changes)
        self.profile.prefer(**changes)

    def prompt_for_new_name(self) -> Prompt:
        need = NameNeededError("Each name has its own seat and its own record.", self.name)
        return prompt_for(need, self.login, guest=self.guest)

    def ask(self, request: Request[Answer]) -> Awaitable[Answer]:
        """Sends at once. Raises RequestRefusedError or OfflineError."""
        if self._backend is None:
            raise OfflineError
        answer = self._backend.ask(request)
        if isinstance(request, requests.AskForReview):
            from nox_client.puzzles.missed import keep_missed_moves

            name = self.name or self.login.name or self.preferences.name or ""
            return keep_missed_moves(answer, request.record, name, self.profile)
        return answer

    async def ask_patiently(self, question: Request[Answer]) -> Answer:
        """For what changes nothing, and so can be asked again when the link is back."""
        while True:
            await self.until(lambda: not self.dropped)
            try:
                return await self.ask(question)
            except OfflineError:
                await self.until(lambda: self.dropped)

    def send(self, request: Request[None]) -> bool:
        """Ask without waiting. A refusal is shown as a notice. False if it could not be sent."""
        return self.submit(request) is not None

    def submit(self, request: Request[None]) -> asyncio.Future[None] | None:
        """Like `send`, for a caller who wants to know while it is under way."""
        try:
            answer = self.start(self.ask(request))
        except OfflineError as error:
            self.tell(Notice(str(error)))
            return None
        if isinstance(request, requests.Play) and self.table is not None:
            self.table.sent_move = answer
        return answer

    def stir(self) -> None:
        """The person has pressed a key, so the bot that plays for an idle one can stop."""
        view = self.table.view if self.table and not self.dropped else None
        if view and view.you is not None and view.seats[view.you].stand_in and not view.winners:
            self.send(requests.Join(view.table))

    async def next_change(self) -> None:
        await self._changed.wait()

    async def until(self, holds: Callable[[], object]) -> None:
        while not holds():
            await self.next_change()

    async def catch_up(self) -> bool:
        """Wait for a place to show, and for all that was asked. False if this login is ending."""
        while self.place is None or self._errands:
            await (asyncio.wait(self._errands) if self._errands else self.next_change())
        return not self._ending.done()

    def _begin(self, problem: str | None) -> None:
        self._backend = backend_for(self.login, self.profile)
        self.link = LinkState.CONNECTING
        self.place: Place = None if self._backend else Choosing(problem)
        self.name = ""
        self.seat_code: str | None = None
        self.lesson: Lesson | None = None
        self.listings, self.chat, self.party = Listings(), ChatRoom(self.profile), Party()
        self._errands: set[asyncio.Future[Any]] = set()

    async def _stay(self) -> Login | None:
        """One login, from connecting to its end. Returns the next."""
        self._ending: asyncio.Future[Login | None] = asyncio.get_running_loop().create_future()
        self.tell(
            states.Arrived(self.place)
            if isinstance(self.place, Choosing)
            else states.LinkChanged(self.link)
        )
        tasks: list[asyncio.Future[Any]] = [
            self._ending,
            asyncio.create_task(self._interface.attend()),
        ]
        if self._backend is not None:
            tasks.append(asyncio.create_task(self._listen(self._backend)))
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            login: Login | None = next(task for task in tasks if task.done()).result()
            return login
        finally:
            # The next login needs this one to have let go of its name and its private server.
            for task in (*tasks, *self._errands):
                task.cancel()
            await asyncio.wait(tasks)

    async def _listen(self, backend: Backend) -> None:
        async with aclosing(backend.reports()) as reports:
            async for report in reports:
                self._take(report)
        self.switch(self.login.afterwards)

    def start(self, errand: Awaitable[None]) -> asyncio.Future[None]:
        """Run it beside all else. A refusal is shown as a notice."""

        def finished(done: asyncio.Future[None]) -> None:
            self._errands.discard(done)
            error = None if done.cancelled() else done.exception()
            if isinstance(error, RequestRefusedError):
                self.tell(Notice(str(error)))
            elif error and not isinstance(error, OfflineError) and not self._ending.done():
                self._ending.set_exception(error)

        future = asyncio.ensure_future(errand)
        self._errands.add(future)
        future.add_done_callback(finished)
        return future

    def tell(self, change: Change) -> None:
        self._interface.show(change)
        self._changed.set()
        self._changed.clear()

    def _take(self, report: object) -> None:
        match report:
            case Connected():
                self.name, self.seat_code = report.name, report.seat_code
                # The code is used up, and the server may know this person by another name.
                if self.login.mode != "tutorial":
                    self.login = replace(self.login, name=report.name, code=None)
                self._set_link(LinkState.CATCHING_UP if self.dropped else LinkState.ONLINE)
                self._name_damaged_files()
                if not report.table_follows:
                    self.start(self._find_place())
                if self.party.tournament is not None:
                    self.start(self._follow_again(self.party.tournament.tournament))
                if self.login.watch:
                    self.start(self._learn_invitation())
            case Disconnected():
                self._set_link(LinkState.RETRYING)
            case events.View():
                self._take_view(report)
            case events.Left():
                self.place = None
                self.start(self._find_place())
            case events.TableChanged():
                self.tell(
                    states.Listed(report.table if self.listings.take_change(report) else None)
                )
            case Crowd():
                waiting = (each for each in report.tournaments if each.phase == "waiting")
                self.party.crowd = report
                self.listings.gathering = next((each.tournament for each in waiting), None)
                self.tell(report)
            case Tournament():
                self.tell(states.TournamentChanged(self.party.take(report)))
            case events.Chat():
                if report.lobby == (self.table is None) and self.chat.hear(report):
                    self.tell(report)
            case events.Error():
                if report.code == Code.REMOVED and self.table is not None:
                    self.listings.barred.add(self.table.view.table)
                self.tell(Notice(report.message))
            case Record():
                self.place = Replay(
                    report, self.login.name or self.profile.preferences().name or ""
                )
                self.tell(states.Arrived(self.place))
            case Lesson() | Notice():
                self.lesson = report if isinstance(report, Lesson) else self.lesson
                self.tell(report)
            case _:
                raise TypeError(f"Say here what a {type(report).__name__} changes.")

    def _warn(self, problem: str) -> None:
        # After whatever was being saved has been shown, so that it does not cover this.
        asyncio.get_running_loop().call_soon(self.tell, Notice(problem))

    def _name_damaged_files(self) -> None:
        if self.profile.damage and not self.dropped:
            self.tell(Notice(" ".join(self.profile.damage.values())))

    def _set_link(self, state: LinkState) -> None:
        before, self.link = self.link, state
        if before is not state:
            self.tell(states.LinkChanged(before))

    async def _find_place(self) -> None:
        """For somebody with no seat: the table that they were watching, or else the lobby."""
        if (before := self.table) is not None and before.view.you is None:
            with suppress(RequestRefusedError):
                await self.ask(requests.Watch(before.view.table))
                return
        try:
            page = await self.ask(requests.ListTables(follow=True, crowd=True))
        except RequestRefusedError as error:
            raise ClientError(f"The lobby cannot be shown. {error}") from error
        if self.table not in (None, before):
            return
        self.listings.clear()
        more = self.listings.take_page(page)
        if self.place is not self.listings:
            self.place = self.listings
            self.chat.clear()
            self.tell(states.Arrived(self.listings))
        self._set_link(LinkState.ONLINE)
        while more:
            more = self.listings.take_page(page := await self.ask(requests.ListTables(page.next)))
        await self._recall_chat()

    def _take_view(self, view: events.View) -> None:
        table, returned = self.table, self.dropped
        before = table.view if table is not None and table.view.game == view.game else None
        if table is None or before is None:
            table = self.place = Table(view, ShuffleCheck(view, self.name, self.profile))
            self.chat.clear()
        news = table.take(before, view, returned=returned)
        # After a reconnection these go again, in case they were lost.
        if before is None or returned:
            self.start(self._recall_chat())
            self.start(self._fill_log(table))
            if view.phase == "waiting" and self.login.mode == "server":
                self.start(self._learn_invitation())
        if before is None or returned or (before.phase, before.you) != (view.phase, view.you):
            if (
                view.phase == "waiting"
                and view.you is not None
                and (mine := table.shuffle.contribution())
            ):
                self.send(mine)
            if view.phase == "over" and view.game is not None and view.commitment is not None:
                self.start(self._check_shuffle(table, view.game))
        self.link = LinkState.ONLINE
        self.tell(states.TableUpdated(table, before, news, returned))

    async def _follow_again(self, code: str) -> None:
        try:
            await self.ask(requests.FollowTournament(code))
        except RequestRefusedError:
            self.tell(states.TournamentChanged(self.party.take(None)))

    async def _learn_invitation(self) -> None:
        # An older server does not know the question.
        with suppress(RequestRefusedError):
            self.party.invitation = await self.ask(requests.AskForInvitation())
            self.tell(self.party.invitation)

    async def _recall_chat(self) -> None:
        recent = await self.ask(requests.Recall())
        here = recent.lobby == (self.table is None)
        self.tell(states.Recalled(self.chat.catch_up(recent.lines, self.name) if here else []))

    async def _fill_log(self, table: Table) -> None:
        moves: list[Move] = []
        # An older server does not know the question.
        with suppress(RequestRefusedError):
            while table.has_gaps and len(moves) < table.view.turn and table is self.table:
                if not (page := await self.ask(requests.AskForMoves(len(moves)))).moves:
                    break
                moves += starmap(Move, page.moves)
        if moves and table is self.table:
            table.fill_in(moves)
            self.tell(states.LogFilled())

    async def _check_shuffle(self, table: Table, game: int) -> None:
        if table.record is None and table.has_record:
            table.record = (await self.ask(requests.AskForRecord(game))).record
            table.fill_in(starmap(Move, table.record.moves if table.has_gaps else ()))
            self.tell(table.shuffle.judge(table.record))
            if not self.guest:
                await keep_result(table, self.profile, self.ask)
