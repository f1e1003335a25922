"""Finished games and the ladder."""

from collections.abc import Iterator
from pathlib import Path

from nox_client.plain import reports
from nox_client.plain.registry import Context, Reply, command
from nox_client.replay import exporting
from nox_client.replay.replay import Replay
from nox_client.session.shuffle_check import check_record
from nox_client.wording import labels, narration
from nox_protocol.wire import archive, requests

_GAMES_TOLD = 10


def introduce(replay: Replay) -> Iterator[str]:
    yield f"A replay of {', '.join(player.name for player in replay.record.players)}."
    yield check_record(replay.record).text
    yield "Press Enter for each move. Type table for every hand, close to stop, or help for more."


def _finished_game(context: Context) -> Replay:
    answer = context.model.latest(archive.GameRecord)
    if context.replay is not None:
        return context.replay
    if answer is None or answer.game != context.view.game:
        raise ValueError("There is no record of this game.")
    return Replay(answer.record, context.model.name)


@command("games [older]", "lobby")
def games(context: Context, typed: str) -> Reply:
    """list finished games"""
    before = context.model.latest(archive.History)
    yield requests.AskForHistory(before.next if before and typed else None)
    history = context.model.latest(archive.History)
    for game in history.games if history else ():
        yield f"Game {game.game}, {labels.of_summary(game)}."
    yield "Type replay and a game's number." if history and history.games else "No games yet."


@command("replay [NUMBER]", "lobby", "over")
def replay(context: Context, typed: str) -> Reply:
    """step through that game, or this one"""
    if typed.isdecimal() and len(typed) < 16:
        yield requests.AskForRecord(int(typed))
        answer = context.model.latest(archive.GameRecord)
        if answer is None or answer.game != int(typed):
            return
        context.replay = Replay(answer.record, context.model.name)
    elif context.place == "over":
        context.replay = _finished_game(context)
    else:
        raise ValueError("Type replay and a game's number. Type games to hear them.")
    yield from introduce(context.replay)


def _step(context: Context, direction: int, typed: str) -> Reply:
    replay = _finished_game(context)
    if typed.lower() == "round":
        replay.step_round(direction)
    else:
        replay.step(direction)
    yield (f"{replay.whereabouts}. ", *(replay.moves_so_far() or [("A new deal",)])[-1])
    if replay.round_ended:
        yield from (narration.tell_round_end(replay.view), *reports.round_summary(replay.view))


@command("next [round]", "replay")
def step_on(context: Context, typed: str) -> Reply:
    """one move or one round on"""
    return _step(context, 1, typed)


@command("back [round]", "replay")
def step_back(context: Context, typed: str) -> Reply:
    """one move or one round back"""
    return _step(context, -1, typed)


@command("review", "over", "replay")
def review(context: Context, _: str) -> Reply:
    """how the chances went, and your costliest moves"""
    replay = _finished_game(context)
    yield requests.AskForReview(replay.record, replay.seat)
    answer = context.model.latest(archive.Review)
    if answer is None or not replay.accepts(answer):
        return
    players = replay.record.players
    for game in replay.states[1:-1]:
        if game.turn == game.ending_turn:
            chances = zip(players, answer.chances[game.turn - 1], strict=True)
            told = ", ".join(f"{player.name} {chance / 10:.0f}%" for player, chance in chances)
            yield f"Chance of winning after round {len(game.rounds)}: {told}."
    yield f"Costliest moves of {players[replay.seat].name}:{'' if answer.mistakes else ' none.'}"
    for mistake in answer.mistakes:
        yield from (f"{replay.title_of(mistake)}.", *replay.compare(mistake))


@command("export", "over", "replay")
def export(context: Context, _: str) -> Reply:
    """save the game as a file"""
    record = _finished_game(context).record
    if context.guest:
        yield from ("Copy these lines into a file:", *exporting.as_text(record).splitlines())
    else:
        yield f"Saved as {exporting.export(record, Path()).resolve()}"


@command("close", "replay")
def close(context: Context, _: str) -> Reply:
    """end the replay"""
    context.replay = None
    yield "The replay is closed."


@command("ladder [NAME]", "lobby", "over")
def ladder(context: Context, name: str) -> Reply:
    """everyone's rating, or one player's page"""
    before = context.model.latest(archive.PlayerPage)
    yield requests.AskForPlayer(name[:64]) if name else requests.AskForLadder()
    page, ranking = context.model.latest(archive.PlayerPage), context.model.latest(archive.Ladder)
    if page is not None and page is not before:
        yield f"{labels.of_player(page)}."
        if page.ratings:
            yield f"Latest ratings: {', '.join(map(str, page.ratings[-_GAMES_TOLD:]))}."
    for place, each in enumerate(ranking.standings if ranking and not name else (), start=1):
        yield f"{place}. {each.name}, {labels.of_rating(each)}."
