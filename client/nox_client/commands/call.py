"""Running a command, and what it can ask of the face."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence

from nox_client.backends.backend import Notice
from nox_client.commands.command import COMMANDS
from nox_client.commands.conditions import NOT_AT_A_TABLE
from nox_client.errors import ClientError, text_of
from nox_client.keyboard_layouts import as_american
from nox_client.language import Words, _
from nox_client.replay.replay import Replay
from nox_client.session.client import Client, Face
from nox_client.session.questions import Question, Value
from nox_client.session.table import Table
from nox_client.sheets.board import Board, board_of
from nox_client.sheets.sheet import Action, Form, LiveSheet, Row, Sheet
from nox_client.wording.vocabulary import vocabulary
from nox_protocol.game.move import IllegalMoveError
from nox_protocol.wire import requests
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.events import View
from nox_protocol.wire.limits import CONNECTIONS
from nox_protocol.wire.people import Person
from nox_protocol.wire.text import name_key
from nox_protocol.wire.tournaments import Tournament

LONGEST_NAME = 64


class Asker(Face):
    """A face with a person at it."""

    @abstractmethod
    def present(self, make: LiveSheet) -> None:
        """Show a sheet over what is there."""

    @abstractmethod
    def confirm(self, warning: Words, yes: Row, instead: Sequence[Row]) -> None:
        """Perform the action of `yes` if the person agrees."""

    @abstractmethod
    async def ask(self, question: Question[Value]) -> Value | None:
        """None if the person gives up."""

    async def fill(self, title: Words, form: Form, button: Words) -> bool:
        """Let the person change a form. False if they give up."""
        return True

    @abstractmethod
    def chat(self) -> None:
        """Take a line for the chat."""

    @abstractmethod
    def help(self) -> None:
        """Show what can be done here."""


class _AwaitsAgreementError(Exception):
    pass


class Call:
    """One use of a command."""

    def __init__(self, client: Client, asker: Asker, action: Action) -> None:
        self.client, self.asker, self.ask, self._action = client, asker, client.ask, action
        self.typed = action.argument.strip()
        self.name = self.typed[:LONGEST_NAME]
        """What was typed, cut to what a request takes as somebody's name."""
        self.words = as_american(vocabulary(client.language, "option").line(self.typed)).lower()
        """What was typed, for reading keywords: in English and lower case, on any keyboard."""

    @property
    def table(self) -> Table:
        if self.client.table is None:
            raise ClientError(NOT_AT_A_TABLE)
        return self.client.table

    @property
    def view(self) -> View:
        return self.table.view

    @property
    def tournament(self) -> Tournament:
        """For a command whose conditions have made sure of one."""
        assert self.client.room.tournament is not None
        return self.client.room.tournament

    @property
    def board(self) -> Board:
        """The position in front of the person, be it a game's, a replay's or an exercise's."""
        if (board := board_of(self.client.here)) is None:
            raise ClientError(NOT_AT_A_TABLE)
        return board

    @property
    def replay(self) -> Replay:
        if (replay := self.client.replay) is None:
            raise ClientError(_("The server has not sent the record of this game yet."))
        return replay

    def name_among(self, known: Iterable[str]) -> str:
        """The typed name as its owner spells it, or else as it is."""
        return next((each for each in known if name_key(each) == name_key(self.name)), self.name)

    def words_until(self, keyword: str) -> str:
        """What was typed, with keywords in English as far as this one. The rest is free text."""
        return vocabulary(self.client.language, "option").line(self.typed, keyword)

    async def everybody(self, *, watchers: bool | None = None) -> list[Person]:
        page = await self.ask(requests.AskWho(None, watchers))
        people = list(page.people)
        while page.next is not None and page.people and len(people) < CONNECTIONS:
            page = await self.ask(requests.AskWho(page.next, watchers))
            people += page.people
        return people

    def say(self, text: Words) -> None:
        self.client.tell(Notice(text, good=True))

    def confirm(self, warning: Words, yes: Words, *instead: Row) -> None:
        """Returns only if the person has agreed. If not they are asked, and a yes starts over."""
        if not (self._action.agreed or self.words in ("now", "anyway")):
            self.asker.confirm(warning, Row((yes,), self._action._replace(agreed=True)), instead)
            raise _AwaitsAgreementError

    def show(self, make: LiveSheet) -> None:
        if (page := make().page) and not self.asker.prints:
            self.client.open(page, make)
        else:
            self.asker.present(make)

    def choose(self, title: Words, rows: Iterable[Row], *notes: Words) -> None:
        sheet = Sheet(title, tuple(rows), notes=notes)
        self.show(lambda: sheet)


async def perform(client: Client, asker: Asker, action: Action) -> None:
    """Run a command wherever the person is. What goes wrong is told as a notice."""
    found = COMMANDS[action.command]
    try:
        if refusal := found.refusal(client):
            raise ClientError(refusal)
        await found.run(Call(client, asker, action))
    except _AwaitsAgreementError:
        pass
    except (ClientError, IllegalMoveError, RefusedError) as error:
        client.tell(Notice(text_of(error)))
