"""A few things to remember a game by."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from nox_client.wording.narration import CardName, Figure, Phrase, possessive, who
from nox_protocol.game.move import Played
from nox_protocol.game.scoring import Points, add_points
from nox_protocol.wire.events import View


def awards(view: View, moves: Sequence[Played]) -> Iterator[tuple[str, Phrase]]:
    """An award that nobody earned is left out."""
    cuts = [move for move in moves if move.seat != move.by and _loss(move) > 0]
    if meanest := max(cuts, key=_loss, default=None):
        did = (who(view, meanest.by), "'s ", CardName(meanest.card), " cut ")
        whose = possessive(view, meanest.seat)
        yield "Meanest move", (*did, *whose, " kitty by ", Figure(_loss(meanest)))
    scored = [(p, n, seat) for n, row in enumerate(view.rounds, 1) for seat, p in enumerate(row)]
    if scored:
        points, number, seat = max(scored)
        yield "Best kitty", (who(view, seat), " scored ", Figure(points), f" in round {number}")
    comeback, number, seat = max(_comebacks(view.rounds), default=(0, 0, 0))
    if comeback > 0:
        made_up = (who(view, seat), " made up ", Figure(comeback))
        yield "Biggest comeback", (*made_up, f" on the lead after round {number}")


def _loss(move: Played) -> int:
    return move.worth_before - move.worth_after


def _comebacks(rounds: Sequence[Points]) -> Iterator[tuple[int, int, int]]:
    """How much nearer the lead each seat was at the end than after each round."""
    totals = list(accumulate(rounds, add_points))
    for number, then in enumerate(totals[:-1], start=1):
        for seat, final in enumerate(totals[-1]):
            yield (max(then) - then[seat]) - (max(totals[-1]) - final), number, seat
