"""What the playfield shows of a round under way, of one that has ended, and of a replay."""

from collections.abc import Mapping, Sequence

from nox_client import browser
from nox_client.replay.steps import Step
from nox_client.session.table import Table
from nox_client.tui.playfield.aim import Aim
from nox_client.tui.playfield.kitty import KittyScene
from nox_client.wording import narration
from nox_client.wording.narration import CardName
from nox_protocol.game.kitty import Kitty
from nox_protocol.game.move import Move, Played
from nox_protocol.wire.events import View

Kitties = tuple[KittyScene, ...]


def in_play(table: Table, aim: Aim, waits: Mapping[int, int]) -> Kitties:
    """`waits` are the seconds until a stand-in, by seat."""
    move, keys = (
        aim.move(table.position),
        ({} if browser.is_touched() else aim.keys(table.position)).items(),
    )
    recent = [step.played for step in table.recent]
    return tuple(
        _scene(table.view, seat, kitty, recent, waits.get(seat))._replace(
            held=move.card if move else None,
            keys=tuple((at.onto, key) for key, at in keys if at.seat == seat),
            aimed=move if move and move.seat == seat else None,
        )
        for seat, kitty in enumerate(table.position.kitties)
    )


def ending(view: View, last: Step | None = None) -> Kitties:
    """The final kitties of the latest finished round, and why each scored what it did."""
    points, played = view.rounds[-1], last.played if last else view.last
    known = last is not None or (view.ending is not None and view.ending.turn == view.turn)
    return tuple(
        _scene(view, seat, kitty, [played] if played and known else [])._replace(
            lit=points[seat] == max(*points, 1),
            caption=narration.explain_points(kitty, points[seat]),
        )
        for seat, kitty in enumerate(narration.final_kitties(view))
    )


def replayed(view: View, hands: Sequence[tuple[int, ...]], compared: Sequence[Move]) -> Kitties:
    labelled = list(zip(compared, ("made", "best"), strict=False))
    return tuple(
        _scene(view, seat, kitty, [view.last] if view.last and kitty.tops else [])._replace(
            caption=narration.joined([(CardName(card),) for card in hands[seat]], " "),
            compared=tuple(each for each in labelled if each[0].seat == seat),
        )
        for seat, kitty in enumerate(view.position().kitties)
    )


def _scene(
    view: View, seat: int, kitty: Kitty, recent: Sequence[Played], wait: int | None = None
) -> KittyScene:
    player, here = view.seats[seat], [each for each in recent if each.seat == seat]
    note = "you" if seat == view.you else "" if view.winners else narration.tell_absence(player)
    return KittyScene(
        seat,
        player.name,
        f"bot in {wait // 60}:{wait % 60:02}" if wait else note,
        player.score,
        view.target_points,
        kitty,
        lit=seat == view.active,
        change=kitty.worth - here[0].worth_before if here else 0,
        fresh=tuple((each.card, each.by) for each in here),
    )
