"""The one client under every face and `nox_client.bot`. It routes reports to the places."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import aclosing, suppress
from typing import Any, Literal

from msgspec.structs import replace

from nox_client.backends.backend import Backend, Connected, Disconnected, Login, Notice, Report
from nox_client.backends.remote import RemoteServer
from nox_client.backends.solo import Solo
from nox_client.errors import (
    ClientError,
    CodeNeededError,
    NameTakenError,
    Need,
    OfflineError,
    RequestRefusedError,
    text_of,
)
from nox_client.exercises.puzzles import Puzzles
from nox_client.language import Language, Words, _, joined
from nox_client.locales import Reader, load, shown_in
from nox_client.profile.guest import GuestProfile
from nox_client.profile.profile import Preferences, Profile
from nox_client.replay.replay import Replay
from nox_client.session import memory, people
from nox_client.session.changes import (
    Arrived,
    LinkChanged,
    LinkState,
    News,
    Recalled,
    Refreshed,
    TableOpened,
    TableSeen,
    TableUpdated,
)
from nox_client.session.chat import ChatRoom
from nox_client.session.connection import Connection
from nox_client.session.home import Home
from nox_client.session.lobby import Lobby
from nox_client.session.questions import Question, question_for
from nox_client.session.table import Table
from nox_client.session.tournament import TournamentRoom
from nox_client.wording.tournaments import ENDED_MID_GAME, call_to, tell_change
from nox_protocol.wire import events, requests
from nox_protocol.wire.events import Chat, View
from nox_protocol.wire.message import Answer, Request
from nox_protocol.wire.people import Crowd
from nox_protocol.wire.reasons import Reason
from nox_protocol.wire.tournaments import Tournament, TournamentNews

Where = Literal[
    "connecting",
    "home",
    "lobby",
    "alone",
    "tournament",
    "screen",
    "waiting",
    "playing",
    "over",
    "replay",
    "review",
    "list",
    "results",
    "lesson",
    "puzzle",
    "second_try",
    "threat",
]
"""The kinds of place. "alone" is between two solo games, and "screen" is the big screen's."""
Detour = tuple[Where, object]
"""A place that is opened on top of the one on the server, such as a replay or a puzzle."""


class Face:
    """What a client needs of its interface. Unchanged, it shows nothing and asks nobody."""

    prints = False
    """Its lines stay in the terminal, where they can be copied."""
    downloads = False
    """It can hand the person a file."""

    def show(self, news: News) -> None:
        """Called at once, while the client's state is still that of this news."""

    async def log_in(self, need: Need, question: Question[Login]) -> Login | None:
        """Ask for what a login lacks. Returns None if the person gives up."""
        raise need

    async def attend(self) -> None:
        """Runs for the length of each login. The client ends if it returns."""
        await asyncio.Event().wait()


