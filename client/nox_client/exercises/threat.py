"""The table after a move that is not the best, with the reply that there is to fear."""

from msgspec.structs import replace

from nox_client.errors import ClientError
from nox_client.exercises.exercise import Exercise
from nox_client.language import CardName, Words, _, joined
from nox_client.wording import narration
from nox_client.wording.coach import name_of
from nox_protocol.game.move import Move
from nox_protocol.wire.events import View


class Threat(Exercise):
    takes_move, revealed = False, True
    why_no_move = _("This only shows what could happen. Close it to go back.")

    def __init__(self, view: View, move: Move, reply: Move) -> None:
        kitties, hand = view.position().outcome(move).kitties, list(view.hand)
        hand.remove(move.card)
        seats = (replace(s, kitty=k.stacks) for s, k in zip(view.seats, kitties, strict=True))
        rival = ((view.you or 0) + 1) % len(view.seats)
        self.view = replace(view, seats=tuple(seats), hand=tuple(hand), active=rival)
        self.title = _("After {move}", move=name_of(view, move))
        self.compared = ((reply, "feared"),)
        outcome = replace(self.view.position(), hand=(reply.card,)).outcome(reply)
        before, after = sum(kitties[reply.seat].tops), sum(outcome.kitties[reply.seat].tops)
        name, card = narration.who(view, rival), CardName(reply.card)
        effect: Words
        if points := outcome.points:
            mine, theirs = points[view.you or 0], points[rival]
            effect = _("That ends the round at {theirs} to your {mine}.", mine=mine, theirs=theirs)
        else:
            effect = _(
                "That takes your top cards from {before} to {after}.", before=before, after=after
            )
        played = _(
            "{name} could play {card} on {top}.",
            name=name,
            card=card,
            top=CardName(reply.onto or reply.card),
        )
        if reply.onto is None and reply.seat == view.you:
            played = _("{name} could give you {card} as a new stack.", name=name, card=card)
        elif reply.onto is None and reply.seat == rival:
            played = _("{name} could add {card} as a new stack.", name=name, card=card)
        elif reply.onto is None:
            owner = narration.who(view, reply.seat)
            played = _(
                "{name} could give {owner} {card} as a new stack.",
                name=name,
                owner=owner,
                card=card,
            )
        self.text = joined([played, effect])

    def play(self, move: Move) -> None:
        raise ClientError(self.why_no_move)
