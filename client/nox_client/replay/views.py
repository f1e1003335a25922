"""A view of a game that the client holds whole: a replay or the tutorial."""

from collections.abc import Sequence

from nox_client.wording.narration import as_of
from nox_protocol.game.game import Game
from nox_protocol.game.record import Participant
from nox_protocol.wire.events import Ending, SeatView, View


def local_view(game: Game, players: Sequence[Participant], you: int | None) -> View:
    seen = game.seen_from(you or 0)
    rows = zip(players, seen.cards, seen.kitties, seen.totals, strict=True)
    ending = tuple(kitty.stacks for kitty in game.ending)
    view = View(
        table="",
        variant=seen.variant,
        phase="over" if game.winners else "playing",
        you=you,
        hand=() if you is None else seen.hand,
        turn=game.turn,
        active=None if game.winners else seen.active,
        deck=seen.deck,
        seats=tuple(
            SeatView(p.name, p.bot, True, n, k.stacks, total, earlier=p.earlier)
            for p, n, k, total in rows
        ),
        last=game.last,
        rounds=game.rounds,
        winners=game.winners,
        target=seen.target,
        opener=seen.opener,
        ending=Ending(game.ending_turn, ending) if ending else None,
    )
    return as_of(view, game.turn + 1)