class Client:
    def __init__(self, login: Login, profile: Profile, reader: Reader | None = None) -> None:
        self.profile, self.reader, self.face = profile, reader or Reader(), Face()
        self.guest = isinstance(profile, GuestProfile)
        """The person is not this machine's user, and gets one server's game and nothing else."""
        self._unsure = None if self.guest else people.settle(profile)
        """What to ask before anything of anybody's is shown."""
        self.preferences: Preferences
        """They hold for this run even where they cannot be saved."""
        self.reminder: Words = ""
        """Their seat code, for somebody who has no other way back in."""
        self.name: str
        self.place: Home | Lobby | Table | None
        """None on the way to another."""
        self.detours: list[Detour]
        self._changed = asyncio.Event()
        self._begin(login)

    @property
    def language(self) -> Language:
        return self.reader.language(self.preferences.language)

    @property
    def table(self) -> Table | None:
        return self.place if isinstance(self.place, Table) else None

    @property
    def view(self) -> View | None:
        return self.table.view if self.table else None

    @property
    def replay(self) -> Replay | None:
        """The one that is open, or else that of the table's game if its record has come."""
        opened = [place for _where, place in self.detours if isinstance(place, Replay)]
        if opened:
            return opened[-1]
        return self.table.replay() if self.table else None

    @property
    def here(self) -> object:
        return self.detours[-1][1] if self.detours else self.place

    @property
    def where(self) -> Where:
        return self.detours[-1][0] if self.detours else self.where_behind

    @property
    def where_behind(self) -> Where:
        """Where the person is once every detour is closed."""
        match self.place:
            case None:
                return "connecting"
            case Home():
                return "home"
            case Table(view=View(phase="waiting", tournament=str(code))) if code == self.room.code:
                return "screen" if self.login.watch else "tournament"
            case Table(dismissed=False, log=log, view=view):
                return "playing" if log.summary else view.phase
        if self.login.watch:
            return "screen"
        if self.room.tournament:
            return "tournament"
        return "over" if self.table else "alone" if self.login.mode == "solo" else "lobby"

    @property
    def has_company(self) -> bool:
        """Logged in to a server that other people can come to."""
        return self.login.mode == "server" and bool(self.name)

    @property
    def is_entrant(self) -> bool:
        return self.room.is_in(self.name)

    @property
    def chat_room(self) -> str | None:
        """The tournament whose chat the person is in, if any."""
        return self.view.tournament if self.view else None if self.login.watch else self.room.code

    def open(self, where: Where, place: object) -> None:
        self.detours.append((where, place))
        self.tell(Arrived())

    def close(self, *, all: bool = False) -> None:
        """Go back from a detour. If the client was started for it, go on to what comes after."""
        del self.detours[0 if all else -1 :]
        if self.login.mode == "none" and not self.detours:
            self.switch(self.login.afterwards)
        self.tell(Refreshed())

    def switch(self, login: Login | None) -> None:
        """End this login and go on with another, or with none."""
        self.server.end(login)

    def prefer(self, **changes: Any) -> None:
        self.preferences = replace(self.preferences, **changes)
        self.profile.prefer(**changes)
        self.tell(Refreshed())

    def speak(self, code: str) -> None:
        self.reader = self.reader._replace(chosen=code)
        self._keep_language()
        self.tell(Refreshed())

    def ask(self, request: Request[Answer]) -> Awaitable[Answer]:
        return self.server.ask(request)

    async def rename(self, name: str) -> None:
        self._take_name((await self.ask(requests.Rename(name))).name)
        self.preferences = replace(self.preferences, name=self.name)
        if self.login.keyless:
            await self.seat_code()

    async def seat_code(self, *, sign_out_others: bool = False) -> str:
        request = requests.SignOutOthers() if sign_out_others else requests.AskForSeatCode()
        code = (await self.ask(request)).code
        if self.login.keyless:
            self.reminder = _(
                "Write down the seat code of {name}: {code}. It is your only way back in.",
                name=self.name,
                code=code,
            )
            self.tell(Refreshed())
        return code

    def take_tournament(self, told: Tournament | TournamentNews | None) -> None:
        before = self.room.tournament
        self.tell(self.room.take(told))
        if self.login.watch:
            return
        now = self.room.tournament
        if not self.face.prints and (change := tell_change(before, now, self.name)):
            self.tell(Notice(change, good=True))
        if self.table and now and now.phase == "over" and not (before and before.phase == "over"):
            # So that nobody who stays at the podium misses the next one.
            self.server.start(self.ask(requests.ListTables(follow=True, crowd=True)))
        if self.chat_room != self.chat.tournament:
            self.chat.move(self.chat_room)
            self.server.start(self._recall_chat())

    def take_seat_back(self) -> None:
        """The person has pressed a key, so the bot that plays for an idle one can stop."""
        if (table := self.table) and table.has_stand_in and not self.server.dropped:
            with suppress(OfflineError):
                self.server.send(requests.Join(table.view.table))

    def tell(self, news: News) -> None:
        self.face.show(news)
        self._changed.set()
        self._changed.clear()

    async def next_change(self) -> None:
        await self._changed.wait()

    async def until(self, holds: Callable[[], object]) -> None:
        while not holds():
            await self.next_change()

    async def catch_up(self) -> bool:
        """Wait for a place to show, and for all that was asked. False if this login is ending."""
        server = self.server
        while (self.here is None or server.tasks) and not server.ended.is_set():
            await (asyncio.wait(server.tasks) if server.tasks else self.next_change())
        return not server.ended.is_set()

    async def run(self, face: Face) -> None:
        """The login loop. Returns when the person gives up or leaves. Raises ClientError."""
        self.face, self.profile.warn = face, self._warn
        started_for: list[Detour] = []
        if self._unsure and not await self._ask_who(self._unsure):
            return
        while True:
            problem: Words = ""
            try:
                login = await self._stay()
            except ClientError as error:
                if isinstance(error, NameTakenError):
                    # They have been signed out, or somebody else is at the keyboard.
                    self.reminder = ""
                if isinstance(error, Need):
                    self.place, self.name, self.detours = None, "", []
                    question = self.question_for(error)
                    login = await face.log_in(error, question)
                    if login is None and isinstance(error, CodeNeededError):
                        login = question.read("")
                elif (login := self.login.afterwards) is None:
                    raise
                else:
                    problem = error.text
            if login is None:
                return
            if self.login.mode == "none":
                started_for = self.detours[:1]
            self._begin(login, problem)
            if login.mode == "none":
                self.detours = started_for
                if problem:
                    self._warn(problem)

    def question_for(self, need: Need) -> Question[Login]:
        return question_for(need, self.login, lambda: self.language, guest=self.guest)

    async def _ask_who(self, need: Need) -> bool:
        answer = await self.face.log_in(need, self.question_for(need))
        if answer is None or answer.name is None:
            return False
        people.choose(self.profile, answer.name, new=True)
        self._unsure, detours = None, self.detours
        self._begin(self.login)
        self.detours = detours
        if isinstance(self.here, Puzzles):
            self.here.set_next()
        return True

    def _begin(self, login: Login, problem: Words = "") -> None:
        if login.name and not (self.guest or login.watch):
            people.choose(self.profile, login.name, new=self._unsure is not None)
        if login.name or login.watch:
            self._unsure = None
        self.preferences = self.profile.preferences()
        self._keep_language()
        backend: Backend | None = None
        self.place = None
        if login.mode == "solo":
            backend = Solo(login, self.profile)
        elif login.mode == "server" and login.address:
            backend = RemoteServer(login, self.profile)
        elif login.mode == "server":
            self.place = Home(self.profile, problem)
        self.login, self.server, self.name = login, Connection(backend, self.tell), ""
        self.detours = []
        self.lobby, self.room, self.chat = Lobby(), TournamentRoom(), ChatRoom(self.profile)

    def _keep_language(self) -> None:
        if (code := self.reader.chosen) in shown_in(self.reader.encoding) and not self._unsure:
            # It also serves whoever comes next and has chosen none.
            usual = load(code, self.reader.usual.touch)
            self.reader = self.reader._replace(usual=usual, chosen=None)
            self.preferences = replace(self.preferences, language=code)
            self.profile.prefer(language=code)

    async def _stay(self) -> Login | None:
        """One login, from connecting to its end. Returns the next."""
        server = self.server
        self.tell(LinkChanged(server.state) if self.here is None else Arrived())
        if server.backend is None:
            self._name_damaged_files()
        work = (server.ended.wait(), self.face.attend(), self._listen(server.backend))
        tasks: list[asyncio.Task[object]] = [asyncio.create_task(each) for each in work]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            next(task for task in tasks if task.done()).result()
            if server.failure is not None:
                raise server.failure
            return server.next_login
        finally:
            # The next login needs this one to have let go of its name and its private server.
            running = {*tasks, *server.tasks}
            for task in running:
                task.cancel()
            await asyncio.wait(running)

    async def _listen(self, backend: Backend | None) -> None:
        if backend is not None:
            async with aclosing(backend.reports()) as reports:
                async for report in reports:
                    self._take(report)
        await self.server.ended.wait()

    def _take(self, report: Report) -> None:
        server = self.server
        match report:
            case Connected():
                self._take_welcome(report)
            case Disconnected():
                server.set_state(LinkState.RETRYING)
            case View(tournament=str(code)) if self.login.watch and code == self.room.code:
                self.room.see(report)
                self.tell(TableSeen(report))
            case View():
                self._take_view(report)
            case events.Left():
                self.place = None
                server.start(self._find_place())
            case events.TableChanged():
                opened = self.lobby.take_change(report)
                self.tell(TableOpened(report.table) if opened else Refreshed())
                if report.readmitted:
                    self.tell(
                        Notice(_("You may come back to table {code}.", code=report.table), True)
                    )
            case Crowd():
                self.lobby.crowd = report
                self.tell(report)
            case Tournament() | TournamentNews():
                if self.lobby.invitation is None:
                    server.start(self.learn_invitation())
                self.take_tournament(report)
            case Chat():
                if self._is_here(report) and self.chat.hear(report):
                    self.tell(report)
            case events.ChatChanged():
                server.start(self._recall_chat())
            case events.Error():
                if report.reason == Reason.REMOVED_BY_ORGANISER.name.lower() and self.room.code:
                    self.lobby.shunned[self.room.code] = True
                    self.take_tournament(None)
                self.tell(Notice(text_of(report)))
            case Notice():
                self.tell(report)
            case _:
                raise TypeError(f"Say here what a {type(report).__name__} changes.")

    def _take_welcome(self, welcome: Connected) -> None:
        server, self.chat.server = self.server, welcome.server
        if isinstance(self.profile, GuestProfile) and not self.login.watch:
            proved = welcome.name if self.login.code else None
            memory.follow(self.profile, server, proved, self._take_preferences)
        self._take_name(welcome.name)
        if self.login.keyless and not self.login.watch:
            server.start(self.seat_code())
        server.set_state(LinkState.CATCHING_UP if server.dropped else LinkState.ONLINE)
        self._name_damaged_files()
        if not welcome.table_follows:
            server.start(self._find_place(welcome.sent_away))
        server.start(self.room.follow_again(server))

    def _take_preferences(self) -> None:
        self.preferences = self.profile.preferences()
        self.chat.read_mutes()
        self.tell(Refreshed())

    def _take_name(self, name: str) -> None:
        self.name, self.login = name, replace(self.login, name=name, code=None)
        if self.table:
            self.table.name = name

    def _take_view(self, view: View) -> None:
        server, table, returned = self.server, self.table, self.server.dropped
        before = table.view if table is not None and table.view.game == view.game else None
        called_away = call_to(view, self.view, busy=bool(self.detours)) if before is None else ""
        if table is None or before is None:
            table = Table(view, self.name, server, self.profile, lambda: self.table is table)
            table.shuffle.resumed = self.place is None
            self.place = table
            self.chat.move(self.chat_room)
        if before is None or (before.phase, view.phase) == ("waiting", "playing"):
            self.detours.clear()
        news = table.take(before, view, returned=returned)
        # After a reconnection these go again, in case they were lost.
        if before is None or returned:
            server.start(self._recall_chat())
            server.start(table.fill_log())
            if view.phase == "waiting" and self.has_company:
                server.start(self.learn_invitation())
        if before is None or returned or (before.phase, before.you) != (view.phase, view.you):
            if view.phase == "waiting":
                table.contribute()
            elif view.phase == "over":
                server.start(table.check_shuffle())
                server.start(table.learn_rating())
                server.start(table.learn_luck())
        server.state = LinkState.ONLINE
        self.tell(TableUpdated(before, news, returned))
        if called_away:
            self.tell(Notice(called_away, good=True))
        elif before and view.tournament_ended and not before.tournament_ended:
            self.tell(Notice(ENDED_MID_GAME, good=True))

    async def _find_place(self, sent_away: Words = "") -> None:
        """For somebody with no seat: the table that they were watching, or else the lobby."""
        lobby, before = self.lobby, self.table
        if before is not None and before.view.you is None:
            with suppress(RequestRefusedError):
                return await self.ask(requests.Watch(before.view.table))
        try:
            page = await self.ask(requests.ListTables(follow=True, crowd=True))
        except RequestRefusedError as error:
            raise ClientError(joined([_("The lobby cannot be shown."), error.text])) from error
        if self.table not in (None, before):
            return None
        lobby.tables.clear()
        lobby.barred.clear()
        more = lobby.take_page(page)
        if self.place is not lobby:
            self.place = lobby
            self.chat.move(self.chat_room)
            self.tell(Refreshed() if self.detours else Arrived())
        self.server.set_state(LinkState.ONLINE)
        if sent_away:
            # Only now, or the lobby would cover it.
            self.tell(Notice(sent_away))
        while more:
            more = lobby.take_page(page := await self.ask(requests.ListTables(page.next)))
        return await self._recall_chat()

    async def learn_invitation(self) -> None:
        if (invitation := await self.ask(requests.AskForInvitation())) != self.lobby.invitation:
            self.lobby.invitation = invitation
            self.tell(invitation)

    async def _recall_chat(self) -> None:
        # A tournament of long ago has none.
        with suppress(RequestRefusedError):
            recent = await self.ask(requests.Recall(None if self.table else self.chat_room))
            here = self._is_here(recent)
            self.tell(Recalled(self.chat.catch_up(recent.lines, self.name) if here else []))

    def _is_here(self, chat: Chat | events.RecentChat) -> bool:
        if chat.tournament is not None:
            return chat.tournament == self.chat_room
        return not chat.lobby if self.table else chat.lobby and self.chat_room is None

    def _warn(self, problem: Words) -> None:
        # After whatever was being saved has been shown, so that it does not cover this.
        asyncio.get_running_loop().call_soon(self.tell, Notice(problem))

    def _name_damaged_files(self) -> None:
        if self.profile.damage and not self.server.dropped:
            self.tell(Notice(joined(self.profile.damage.values())))
