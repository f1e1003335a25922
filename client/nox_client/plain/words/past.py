"""Finished games and the ladder."""

from collections.abc import Iterator
from pathlib import Path

from nox_client import labels, narration
from nox_client.audit import check_record
from nox_client.past import exporting
from nox_client.past.replay import Replay
from nox_client.plain import reports
from nox_client.plain.commands import Desk, Reply, command
from nox_protocol.wire import archive, requests

_GAMES_TOLD = 10


def introduce(replay: Replay) -> Iterator[str]:
    yield f"A replay of {', '.join(player.name for player in replay.record.players)}."
    yield check_record(replay.record).text
    yield "Press Enter for each move. Type table for every hand, close to stop, or help for more."


def _finished_game(desk: Desk) -> Replay:
    answer = desk.model.latest(archive.GameRecord)
    if desk.replay is not None:
        return desk.replay
    if answer is None or answer.game != desk.view.game:
        raise ValueError("There is no record of this game.")
    return Replay(answer.record, desk.model.name)


@command("games [older]", "lobby")
def games(desk: Desk, typed: str) -> Reply:
    """list finished games"""
    before = desk.model.latest(archive.History)
    yield requests.AskForHistory(before.next if before and typed else None)
    history = desk.model.latest(archive.History)
    for game in history.games if history else ():
        yield f"Game {game.game}, {labels.of_summary(game)}."
    yield "Type replay and a game's number." if history and history.games else "No games yet."


@command("replay [NUMBER]", "lobby", "over")
def replay(desk: Desk, typed: str) -> Reply:
    """step through that game, or this one"""
    if typed.isdecimal() and len(typed) < 16:
        yield requests.AskForRecord(int(typed))
        answer = desk.model.latest(archive.GameRecord)
        if answer is None or answer.game != int(typed):
            return
        desk.replay = Replay(answer.record, desk.model.name)
    elif desk.place == "over":
        desk.replay = _finished_game(desk)
    else:
        raise ValueError("Type replay and a game's number. Type games to hear them.")
    yield from introduce(desk.replay)


def _step(desk: Desk, direction: int, typed: str) -> Reply:
    replay = _finished_game(desk)
    if typed.lower() == "round":
        replay.step_round(direction)
    else:
        replay.step(direction)
    yield (f"{replay.whereabouts}. ", *(replay.moves_so_far() or [("A new deal",)])[-1])
    if replay.round_ended:
        yield from (narration.tell_round_end(replay.view), *reports.round_summary(replay.view))


@command("next [round]", "replay")
def step_on(desk: Desk, typed: str) -> Reply:
    """one move or one round on"""
    return _step(desk, 1, typed)


@command("back [round]", "replay")
def step_back(desk: Desk, typed: str) -> Reply:
    """one move or one round back"""
    return _step(desk, -1, typed)


@command("review", "over", "replay")
def review(desk: Desk, _: str) -> Reply:
    """how the chances went, and your costliest moves"""
    replay = _finished_game(desk)
    yield requests.AskForReview(replay.record, replay.seat)
    answer = desk.model.latest(archive.Review)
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
def export(desk: Desk, _: str) -> Reply:
    """save the game as a file"""
    record = _finished_game(desk).record
    if desk.guest:
        yield from ("Copy these lines into a file:", *exporting.as_text(record).splitlines())
    else:
        yield f"Saved as {exporting.export(record, Path()).resolve()}"


@command("close", "replay")
def close(desk: Desk, _: str) -> Reply:
    """end the replay"""
    desk.replay = None
    yield "The replay is closed."


@command("ladder [NAME]", "lobby", "over")
def ladder(desk: Desk, name: str) -> Reply:
    """everyone's rating, or one player's page"""
    before = desk.model.latest(archive.PlayerPage)
    yield requests.AskForPlayer(name[:64]) if name else requests.AskForLadder()
    page, ranking = desk.model.latest(archive.PlayerPage), desk.model.latest(archive.Ladder)
    if page is not None and page is not before:
        yield f"{labels.of_player(page)}."
        if page.ratings:
            yield f"Latest ratings: {', '.join(map(str, page.ratings[-_GAMES_TOLD:]))}."
    for place, each in enumerate(ranking.standings if ranking and not name else (), start=1):
        yield f"{place}. {each.name}, {labels.of_rating(each)}."
