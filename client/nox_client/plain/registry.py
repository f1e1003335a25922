"""Turns a typed line into things to say and requests to send."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple, get_args

from nox_client.replay.replay import Replay
from nox_client.session.client import Model
from nox_client.wording.narration import Phrase
from nox_protocol.wire.events import View
from nox_protocol.wire.message import Message

Place = Literal["lobby", "waiting", "playing", "over", "replay"]
AT_TABLE: tuple[Place, ...] = ("waiting", "playing", "over")


class Context:
    """What the commands work on."""

    def __init__(self, model: Model, *, guest: bool) -> None:
        self.model = model
        self.guest = guest
        self.replay: Replay | None = None

    @property
    def place(self) -> Place:
        if self.replay is not None:
            return "replay"
        return "lobby" if self.model.view is None else self.model.view.phase

    @property
    def view(self) -> View:
        view = self.replay.view if self.replay else self.model.view
        assert view is not None
        return view


Reply = Iterator[str | Phrase | Message]
"""Text is said. A message is sent, and the command goes on once it has been answered."""
Run = Callable[[Context, str], Reply]
"""It raises ValueError to say what was wrong. Its docstring is its line in the help."""


class Command(NamedTuple):
    run: Run
    usage: str
    places: tuple[Place, ...]


COMMANDS: dict[str, Command] = {}
_OTHER_WORDS = {"?": "help", "chat": "say", "list": "tables", "score": "scores", "create": "open"}
_ON_ENTER = {"lobby": "join", "replay": "next"}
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


def obey(context: Context, line: str) -> Reply:
    word, _, rest = (line or _ON_ENTER.get(context.place, "")).partition(" ")
    word = _OTHER_WORDS.get(word.lower(), word.lower())
    found = COMMANDS.get(word)
    if (
        found is not None
        and context.replay
        and context.model.ready
        and "replay" not in found.places
    ):
        context.replay = None
    if found is not None and context.place in found.places:
        yield from found.run(context, rest.strip())
    elif found is not None:
        yield f"{word.capitalize()} works {' or '.join(_WHEN[each] for each in found.places)}."
    elif context.place == "playing" and any(character.isdigit() for character in line):
        yield from COMMANDS["play"].run(context, line)
    elif word:
        yield f"There is no command {word[:30]!r}. Type help for a list, or say to chat."
