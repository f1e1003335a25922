"""The table of commands: each one's name, keys, places and conditions."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple, get_args

from nox_client.errors import text_of
from nox_client.language import Words
from nox_client.session.client import Client, Where
from nox_client.sheets.sheet import Action
from nox_protocol.wire.errors import RefusedError

if TYPE_CHECKING:
    from nox_client.commands.call import Call

NO_TABLE: tuple[Where, ...] = ("lobby", "alone", "tournament", "screen")
AT_TABLE: tuple[Where, ...] = ("waiting", "playing", "over")
OFF_TABLE: tuple[Where, ...] = ("home", *NO_TABLE)
ON_SERVER = (*NO_TABLE, *AT_TABLE)
EXERCISES: tuple[Where, ...] = ("lesson", "puzzle", "second_try", "threat")
ANYWHERE: tuple[Where, ...] = get_args(Where)

Condition = Callable[[Client], RefusedError | Words | None]
"""Returns why a command cannot be used now, or None if it can."""
Run = Callable[["Call"], Awaitable[None]]
"""Raises ClientError or RefusedError to say what was wrong."""


class Key:
    """Puts a command on a key, and so in the key bar, the palette and the help."""

    def __init__(
        self,
        names: str,
        label: Words | Callable[[Client], Words],
        *places: Where,
        argument: str = "",
        minor: bool = False,
        rank: int = 0,
    ) -> None:
        self.names = names.split(",")
        """As Textual calls them. The first is the one that is shown."""
        self.label = label
        """A function can leave the key out, by returning no label."""
        self.places, self.argument = places, argument
        self.minor = minor
        """Left out of the key bar."""
        self.rank = rank
        """A higher one comes later."""


class Command(NamedTuple):
    name: str
    help: Words
    takes: Words
    places: frozenset[Where]
    keys: tuple[Key, ...]
    unless: Sequence[Condition]
    steady: Condition | None
    run: Run

    def refusal(self, client: Client) -> Words | None:
        for condition in self.unless:
            if why := condition(client):
                return text_of(why) if isinstance(why, RefusedError) else why
        return None

    def is_listed(self, client: Client) -> bool:
        """Whether it can be used here, or is refused only for the moment."""
        if client.where not in self.places:
            return False
        return not self.refusal(client) or (self.steady is not None and not self.steady(client))


COMMANDS: dict[str, Command] = {}


def command(
    name: str,
    help: Words,
    *at: Where | Key,
    takes: Words = "",
    unless: Sequence[Condition] = (),
    steady: Condition | None = None,
) -> Callable[[Run], Run]:
    """Add a command. It works in the places that `at` and its keys name.

    `takes` shows what may be typed after its name. It is refused, and hidden, while a condition
    in `unless` gives a reason. With `steady` it is only dimmed, until that gives a reason too.
    """

    def add(run: Run) -> Run:
        if name in COMMANDS:
            raise ValueError(f"Two commands are called {name}.")
        keys = tuple(each for each in at if isinstance(each, Key))
        places = frozenset(
            p for each in at for p in (each.places if isinstance(each, Key) else [each])
        )
        COMMANDS[name] = Command(name, help, takes, places, keys, unless, steady, run)
        return run

    return add


class Offer(NamedTuple):
    """A key as it stands now."""

    key: Key
    label: Words
    action: Action
    refusal: Words | None
    listed: bool


def offers(client: Client) -> list[Offer]:
    """The keys of the present place. Of two that share a name, one that works comes first."""
    found, where = [], client.where
    for each in COMMANDS.values():
        for key in each.keys:
            if where in key.places and (
                label := key.label(client) if callable(key.label) else key.label
            ):
                action, refusal = Action(each.name, key.argument), each.refusal(client)
                listed = not refusal or each.is_listed(client)
                found.append(Offer(key, label, action, refusal, listed))
    return sorted(found, key=lambda offer: (not offer.listed, offer.key.rank))
