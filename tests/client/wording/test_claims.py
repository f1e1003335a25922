"""Each claim is checked by playing the move in the whole game, with none of the coach's code."""

from random import Random
from typing import get_args

from msgspec.structs import replace

from nox_client.wording import claims
from nox_protocol.game.cards import COLOUR_OF
from tests.support.positions import new_game, random_game


def pairs(count=4):
    """Seeded positions of every size and variant, each with a few pairs of moves."""
    random = Random(0)
    for seed in range(10):
        start = new_game(2 + seed % 5, ("standard", "harsh")[seed % 2], seed)
        start = replace(start, setup=replace(start.setup, target=60))
        for game, _ in random_game(start, random):
            moves = game.seen_from(game.round.active).legal_moves()
            for _ in range(0 if game.winners or len(moves) < 2 else count):
                yield game, *random.sample(moves, 2)


def tops(game):
    return [[stack[-1] for stack in kitty.stacks] for kitty in game.round.kitties]


def colours(cards):
    return {COLOUR_OF[card] for card in cards}


def worth(cards):
    return sum(cards) if len(colours(cards)) == 3 else 0


def margin(values, seat):
    return values[seat] - max(values[:seat] + values[seat + 1 :])


def can_end(game):
    """Whether some card, whoever holds it, would end the round."""
    return any(k.receive(card, None).full for k in game.round.kitties for card in COLOUR_OF)


def holds(claim, game, move, instead):
    you, after, otherwise = game.round.active, game.play(move), game.play(instead)
    ended = len(after.rounds) > len(game.rounds)
    if isinstance(claim, claims.EndsGame):
        return after.winners == claim.winners != ()
    if isinstance(claim, claims.EndsRound):
        points = after.rounds[-1] if ended and not after.winners else None
        return (
            points is not None
            and claim.rival != you
            and (points[you], points[claim.rival]) == (claim.mine, claim.theirs)
            and margin(points, you) == claim.mine - claim.theirs
        )
    if ended:
        return False
    old, new = tops(game)[move.seat], tops(after)[move.seat]
    match claim:
        case claims.Completes(seat, value):
            return seat == move.seat and worth(old) == 0 < worth(new) == value
        case claims.TakesColour(colour):
            return (
                move.seat == you
                and len(colours(new)) == 2
                and colours(new) - colours(old) == {colour}
            )
        case claims.Shifts(seat, by, scoring):
            in_worth = worth(new) - worth(old) == (by if scoring else 0)
            return seat == move.seat and sum(new) - sum(old) == by != 0 and in_worth
        case claims.Waits():
            return tops(after) == tops(game)
        case claims.StopsFinish():
            return after.last.merged and can_end(game) and not can_end(after)
        case claims.BuysTime(stacks):
            return after.last.merged and len(new) == stacks == len(old) - 1
        case claims.OffersSixth(to):
            return can_end(after) and not can_end(game) and after.round.active == to
        case claims.Hastens(stacks, lead):
            ahead = margin([worth(each) for each in tops(after)], you)
            return len(new) == stacks == len(old) + 1 and ahead == lead > 0
        case claims.Crowds(stacks, lacks):
            return move.seat != you and len(new) == stacks > len(old) and lacks not in colours(new)
        case claims.AddsNoStack(stacks):
            theirs = game.round.play(instead).kitties[move.seat].stacks
            return len(old) == len(new) == stacks < len(theirs)
        case claims.Keeps(card, needed):
            kept, spent = list(game.hand_of(you)), list(game.hand_of(you))
            kept.remove(move.card)
            spent.remove(instead.card)
            own = tops(after)[you]
            completes = not worth(own) and bool(worth([*own, card]))
            goes_on = len(otherwise.rounds) == len(game.rounds)
            return card in kept and card not in spent and needed == completes and goes_on
    raise AssertionError(claim)


def test_every_claim_is_true_of_its_move_and_not_of_the_other():
    kinds = set()
    for game, best, other in pairs():
        found = claims.contrast(game.seen_from(game.round.active), best, other)
        kinds |= set(map(type, found.best))
        for each, truths in (
            (found.best, (True, False)),
            (found.other, (False, True)),
            (found.both, (True, True)),
        ):
            for claim in each:
                told = holds(claim, game, best, other), holds(claim, game, other, best)
                assert tuple(map(bool, told)) == truths, (claim, tops(game), best, other)
        if threat := found.threat:
            worths = [worth(each) for each in tops(game)]
            if game.setup.variant == "harsh":
                worths = [each * (each == max(worths)) for each in worths]
            standing = [sum(each) for each in zip(game.totals, worths, strict=True)]
            assert threat.seat != game.round.active
            assert threat.lead in (0, max(margin(standing, threat.seat), 0))
            assert threat.five_stacks == (len(tops(game)[threat.seat]) == 5)
    assert kinds == set(get_args(claims.Claim))
