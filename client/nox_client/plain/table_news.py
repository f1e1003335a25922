"""Says how a table changes."""

import math
from collections.abc import Iterator
from itertools import starmap

from nox_client.language import Words, _, labelled
from nox_client.plain import position
from nox_client.session.table import Table
from nox_client.wording import labels, narration
from nox_protocol.wire.events import View


def since(table: Table, before: View | None, *, returned: bool) -> Iterator[Words]:
    view = table.view
    arrived = before is None or before.phase != view.phase
    if table.log.summary is not None:
        yield from position.round_summary(table.log.summary)
        table.log.summary = None
    if view.winners and arrived:
        yield narration.tell_result(view)
        yield narration.tell_wins(view) if view.wins else ""
        yield from starmap(labelled, table.log.awards())
    elif arrived:
        yield from _on_arrival(table, is_first=before is None)
    elif before is not None:
        yield from _changes(table, before)
    if view.called is not None and view.called == view.you != (before and before.called):
        yield "\a", _("You have {time}.", time=labels.of_seconds(math.ceil(view.seconds_left or 0)))
    if table.has_stand_in:
        if not (before and before.you is not None and before.seats[before.you].stand_in):
            yield _("Press Enter to take your seat back from the bot.")
        return
    if table.hosting and view.applicant and view.applicant != (before and before.applicant):
        yield _("Type agree or decline.")
    if table.my_turn and (arrived or returned or _moment(before or view) != _moment(view)):
        yield position.your_turn(view)


def _on_arrival(table: Table, *, is_first: bool) -> Iterator[Words]:
    view = table.view
    if view.tournament is not None:
        yield _(
            "Table {code}, in tournament {tournament}.", code=view.table, tournament=view.tournament
        )
    if view.altered:
        yield _("The game goes on from move {number}, unrated.", number=view.turn + 1)
    elif view.practice and is_first:
        yield _(
            "A {variant} game to {target}.",
            variant=labels.of_variant(view.variant),
            target=view.target_points,
        )
    yield from position.table(view, turn=not table.my_turn)


def _changes(table: Table, before: View) -> Iterator[Words]:
    view = table.view
    if view.phase == "waiting":
        earlier = position.options(before)
        yield from (each for each in position.options(view) if each not in earlier)
        if (host := view.seats[view.host or 0].name) != before.seats[before.host or 0].name:
            yield _("Host: {name}.", name=host)
            yield position.HOSTING if table.hosting else ""
    elif before.you is None and view.you is not None:
        yield _("The seat is yours.")
        yield "" if table.my_turn else position.hand(view)
    if before.speed != view.speed:
        yield _("Speed: {speed}.", speed=labels.of_speed(view.speed))


def _moment(view: View) -> object:
    return view.turn, view.paused, view.you
