"""A costly move of a review: why it was one, and how another try at it does."""

from typing import NamedTuple

from nox_client.replay.replay import Replay
from nox_client.wording.coach import explain
from nox_client.wording.narration import Phrase
from nox_protocol.game.move import Move
from nox_protocol.wire.archive import Mistake


class Judgement(NamedTuple):
    good: bool
    text: Phrase


def reason(replay: Replay, mistake: Mistake) -> Phrase:
    gap = mistake.better_chance - mistake.chance
    return explain(replay.view_at(mistake), mistake.better, replay.made_instead(mistake), gap)


def judge(replay: Replay, mistake: Mistake, move: Move) -> Judgement:
    """Raises IllegalMoveError."""
    view = replay.view_at(mistake)
    view.position().outcome(move)
    if _plain(move) == _plain(mistake.better):
        return Judgement(True, ("Best! ", *reason(replay, mistake)))
    if _plain(move) == _plain(replay.made_instead(mistake)):
        return Judgement(False, ("As before. ", *reason(replay, mistake)))
    if _plain(move) in (mistake.as_good or ()):
        return Judgement(True, ("Good. ", *explain(view, mistake.better, move, 0)))
    return Judgement(False, ("Not the best. ", *explain(view, mistake.better, move, None)))


def _plain(move: Move) -> Move:
    """Covering a card's twin is the same as starting a stack with it."""
    return Move(move.card, move.seat) if move.onto == move.card else move
