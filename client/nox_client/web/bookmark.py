"""Where a guest is. Their page keeps it, so that a new client can take them there again."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Annotated

from msgspec import Meta, Struct

from nox_client.commands.command import COMMANDS
from nox_client.errors import RequestRefusedError
from nox_client.exercises.lesson import Lesson
from nox_client.exercises.puzzles import Puzzles
from nox_client.language import Words
from nox_client.replay.replay import Replay
from nox_client.session.client import Client
from nox_client.sheets.sheet import Action
from nox_protocol.wire import requests

_Number = Annotated[int, Meta(ge=0, lt=2**53)]
_Code = Annotated[str, Meta(pattern=r"\A[A-Z]{0,16}\Z")]
_OF_A_GAME = ("replay", "review", "mistake")
_LISTS = ("games", "past", "ladder", "player", "results")
_DETOURS = (*_OF_A_GAME, *_LISTS, "retry", "tutorial", "puzzles")
_ONLY_SHOW = (*_DETOURS, "rules", "settings", "scores", "stacks", "log", "invite", "say")
MOST_STOPS = 12


class Stop(Struct, frozen=True, omit_defaults=True):
    """A detour or a sheet, as the command that opened it and how far the person has come in it."""

    command: str
    argument: Annotated[str, Meta(max_length=64)] = ""
    step: _Number = 0
    seat: _Number = 0


class Bookmark(Struct, frozen=True, omit_defaults=True):
    stops: Annotated[tuple[Stop, ...], Meta(max_length=MOST_STOPS)] = ()
    watched: _Code = ""
    tournament: _Code = ""
    game: _Number | None = None
    turn: _Number = 0
    read: bool = False
    """The end of the latest round is no longer shown."""


def bookmark_of(client: Client, opened: list[tuple[Action, object]]) -> Bookmark:
    """`opened` has each detour and sheet, with the action that led to it."""
    stops = []
    for action, place in opened:
        if action.command == "review" and (replay := client.replay):
            stops.append(Stop("review", seat=replay.seat))
        elif isinstance(place, Replay):
            stops.append(Stop(action.command, action.argument, place.frame, place.seat))
        elif isinstance(place, Puzzles):
            stops.append(Stop("puzzles", place.theme or ""))
        # A search would ask its question again, before there is a page to show it on.
        elif action.command in _ONLY_SHOW and action != Action("player"):
            step = place.done if isinstance(place, Lesson) else 0
            stops.append(Stop(action.command, action.argument, step))
    table, tournament = client.table, client.room.tournament
    return Bookmark(
        tuple(stops[:MOST_STOPS]),
        table.view.table if table and table.view.you is None else "",
        tournament.tournament if tournament else "",
        table.view.game if table else None,
        table.view.turn if table else 0,
        table is not None and table.log.summary is None,
    )


async def go_back_to(
    mark: Bookmark, client: Client, perform: Callable[[Action], Awaitable[None]]
) -> None:
    with suppress(RequestRefusedError):
        if mark.tournament and client.room.tournament is None:
            await client.ask(requests.FollowTournament(mark.tournament))
    with suppress(RequestRefusedError):
        if mark.watched and client.table is None:
            await client.ask(requests.Watch(mark.watched))
    await client.catch_up()
    table, stops = client.table, list(mark.stops)
    if table and table.view.game == mark.game:
        ending = table.view.ending
        if mark.read and ending and ending.turn <= mark.turn:
            table.log.summary = None
    elif table and table.has_stake:
        # A game has begun without them, and matters more.
        return
    elif stops and stops[0].command in _OF_A_GAME and mark.game is not None:
        # The table at which they were looking back at their game has gone.
        own = stops.pop(0) if stops[0].command == "replay" else Stop("", seat=stops[0].seat)
        stops.insert(0, Stop("replay", str(mark.game), own.step, own.seat))
    for stop in stops:
        if stop.command not in _ONLY_SHOW or (found := COMMANDS[stop.command]).refusal(client):
            break
        # A row of one list leads to another, wherever that could be typed.
        if stop.command not in _DETOURS and not found.is_listed(client):
            break
        before, action = client.here, Action(stop.command, stop.argument * (stop.command != "say"))
        if stop.command == "review":
            _turn_to_seat(client, stop.seat)
        await perform(action)
        if (place := client.here) is not before:
            if isinstance(place, Lesson):
                place.skip(stop.step)
            elif isinstance(place, Replay):
                _turn_to_seat(client, stop.seat)
                place.step(stop.step - place.frame)


def _turn_to_seat(client: Client, seat: int) -> None:
    if replay := client.replay:
        replay.seat = seat % len(replay.record.players)


def missed_since(mark: Bookmark, client: Client) -> list[Words]:
    """The moves that were made at the person's table while their page heard nothing."""
    table = client.table
    if table is None or table.view.game != mark.game:
        return []
    return table.log.told_since(mark.turn)
