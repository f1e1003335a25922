"""What the playfield shows of a board."""

import math

from nox_client.language import CardName, Words, _, joined
from nox_client.sheets.board import Board
from nox_client.tui.playfield.aim import Aim
from nox_client.tui.playfield.hand import HandScene
from nox_client.tui.playfield.kitty import KittyScene
from nox_client.tui.widgets.standings import Race
from nox_client.wording import narration
from nox_client.wording.labels import of_clock
from nox_protocol.game.kitty import Kitty

Kitties = tuple[KittyScene, ...]


def kitties_of(board: Board, aim: Aim) -> Kitties:
    view = board.view
    if board.ended:
        points = view.rounds[-1]
        return tuple(
            _scene(board, seat, kitty)._replace(
                lit=points[seat] == max(*points, 1),
                caption=narration.explain_points(kitty, points[seat]),
            )
            for seat, kitty in enumerate(narration.final_kitties(view))
        )
    position = view.position()
    move = aim.move(position)
    keys = aim.keys(position) if board.can_aim else {}
    return tuple(
        _scene(board, seat, kitty)._replace(
            held=move.card if move else None,
            keys=tuple((at.onto, key) for key, at in keys.items() if at.seat == seat),
            aimed=move if move and move.seat == seat else None,
            caption=joined(map(CardName, board.hands[seat])) if board.hands else (),
            compared=tuple(each for each in board.compared if each[0].seat == seat),
        )
        for seat, kitty in enumerate(position.kitties)
    )


def hand_of(board: Board, aim: Aim, button: Words) -> HandScene:
    """`button` is for going on, where no card can be played."""
    view, picked = board.view, aim.place is not None
    if board.ended:
        return HandScene(race=Race.of(view, gains=True), button=button)
    if board.hands:
        mover = view.active or 0
        return HandScene(board.hands[mover], title=_("{name}'s hand", name=view.seats[mover].name))
    if view.you is None:
        return HandScene(race=Race.of(view))
    if not board.can_aim:
        return HandScene(view.hand, button=button)
    # Until a card is picked the cursor only says where the keys will start.
    shows_cursor = picked or board.can_play or aim != Aim()
    play = _("play") if picked and board.can_play else ""
    return HandScene(
        view.hand, aim.slot if shows_cursor else None, picked, board.can_play, button=play
    )


def _scene(board: Board, seat: int, kitty: Kitty) -> KittyScene:
    view = board.view
    player, here = view.seats[seat], [each for each in board.recent if each.seat == seat]
    note = _("you") if seat == view.you else "" if view.winners else narration.tell_absence(player)
    if wait := math.ceil((board.waits[seat] or 0) if board.waits and not board.ended else 0):
        note = _("bot in {time}", time=of_clock(wait))
    return KittyScene(
        seat,
        player.name,
        note,
        player.score,
        view.target_points,
        kitty,
        lit=seat == view.active,
        holders=narration.holders(view, seat).name,
        change=kitty.worth - here[0].worth_before if here else 0,
        fresh=tuple((each.card, each.by) for each in here),
    )
