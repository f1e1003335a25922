"""Turns a typed line into things to say and requests to send."""

from collections.abc import Awaitable, Callable
from typing import Literal, NamedTuple, get_args

from nox_client.keyboard_layouts import as_american
from nox_client.plain import confirmation
from nox_client.plain.console import Console
from nox_client.replay.replay import Replay
from nox_client.session.client import Client
from nox_client.session.puzzles import is_answered
from nox_client.session.table import Table
from nox_protocol.wire.events import View

Place = Literal["lobby", "waiting", "playing", "over", "replay"]
AT_TABLE: tuple[Place, ...] = ("waiting", "playing", "over")


class Context:
    """What the commands work on."""

    def __init__(self, client: Client, console: Console) -> None:
        self.client, self.console = client, console
        self.say, self.ask = console.say, client.ask
        self.replay: Replay | None = None
        self.older_games: int | None = None
        self.unconfirmed: Callable[[], Awaitable[object]] | None = None
        """What is done if the next line says yes."""

    async def confirm(
        self, warning: str, action: Callable[[], Awaitable[object]], *, unless: bool = False
    ) -> None:
        """Ask before `action`, unless nothing is at stake or the person has already agreed."""
        if unless:
            await action()
        else:
            self.unconfirmed = action
            self.say(confirmation.question(warning))

    @property
    def place(self) -> Place:
        return self.place_behind if self.replay is None else "replay"

    @property
    def place_behind(self) -> Place:
        """Where the person is with no replay open. A file has nothing behind it."""
        if self.replay is not None and self.replay is self.client.place:
            return "replay"
        return "lobby" if self.client.table is None else self.table.view.phase

    @property
    def table(self) -> Table:
        assert self.client.table is not None
        return self.client.table

    def finished_game(self) -> Replay:
        """The replay that is open, or else that of the table's game."""
        return self.replay or self.table.replay(self.client.name)

    @property
    def view(self) -> View:
        return self.replay.view if self.replay else self.table.view


Run = Callable[[Context, str], Awaitable[None]]
"""It raises ValueError or ClientError to say what was wrong. Its docstring is its help."""


class Command(NamedTuple):
    run: Run
    usage: str
    places: tuple[Place, ...]

    @property
    def help(self) -> str:
        return f"{self.usage}: {self.run.__doc__}."


COMMANDS: dict[str, Command] = {}
_OTHER_WORDS = {"?": "help", "list": "tables", "score": "scores", "create": "open"}
# As the full screen's key bar calls them.
_OTHER_WORDS |= {"chat": "say", "unseen": "stacks"}
_ON_ENTER = {"lobby": "join", "replay": "next"}
_TAKE_A_SEAT = ("join", "open", "take", "tournament", "enter")
_WHEN = {
    "lobby": "in the lobby",
    "waiting": "before the game",
    "playing": "during a game",
    "over": "after a game",
    "replay": "in a replay",
}


def command(usage: str, *places: Place) -> Callable[[Run], Run]:
    def register(run: Run) -> Run:
        COMMANDS[usage.split()[0]] = Command(run, usage, places or get_args(Place))
        return run

    return register


async def obey(context: Context, line: str) -> None:
    action, context.unconfirmed = context.unconfirmed, None
    answer = confirmation.answer_in(line)
    if action is not None and answer:
        await action()
    elif action is not None and (answer is False or not line):
        context.say(confirmation.NOT_DONE)
    elif answer is not None:
        context.say(confirmation.NOT_ASKED)
    else:
        await _run_command(context, line)


async def _run_command(context: Context, line: str) -> None:
    taught = context.client.lesson is not None and context.place == "over"
    alone = context.client.login.mode == "solo" and context.place == "lobby"
    on_enter = "new" if taught or alone else _ON_ENTER.get(context.place, "")
    on_enter = "puzzles" if is_answered(context.client) else on_enter
    word, _, rest = (line or on_enter).partition(" ")
    word = as_american(typed := word).lower()
    found = COMMANDS.get(word := _OTHER_WORDS.get(word, word))
    # A command for the place behind a replay closes it. One that would be refused does not.
    if found and "replay" not in found.places and context.place_behind in found.places:
        context.replay = None
    if word in _TAKE_A_SEAT and context.client.login.watch:
        context.say("This client only watches. To play, start one without --watch.")
    elif found is not None and context.place in found.places:
        is_text = any(part in found.usage for part in ("TEXT", "NAME", "MOVE"))
        await found.run(context, rest.strip() if is_text else as_american(rest.strip()))
    elif found is not None:
        context.say(f"{word.capitalize()} works {' or '.join(_WHEN[at] for at in found.places)}.")
    elif context.place == "playing" and any(character.isdigit() for character in line):
        await COMMANDS["play"].run(context, line)
    elif word:
        context.say(f"There is no command {typed[:30]!r}. Type help for a list, or say to chat.")
