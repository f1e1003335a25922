from random import Random

from nox_client.wording.reasons import Kind, reasons
from tests.support.coaching import holds
from tests.support.positions import pairs_of_moves


def test_every_reason_is_a_point_on_which_the_better_move_is_ahead():
    kinds, random = set(), Random(0)
    for game, best, other in pairs_of_moves(2):
        for reason in reasons(game.seen_from(game.round.active), best, other):
            # Counting every hand is slow.
            if reason.kind not in kinds or random.random() < (0.02 if reason.reply else 0.5):
                assert holds(reason, game, best, other), (reason, game.round, best, other)
                kinds.add(reason.kind)
    assert kinds == set(Kind)
