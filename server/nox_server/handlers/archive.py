"""Questions about finished games."""

import sqlite3
from functools import partial

from msgspec.structs import replace

from nox_protocol.game.move import PACKED_BYTES, Move, pack_move, unpack_moves
from nox_protocol.game.record import MOST_MOVES, Moves
from nox_protocol.wire import requests, why_not
from nox_protocol.wire.archive import GameRecord, Luck, PastTournament
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.limits import PRACTICE_MOVES
from nox_protocol.wire.reasons import Reason
from nox_protocol.wire.why_not import require
from nox_server.handlers.caller import Caller, handles
from nox_server.state.player import Player
from nox_server.state.table import TableState
from nox_server.storage import games, ladder, results, tournaments
from nox_server.storage.failures import DamageError
from nox_server.tournaments.director import stored_summary


@handles
def history(caller: Caller, request: requests.AskForHistory) -> None:
    caller.answer_from_archive(partial(results.history, caller.player, request.before))


@handles
def record(caller: Caller, request: requests.AskForRecord) -> None:
    table = caller.lobby.table_of(caller.player)
    if table is not None and (table.state.id, table.state.phase) == (request.game, "over"):
        caller.reply.send(_record_for(caller.player, table.state, table.changed))
        return

    def look_up(database: sqlite3.Connection) -> GameRecord:
        for state, date in games.finished(request.game, database):
            return _record_for(caller.player, state, date)
        if games.is_finished(request.game, database):
            raise DamageError(f"game {request.game} cannot be replayed")
        raise RefusedError(Reason.NO_SUCH_GAME)

    caller.answer_from_archive(look_up)


@handles
def luck(caller: Caller, request: requests.AskForLuck) -> None:
    table = caller.table
    require(why_not.record(table.view_for(caller.player)))
    if len(table.state.moves) > PACKED_BYTES * PRACTICE_MOVES:
        caller.reply.send(Luck(()))
    else:
        caller.services.bots.luck(
            table.state.record(table.changed), caller.reply.later(caller.reply.send)
        )


@handles
def review_moves(caller: Caller, request: requests.ReviewMoves) -> None:
    earlier = _sent_before(caller, request.earlier, request.moves)
    added = b"".join(pack_move(Move(*move)) for move in request.moves)
    caller.session.moves_to_review = earlier + added


@handles
def review(caller: Caller, request: requests.AskForReview) -> None:
    if request.seat >= len(request.record.players):
        raise RefusedError(Reason.SEAT_NOT_IN_RECORD)
    earlier = unpack_moves(_sent_before(caller, request.earlier or 0, request.record.moves))
    moves = (*((move.card, move.seat, move.onto) for move in earlier), *request.record.moves)
    answer = caller.reply.later(caller.reply.send)
    caller.services.bots.review(replace(request.record, moves=moves), request.seat, answer)
    caller.session.moves_to_review = b""


@handles
def standings(caller: Caller, request: requests.AskForLadder) -> None:
    caller.answer_from_archive(partial(ladder.ladder, request))


@handles
def player(caller: Caller, request: requests.AskForPlayer) -> None:
    caller.answer_from_archive(partial(ladder.player_page, caller.player, request))


@handles
def past_tournaments(caller: Caller, request: requests.AskForPastTournaments) -> None:
    caller.answer_from_archive(partial(tournaments.finished, request.before))


@handles
def past_tournament(caller: Caller, request: requests.AskForPastTournament) -> None:
    code = request.tournament.strip().upper()
    caller.answer_from_archive(lambda database: PastTournament(stored_summary(code, database)))


def _record_for(reader: Player, state: TableState, date: float) -> GameRecord:
    if state.header.options.private and not state.header.has_played(reader.id):
        raise RefusedError(Reason.NO_SUCH_GAME)
    record = state.record(date)
    if len(record.moves) > MOST_MOVES:
        raise RefusedError(Reason.NO_RECORD, most=MOST_MOVES)
    return GameRecord(state.id, record)


def _sent_before(caller: Caller, count: int, following: Moves) -> bytes:
    packed = caller.session.moves_to_review if count else b""
    if count != (held := len(packed) // PACKED_BYTES):
        raise RefusedError(Reason.MOVES_MISCOUNTED, held=held, claimed=count)
    if count + len(following) > MOST_MOVES:
        raise RefusedError(Reason.RECORD_TOO_LONG, most=MOST_MOVES)
    return packed
