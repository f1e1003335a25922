"""Finished games and the ladder."""

from collections.abc import Iterator
from pathlib import Path

from nox_client import browser
from nox_client.plain import reports
from nox_client.plain.registry import Context, command
from nox_client.replay import exporting, second_try
from nox_client.replay.replay import Replay
from nox_client.session.shuffle_check import check_record
from nox_client.wording import labels, narration, party
from nox_protocol.wire import requests

_GAMES_TOLD = 10


def introduce(replay: Replay) -> Iterator[str]:
    yield f"A replay of {', '.join(player.name for player in replay.record.players)}."
    yield check_record(replay.record).text
    yield "Press Enter for each move. Type table for every hand, close to stop, or help for more."


@command("games [older]", "lobby")
async def games(context: Context, typed: str) -> None:
    """list finished games"""
    history = await context.ask(requests.AskForHistory(context.older_games if typed else None))
    context.older_games = history.next
    for each in history.tournaments:
        context.say(f"Type standings {each.tournament} for the {party.of_listing(each)}.")
    for game in history.games:
        context.say(
            f"Game {game.game}, {labels.of_summary(game, zone_known=context.client.zone_known)}."
        )
    context.say("Type replay and a game's number." if history.games else "No games yet.")


@command("replay [NUMBER]", "lobby", "over")
async def replay(context: Context, typed: str) -> None:
    """step through that game, or this one"""
    if typed.isdecimal() and len(typed) < 16:
        answer = await context.ask(requests.AskForRecord(int(typed)))
        context.replay = Replay(answer.record, context.client.name)
    elif context.place == "over":
        context.replay = context.finished_game()
    else:
        raise ValueError("Type replay and a game's number. Type games to hear them.")
    context.say(*introduce(context.replay))


def _step(context: Context, direction: int, typed: str) -> None:
    replay = context.finished_game()
    if typed.lower() == "round":
        replay.step_round(direction)
    else:
        replay.step(direction)
    context.say((f"{replay.whereabouts}. ", *(replay.moves_so_far() or [("A new deal",)])[-1]))
    if replay.round_ended:
        context.say(narration.tell_round_end(replay.view), *reports.round_summary(replay.view))


@command("next [round]", "replay")
async def step_on(context: Context, typed: str) -> None:
    """one move or one round on"""
    _step(context, 1, typed)


@command("back [round]", "replay")
async def step_back(context: Context, typed: str) -> None:
    """one move or one round back"""
    _step(context, -1, typed)


@command("review", "over", "replay")
async def review(context: Context, _: str) -> None:
    """how the chances went, and your costliest moves"""
    replay, say = context.finished_game(), context.say
    replay.accept(answer := await context.ask(requests.AskForReview(replay.record, replay.seat)))
    players = replay.record.players
    for number, turn in enumerate(replay.round_ends[:-1], start=1):
        chances = zip(players, replay.reviews[answer.seat].chances[turn - 1], strict=True)
        told = ", ".join(f"{player.name} {chance / 10:.0f}%" for player, chance in chances)
        say(f"Chance of winning after round {number}: {told}.")
    say(f"Costliest moves of {players[replay.seat].name}:{'' if answer.mistakes else ' none.'}")
    for number, mistake in enumerate(answer.mistakes, start=1):
        say(f"{number}. {replay.title_of(mistake)}.", *replay.compare(mistake))
        say(second_try.reason(replay, mistake))
    if answer.mistakes:
        say("Type mistake and its number to hear the table, try again or play on from there.")


@command("export", "over", "replay")
async def export(context: Context, _: str) -> None:
    """save the game as a file"""
    record = context.finished_game().record
    if browser.is_there():
        context.say(exporting.download(record))
    elif context.client.guest:
        context.say("Copy these lines into a file:", *exporting.as_text(record).splitlines())
    else:
        context.say(f"Saved as {exporting.export(record, Path()).resolve()}")


@command("close", "replay")
async def close(context: Context, _: str) -> None:
    """end the replay"""
    if context.replay is context.client.place:
        context.client.switch(None)
    context.replay = None
    context.say("The replay is closed.")


@command("ladder [NAME]", "lobby", "over")
async def ladder(context: Context, name: str) -> None:
    """everyone's rating, or one player's page"""
    if not name:
        for place, each in labels.people_first(await context.ask(requests.AskForLadder())):
            context.say(
                f"{f'{place}.' if place else 'Yardstick:'} {each.name}, {labels.of_rating(each)}."
            )
        return
    page = await context.ask(requests.AskForPlayer(name[:64]))
    context.say(f"{labels.of_player(page)}.")
    if page.ratings:
        context.say(f"Latest ratings: {', '.join(map(str, page.ratings[-_GAMES_TOLD:]))}.")
