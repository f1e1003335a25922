"""Making moves, and asking about the game."""

from nox_client.plain import reports
from nox_client.plain.moves import read_move, spell
from nox_client.plain.registry import AT_TABLE, Context, Reply, command
from nox_client.wording import narration
from nox_client.wording.hints import reason_for
from nox_protocol.game.move import Move
from nox_protocol.wire import requests
from nox_protocol.wire.events import Hint, View


def _legal_move(view: View, typed: str) -> Move:
    if view.you is None:
        raise ValueError("You are watching, so you have no cards.")
    move = read_move(typed, view)
    view.position().outcome(move)
    return move


@command("play MOVE", "playing")
def play(context: Context, typed: str) -> Reply:
    """make a move; the word play may be left out"""
    view = context.view
    if view.you not in (None, view.active):
        raise ValueError(f"It is {view.seats[view.active or 0].name}'s turn.")
    move = _legal_move(view, typed)
    yield requests.Play(view.turn, move.card, move.seat, move.onto)


@command("try MOVE", "playing")
def try_move(context: Context, typed: str) -> Reply:
    """hear what a move would do"""
    view = context.view
    move = _legal_move(view, typed)
    yield from filter(None, narration.foretell_move(view, move, view.position().outcome(move)))


@command("moves", "playing")
def moves(context: Context, _: str) -> Reply:
    """list your legal moves"""
    view, position = context.view, context.view.position()
    for move in position.legal_moves():
        effect, more = narration.foretell_move(view, move, position.outcome(move))
        yield (f"{spell(move, view)}: ", *effect, *((". ", *more) if more else ()))


@command("hint", "playing")
def hint(context: Context, _: str) -> Reply:
    """the expert bot's move, and why"""
    view = context.view
    yield requests.AskForHint(view.turn)
    answer = context.model.latest(Hint)
    if answer is not None and answer.turn == view.turn:
        yield (
            "Hint: ",
            *narration.name_move(view, answer.move),
            ", because ",
            *reason_for(view, answer.move),
        )
        yield f"To play it, type {spell(answer.move, view)}"


@command("hand", "playing")
def hand(context: Context, _: str) -> Reply:
    """your cards"""
    yield reports.hand(context.view)


@command("table", *AT_TABLE, "replay")
def table(context: Context, _: str) -> Reply:
    """who is here, and every kitty"""
    yield from reports.table(
        context.view, context.replay.game.round.hands if context.replay else None
    )


@command("stacks", "playing", "over", "replay")
def stacks(context: Context, _: str) -> Reply:
    """the covered cards too"""
    yield from reports.stacks(context.view)


@command("scores", "playing", "over", "replay")
def scores(context: Context, _: str) -> Reply:
    """each round's points, and the totals"""
    yield from reports.scores(context.view)


@command("pause", "playing")
def pause(context: Context, _: str) -> Reply:
    """as host, pause the game or let it go on"""
    yield requests.Pause(not context.view.paused)
