"""Why a move is good, in one sentence made from the facts of the position."""

from nox_client.wording.narration import CardName, Phrase, Who, joined, possessive, tell_winners
from nox_protocol.game.cards import COLOUR_OF
from nox_protocol.game.kitty import FULL_KITTY, Kitty
from nox_protocol.game.move import Move
from nox_protocol.game.position import Outcome, Position
from nox_protocol.wire.events import View

_HIGH_CARD = 11
_LOW_CARD = 5


def reason_for(view: View, move: Move) -> Phrase:
    position = view.position()
    outcome = position.outcome(move)
    if outcome.points is not None:
        return _for_ending(view, position, outcome, outcome.points)
    before, after = position.kitties[move.seat], outcome.kitties[move.seat]
    if move.seat == position.you:
        facts = [*_for_own_kitty(position, move, before, after)]
    else:
        facts = [*_for_other_kitty(view, position, move, before, after)]
    kept = list(position.hand)
    kept.remove(move.card)
    if move.card <= _LOW_CARD and max(kept, default=0) >= _HIGH_CARD:
        facts.append(("saves your ", CardName(max(kept))))
    return ("it ", *joined(facts[:2] or [("gives away less than any other move",)], " and "))


def _for_ending(
    view: View, position: Position, outcome: Outcome, points: tuple[int, ...]
) -> Phrase:
    if position.you in outcome.winners:
        return ("it ends the game, and ", *_lower(tell_winners(view, outcome.winners)))
    mine = points[position.you]
    rival = max(each for seat, each in enumerate(points) if seat != position.you)
    if mine > rival:
        return (f"it ends the round while you are ahead, {mine} to {rival}",)
    return (f"it ends the round at {mine} to {rival}, before the gap can grow",)


def _for_own_kitty(position: Position, move: Move, before: Kitty, after: Kitty) -> list[Phrase]:
    facts: list[Phrase] = []
    colour, gain = COLOUR_OF[move.card], sum(after.tops) - sum(before.tops)
    if colour in before.missing and not after.missing:
        facts.append((f"completes your colours, for a worth of {after.worth}",))
    elif colour in before.missing:
        facts.append(("gives you the ", colour, " that you lack"))
    elif gain > 0:
        facts.append((f"adds {gain} to your top cards",))
    if len(after.tops) < len(before.tops) == FULL_KITTY - 1:
        facts.append(("keeps the others from ending the round on your kitty",))
    elif len(after.tops) == FULL_KITTY - 1 > len(before.tops):
        facts.append(("leaves you one stack from ending the round",))
    elif move.onto is not None and len(before.tops) >= FULL_KITTY - 2:
        facts.append(("keeps the round going",))
    return facts


def _for_other_kitty(
    view: View, position: Position, move: Move, before: Kitty, after: Kitty
) -> list[Phrase]:
    facts: list[Phrase] = []
    whose, loss = possessive(view, move.seat), sum(before.tops) - sum(after.tops)
    standing = [total + k.worth for total, k in zip(position.totals, position.kitties, strict=True)]
    leads = standing[move.seat] == max(standing) > min(standing) and len(standing) > 2
    if loss > 0:
        facts.append((f"takes {loss} off ", *(("the leader's",) if leads else whose), " kitty"))
    if len(after.tops) < len(before.tops):
        facts.append(("merges two stacks, which puts off the end of the round",))
    elif len(after.tops) > len(before.tops) and after.missing:
        facts.append(("fills ", *whose, " kitty while it still lacks ", after.missing[0]))
    elif len(after.tops) > len(before.tops):
        facts.append(("brings the end of the round closer",))
    elif loss <= 0 and move.card <= _LOW_CARD + 2:
        facts.append(("gets rid of a low card cheaply",))
    return facts


def _lower(phrase: Phrase) -> Phrase:
    return tuple("you" if isinstance(part, Who) and part.name == "You" else part for part in phrase)
