"""Checks a reason by playing both moves in the whole game, with none of the coach's code."""

from collections import Counter
from itertools import combinations_with_replacement
from math import comb, isclose, prod

from msgspec.structs import replace

from nox_client.wording.reasons import Kind
from nox_protocol.game.cards import COLOUR_OF
from nox_protocol.game.move import Move


def _tops(game):
    return [[stack[-1] for stack in kitty.stacks] for kitty in game.round.kitties]


def _colours(cards):
    return {COLOUR_OF[card] for card in cards}


def _margin(values, seat):
    return values[seat] - max(values[:seat] + values[seat + 1 :])


def _worths(game):
    return [sum(each) * (len(_colours(each)) == 3) for each in _tops(game)]


def _with_card(game, seat, card):
    """Each game in which `seat` is to move and has played `card`."""
    hands = list(game.round.hands)
    hands[seat] = (card, *hands[seat][1:])
    holding = replace(game, round=replace(game.round, hands=tuple(hands), active=seat))
    for owner, tops in enumerate(_tops(game)):
        for onto in [None, *(top for top in tops if COLOUR_OF[top] == COLOUR_OF[card])]:
            yield owner, holding.play(Move(card, owner, onto))


class Line:
    """What follows from one move."""

    def __init__(self, game, move):
        self.before, self.move, self.you = game, move, game.round.active
        self.after = game.play(move)
        self.points = self.points_of(self.after)
        self.tops = _tops(self.after)
        self.kept = list(game.hand_of(self.you))
        self.kept.remove(move.card)

    def points_of(self, game):
        return game.rounds[-1] if len(game.rounds) > len(self.before.rounds) else None

    @property
    def margin(self):
        return _margin(list(self.points or map(sum, self.tops)), self.you)

    @property
    def gain(self):
        change = sum(self.tops[self.move.seat]) - sum(_tops(self.before)[self.move.seat])
        return change if self.move.seat == self.you else -change

    def chance(self, happens):
        """By counting every hand that the next player could have."""
        if self.points:
            return 0
        hands, rival = self.before.round.hands, self.after.round.active
        hidden = (card for seat, hand in enumerate(hands) if seat != self.you for card in hand)
        unseen, size = Counter([*hidden, *self.before.round.deck]), len(hands[rival])
        able = {c for c in unseen if any(happens(g) for _, g in _with_card(self.after, rival, c))}
        ways = [
            (prod(comb(unseen[card], n) for card, n in Counter(hand).items()), able & set(hand))
            for hand in combinations_with_replacement(unseen, size)
        ]
        return sum(count for count, hit in ways if hit) / sum(count for count, _ in ways)

    def next_turn(self, worth, cards=None):
        games = (
            each for card in cards or self.kept for each in _with_card(self.after, self.you, card)
        )
        return max([0, *(worth(owner, game) for owner, game in games)])


def _threat(reason, line):
    you, rival, least = line.you, reason.seat, reason.amount

    def happens(game):
        points = line.points_of(game)
        if reason.kind is Kind.CAN_WIN:
            return rival in game.winners and you not in game.winners
        if reason.kind is Kind.CAN_SPOIL:
            kitty = game.ending[you].tops if points else _tops(game)[you]
            return sum(line.tops[you]) - sum(kitty) >= least
        ahead = points and points[rival] - points[you] >= least and you not in game.winners
        return ahead and (reason.kind is Kind.CAN_END or not points[you])

    return happens


def _plan(reason, line):
    def worth(owner, game):
        if points := line.points_of(game):
            return _margin(list(points), line.you) * (reason.kind is Kind.KEEPS_ENDING)
        change = sum(_tops(game)[owner]) - sum(line.tops[owner])
        return (change if owner == line.you else -change) * (reason.kind is Kind.KEEPS_GAIN)

    return worth


