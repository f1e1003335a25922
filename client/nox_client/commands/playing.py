"""Making moves, and looking at the game."""

from collections.abc import Callable

from nox_client.commands.call import Call
from nox_client.commands.command import EXERCISES, Key, command
from nox_client.commands.conditions import at_table, shows_summary
from nox_client.errors import ClientError
from nox_client.exercises.exercise import Exercise
from nox_client.exercises.lesson import Lesson
from nox_client.language import Words, _
from nox_client.replay.replay import Replay
from nox_client.session.changes import Refreshed, Stepped
from nox_client.session.client import Client, Where
from nox_client.session.shuffle_check import check_record
from nox_client.session.table import Table
from nox_client.sheets import game
from nox_client.sheets.board import Board, board_of
from nox_client.sheets.comparison import comparison_of
from nox_client.sheets.sheet import Sheet
from nox_client.wording import narration
from nox_client.wording.typed_moves import read_move, shortest
from nox_protocol.game.move import Move
from nox_protocol.wire import why_not
from nox_protocol.wire.errors import RefusedError

BOARDS: tuple[Where, ...] = ("playing", *EXERCISES)


def play(client: Client, move: Move) -> None:
    """Make a move at a table or in an exercise. Raises ClientError or RefusedError."""
    place = client.here
    if isinstance(place, Table):
        place.position.outcome(move)
        place.play(move)
    elif isinstance(place, Exercise) and place.takes_move:
        place.play(move)
        client.tell(Stepped())
        if isinstance(place, Lesson) and not place.view.winners:
            client.server.start(_tutor_replies(client, place))


async def _tutor_replies(client: Client, lesson: Lesson) -> None:
    await lesson.reply()
    if client.here is lesson:
        client.tell(Stepped())


def no_cards(client: Client) -> Words | None:
    board = board_of(client.here)
    return (
        _("You are watching, so you have no cards.") if board and board.view.you is None else None
    )


def _cannot_move(client: Client) -> RefusedError | Words | None:
    if isinstance(place := client.here, Exercise):
        return None if place.takes_move else place.why_no_move
    return at_table(why_not.play)(client)


@command(
    "play",
    _("make a move; the word play may be left out"),
    *BOARDS,
    takes=_("MOVE"),
    unless=[no_cards, _cannot_move],
    steady=no_cards,
)
async def play_typed(call: Call) -> None:
    view, place = call.board.view, call.client.here
    move = read_move(call.typed, view, call.client.language)
    if isinstance(place, Lesson) and move != place.task.move:
        raise ClientError(
            _("That is not this lesson's move. Type {move}", move=shortest(place.task.move, view))
        )
    play(call.client, move)


@command("try", _("hear what a move would do"), *BOARDS, takes=_("MOVE"), unless=[no_cards])
async def try_move(call: Call) -> None:
    move = read_move(call.typed, view := call.board.view, call.client.language)
    for line in filter(None, narration.foretell_move(view, move, view.position().outcome(move))):
        call.say(line)


def _summary_label(client: Client) -> Words:
    return _("go on") if shows_summary(client) else ""


@command("onward", "", Key("space", _summary_label, "playing", "lesson"))
async def go_on(call: Call) -> None:
    if isinstance(place := call.client.here, Table | Lesson):
        place.log.summary = None
    call.client.tell(Refreshed())


def _hint_label(client: Client) -> Words:
    return "" if shows_summary(client) or comparison_of(client.table) else _("hint")


def _no_hints(client: Client) -> Words | None:
    return no_cards(client) if client.view and client.view.hints else _("Hints are off.")


@command(
    "hint",
    _("the expert bot's move, and why"),
    Key("h", _hint_label, "playing"),
    unless=[at_table(why_not.hint)],
    steady=_no_hints,
)
async def hint(call: Call) -> None:
    await call.table.ask_for_hint()


@command(
    "stacks",
    _("the covered cards too, and how many of each number are unseen"),
    "over",
    Key("i", _("unseen"), *BOARDS, rank=1),
    Key("i", _("unseen"), "replay", rank=2),
)
async def stacks(call: Call) -> None:
    _show_of_board(call, lambda board: game.stacks(board.view, ended=board.ended))


def _show_of_board(call: Call, make: Callable[[Board], Sheet]) -> None:
    """The sheet keeps to this place, since it may outlast the person's stay there."""
    place, first = call.client.here, call.board
    call.show(lambda: make(board_of(place) or first))


@command(
    "scores",
    _("each round's points, and the totals"),
    Key("s", _("scores"), "playing", "over", "lesson", rank=1),
    Key("s", _("scores"), "replay", minor=True),
)
async def scores(call: Call) -> None:
    place = call.client.here
    if isinstance(place, Table):
        call.show(lambda: game.scores(place.view, place.shuffle.verdict))
    else:
        verdict = check_record(place.record) if isinstance(place, Replay) else None
        _show_of_board(call, lambda board: game.scores(board.view, verdict))


@command(
    "log",
    _("the latest lap of moves, or that many lines"),
    Key("m", _("moves"), "playing", rank=1),
    Key("m", _("moves"), "over", minor=True),
    takes=_("[NUMBER]"),
)
async def log(call: Call) -> None:
    table = call.table
    lines = int(call.words[:6]) if call.words.isdecimal() else len(table.view.seats) + 1
    call.show(lambda: game.moves(table.log, max(lines, 1)))
