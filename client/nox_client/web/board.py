"""The table's parts: each kitty, and the hand."""

import math
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from nox_client.language import Language, Who, Words, _
from nox_client.sheets.board import PLACE_KEYS, Board
from nox_client.web.markup import remembered
from nox_client.wording import narration
from nox_client.wording.labels import of_clock
from nox_protocol.game.kitty import Kitty
from nox_protocol.game.move import Move
from nox_protocol.game.position import Position


class Seat(Struct, frozen=True, gc=False):
    """All that is drawn of a player, which most moves leave as it was."""

    who: Who
    own: bool
    lit: bool
    kitty: Kitty
    score: int
    target: int
    note: Words
    absent: bool
    """The note says that its person is not playing."""
    change: int
    """In its worth, since the reader's last move."""
    fresh: tuple[tuple[int, int], ...]
    """The cards that have come since then, each with its player."""
    held: tuple[int, ...]
    compared: tuple[tuple[Move, str], ...]
    gain: int | None = None
    """At the end of a round."""
    why: Words = ""


def position_of(board: Board) -> str:
    """Tells this position from the last and the next, and says nothing of anybody else's hand."""
    view = board.view
    return f"{view.game or 0}-{view.turn}-{view.deck}-{'.'.join(map(str, view.hand))}"


def seat_order(board: Board) -> tuple[int, ...]:
    """As they are drawn, so that the reader's kitty lies next to their hand."""
    seats = len(board.view.seats)
    return tuple((board.bottom + 1 + step) % seats for step in range(seats))


def kitty_parts(board: Board, position: Position, language: Language) -> Iterator[tuple[str, str]]:
    kitties = narration.final_kitties(board.view) if board.ended else position.kitties
    for seat, kitty in enumerate(kitties):
        yield f"kitty-{seat}", remembered(language, "board", "kitty", _seat(board, seat, kitty))


def hand_data(board: Board) -> dict[str, object]:
    """What the script needs in order to aim, and to set the latest move in motion."""
    view, hint = board.view, board.hint
    data: dict[str, object] = {"position": position_of(board), "turn": view.turn}
    if board.can_aim:
        data |= {"you": view.you or 0, "keys": PLACE_KEYS}
    if board.can_play:
        data["playable"] = ""
    if hint is not None and hint.turn == view.turn:
        data["hint"] = f"{hint.move.card} {hint.move.seat}:{hint.move.onto or ''}"
    if board.step is not None:
        played = board.step.played
        data["step"] = f"{played.by} {played.card} {played.seat} {played.onto or 0}"
    return {f"data-{name}": value for name, value in data.items()}


def _seat(board: Board, seat: int, kitty: Kitty) -> Seat:
    view, recent = board.view, [each for each in board.recent if each.seat == seat]
    player = view.seats[seat]
    note = "" if view.winners or seat == view.you else narration.tell_absence(player)
    if wait := math.ceil((board.waits[seat] or 0) if board.waits and not board.ended else 0):
        note = _("bot in {time}", time=of_clock(wait))
    shown = Seat(
        narration.who(view, seat),
        seat == view.you,
        seat == view.active,
        kitty,
        player.score,
        view.target_points,
        note,
        player.stand_in or not player.connected,
        kitty.worth - recent[0].worth_before if recent else 0,
        tuple((each.card, each.by) for each in recent),
        board.hands[seat] if board.hands else (),
        tuple(each for each in board.compared if each[0].seat == seat),
    )
    if not board.ended:
        return shown
    gain, why = view.rounds[-1][seat], narration.explain_points(kitty, view.rounds[-1][seat])
    return replace(
        shown, lit=0 < gain == max(view.rounds[-1]), change=0, held=(), gain=gain, why=why
    )
