"""The table as a position and a few marks, for a live game, a replay and an exercise alike."""

from typing import NamedTuple

from nox_client.exercises.lesson import Lesson
from nox_client.exercises.puzzles import Puzzles
from nox_client.exercises.second_try import SecondTry
from nox_client.exercises.threat import Threat
from nox_client.language import Words, _
from nox_client.replay.move_log import MoveLog
from nox_client.replay.replay import Replay
from nox_client.replay.steps import Step
from nox_client.session.table import Table
from nox_client.sheets.comparison import comparison_of
from nox_protocol.game.move import Move, Played
from nox_protocol.wire.events import Hint, View

PLACE_KEYS = "abefgjklnrvwz4567890-=[];'./\\<>!@#$%"
"""Every key that the table does not use, letters first. A card has at most 35 places."""


class Board(NamedTuple):
    view: View
    log: tuple[Words, ...] = ()
    title: Words = _("Moves")
    """Of the log, or of the text."""
    text: Words = ""
    """To be read in place of the log."""
    recent: tuple[Played, ...] = ()
    """The cards to mark as just played."""
    step: Step | None = None
    """The latest move, if it can be animated."""
    ended: bool = False
    """Show the last kitties of the round that has ended, and their points."""
    hands: tuple[tuple[int, ...], ...] = ()
    """Every seat's, where nothing is hidden."""
    compared: tuple[tuple[Move, str], ...] = ()
    """Moves to mark as "made", "best" or "feared"."""
    waits: tuple[float | None, ...] = ()
    """By seat, the seconds until a bot stands in."""
    hint: Hint | None = None
    can_aim: bool = False
    can_play: bool = False
    bottom: int = 0
    """The seat that is drawn nearest to the reader."""
    options: tuple[Words, ...] = ()
    """The best few moves, with their chances."""


def board_of(place: object) -> Board | None:
    board, compared = _board_of(place), comparison_of(place)
    return board._replace(options=compared.options) if board and compared else board


def _board_of(place: object) -> Board | None:
    match place:
        case Table():
            view = place.view
            waits = tuple(place.left_of(seat.stand_in_seconds) for seat in view.seats)
            return _logged(place.log, can_play=place.my_turn)._replace(waits=waits, hint=place.hint)
        case Lesson():
            board = _logged(place.log, can_play=place.takes_move)
            return board if board.ended else board._replace(title=place.title, text=place.text)
        case Puzzles():
            title = _("Why") if place.revealed else _("The game so far")
            free = place.takes_move
            return Board(
                place.view,
                (),
                title,
                place.text,
                compared=place.compared,
                can_aim=free,
                can_play=free,
            )
        case SecondTry():
            view, log = place.view, tuple(place.replay.moves_so_far())
            board = Board(view, log, can_aim=True, can_play=True, bottom=view.you or 0)
            return board._replace(compared=place.compared)
        case Threat():
            view = place.view
            return Board(view, compared=place.compared, bottom=view.you or 0)
        case Replay():
            view, marks = place.view, tuple[tuple[Move, str], ...]()
            if mistake := place.mistake:
                marks = (place.made_instead(mistake), "made"), (mistake.better, "best")
                marks = marks if mistake.turn in place.revealed else marks[:1]
            return Board(
                view,
                tuple(place.moves_so_far()),
                recent=(view.last,)
                if view.last and (place.round_ended or view.seats[view.last.seat].kitty)
                else (),
                ended=place.round_ended,
                hands=place.game.round.hands,
                compared=marks,
                bottom=place.seat,
            )
    return None


def _logged(log: MoveLog, *, can_play: bool) -> Board:
    view, ended = log.summary or log.view, log.summary is not None
    step = log.steps.get(view.ending.turn if ended and view.ending else view.turn)
    recent = tuple(
        each.played for each in ([step] if ended and step else () if ended else log.recent)
    )
    can_aim = not ended and view.you is not None and not view.winners
    return Board(
        view,
        log.lines,
        recent=recent,
        step=step,
        ended=ended,
        can_aim=can_aim,
        can_play=can_play and can_aim,
        bottom=view.you or 0,
    )