def holds(reason, game, best_move, other_move):
    """Its figures are right, and they favour the better move."""
    best, other, you = Line(game, best_move), Line(game, other_move), game.round.active
    lines, seat, figures = (best, other), reason.seat, (reason.best, reason.other)

    def each(measure):
        return tuple(map(measure, lines))

    def rises(measure):
        return figures == each(measure) and figures[0] > figures[1]

    def falls(measure):
        return figures == each(measure) and figures[0] < figures[1]

    def lacks(owner, line):
        return reason.colour not in _colours(line.tops[owner])

    def fullest(line):
        return max(map(len, line.tops))

    match reason.kind:
        case Kind.WINS:
            shares = each(lambda line: (you in line.after.winners) / (len(line.after.winners) or 1))
            return shares[0] == 1 / reason.amount > shares[1]
        case Kind.LOSES:
            return (
                seat in other.after.winners
                and you not in other.after.winners
                and not best.after.winners
            )
        case Kind.SCORES:
            named = best.points[you] - best.points[seat] == reason.best
            return named and rises(lambda line: line.margin if line.points else 0)
        case Kind.CUTS_LOSSES:
            return best.points and not other.points and rises(lambda line: line.margin)
        case Kind.TOO_LITTLE:
            return other.points and not best.points and rises(lambda line: line.margin)
        case Kind.CUTS_SHORT:
            return not best.points and other.points[you] <= other.points[seat]
        case Kind.STAYS_BEHIND:
            totals = other.after.totals
            return (
                not best.points and other.points and totals[seat] - totals[you] == reason.amount > 0
            )
        case Kind.CAN_WIN | Kind.CAN_BLANK | Kind.CAN_END | Kind.CAN_SPOIL:
            counted = each(lambda line: line.chance(_threat(reason, line)))
            replies = _with_card(other.after, seat, reason.reply.card)
            return (
                seat == other.after.round.active
                and all(isclose(a, b, abs_tol=1e-9) for a, b in zip(figures, counted, strict=True))
                and counted[0] < counted[1]
                and any(
                    (g.last.seat, g.last.onto) == (reason.reply.seat, reason.reply.onto)
                    and _threat(reason, other)(g)
                    for _, g in replies
                )
            )
        case Kind.GAINS:
            return rises(lambda line: line.gain)
        case Kind.OWN_POINTS:
            return rises(lambda line: line.gain * (line.move.seat == you)) and len(best.tops) > 2
        case Kind.HITS_LEADER:
            standing = [total + sum(t) for total, t in zip(game.totals, _tops(game), strict=True)]
            leads = standing[seat] == max(standing[:you] + standing[you + 1 :])
            return leads and rises(lambda line: line.gain * (line.move.seat == seat))
        case Kind.COLOURS:
            return lacks(you, other) and rises(lambda line: len(_colours(line.tops[you])))
        case Kind.DENIES_COLOUR:
            return lacks(seat, best) and falls(lambda line: len(_colours(line.tops[seat])))
        case Kind.CROWDS:
            return lacks(seat, best) and rises(lambda line: len(line.tops[seat]))
        case Kind.KEEPS_ROOM:
            return lacks(you, other) and falls(lambda line: len(line.tops[you]))
        case Kind.HASTENS:
            return _margin(_worths(best.after), you) == reason.amount > 0 and rises(fullest)
        case Kind.SLOWS:
            return -_margin(_worths(other.after), you) == reason.amount > 0 and falls(fullest)
        case Kind.KEEPS_COLOUR:
            completes = [
                [c for c in line.kept if len(_colours([c, *line.tops[you]])) == 3] for line in lines
            ]
            return lacks(you, best) and reason.card in completes[0] and not completes[1]
        case Kind.KEEPS_ENDING | Kind.KEEPS_GAIN:
            named = reason.card in best.kept and best.next_turn(_plan(reason, best), [reason.card])
            return named == reason.best and rises(lambda line: line.next_turn(_plan(reason, line)))
    raise AssertionError(reason)
