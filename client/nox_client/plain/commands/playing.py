"""Making moves, and asking about the game."""

from nox_client.plain import reports
from nox_client.plain.moves import read_move, spell
from nox_client.plain.registry import AT_TABLE, Context, command
from nox_client.wording import narration
from nox_client.wording.coach import explain_hint
from nox_protocol.game.move import Move
from nox_protocol.wire import requests
from nox_protocol.wire.events import View


def _legal_move(view: View, typed: str) -> Move:
    if view.you is None:
        raise ValueError("You are watching, so you have no cards.")
    move = read_move(typed, view)
    view.position().outcome(move)
    return move


@command("play MOVE", "playing")
async def play(context: Context, typed: str) -> None:
    """make a move; the word play may be left out"""
    view = context.view
    if view.you not in (None, view.active):
        raise ValueError(f"It is {view.seats[view.active or 0].name}'s turn.")
    move, lesson = _legal_move(view, typed), context.client.lesson
    # The tutor's own refusal speaks of the full screen's keys.
    if lesson is not None and lesson.move and move != read_move(lesson.move, view):
        raise ValueError(f"That is not this lesson's move. Type {lesson.move}")
    await context.ask(requests.Play(view.turn, move.card, move.seat, move.onto))


@command("try MOVE", "playing")
async def try_move(context: Context, typed: str) -> None:
    """hear what a move would do"""
    view = context.view
    move = _legal_move(view, typed)
    context.say(*filter(None, narration.foretell_move(view, move, view.position().outcome(move))))


@command("moves", "playing")
async def moves(context: Context, _: str) -> None:
    """list your legal moves"""
    view, position = context.view, context.view.position()
    for move in position.legal_moves():
        effect, more = narration.foretell_move(view, move, position.outcome(move))
        context.say((f"{spell(move, view)}: ", *effect, *((". ", *more) if more else ())))


@command("hint", "playing")
async def hint(context: Context, _: str) -> None:
    """the expert bot's move, and why"""
    answer = await context.ask(requests.AskForHint(context.view.turn))
    view, move = context.view, context.table.hinted_move(answer)
    context.say(explain_hint(view, answer))
    context.say(f"To play it, type {spell(move, view)}")


@command("hand", "playing")
async def hand(context: Context, _: str) -> None:
    """your cards"""
    context.say(reports.hand(context.view))


@command("table", *AT_TABLE, "replay")
async def table(context: Context, _: str) -> None:
    """who is here, and every kitty"""
    hands = context.replay.game.round.hands if context.replay else None
    context.say(*reports.table(context.view, hands))


@command("stacks", "playing", "over", "replay")
async def stacks(context: Context, _: str) -> None:
    """the covered cards too, and how many of each number are unseen"""
    context.say(*reports.stacks(context.view), *reports.unseen(context.view))


@command("log [NUMBER]", "playing", "over")
async def log(context: Context, typed: str) -> None:
    """the latest lap of moves, or that many lines"""
    lines = int(typed[:6]) if typed.isdecimal() else len(context.view.seats) + 1
    context.say(*(context.table.log[-max(lines, 1) :] or ["No moves yet."]))


@command("scores", "playing", "over", "replay")
async def scores(context: Context, _: str) -> None:
    """each round's points, and the totals"""
    context.say(*reports.scores(context.view))


@command("clock", "waiting", "playing")
async def clock(context: Context, _: str) -> None:
    """call the clock on whoever keeps the table waiting"""
    await context.ask(requests.CallClock())


@command("resume", "playing")
async def resume(context: Context, _: str) -> None:
    """let a paused or adjourned game go on"""
    if not context.view.paused:
        raise ValueError("The game is not paused.")
    await context.ask(requests.Pause(False))


@command("pause", "playing")
async def pause(context: Context, _: str) -> None:
    """as host, pause the game or let it go on"""
    await context.ask(requests.Pause(not context.view.paused))
