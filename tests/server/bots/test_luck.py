from statistics import fmean

import numpy as np
from msgspec.structs import replace

from nox_protocol.game.move import Move
from nox_server.bots.learned import luck
from nox_server.bots.levels import STRENGTHS
from scripts.coach import play
from tests.support.records import random_record


def test_the_luck_of_all_the_cards_that_could_have_come_adds_up_to_nought():
    game = list(random_record(seats=3).states())[7]
    mover, deck = game.round.active, game.round.deck
    *kept, drawn = game.hand_of(mover)
    found = []
    for place, card in enumerate((drawn, *deck)):
        hands = tuple((*kept, card) if n == mover else h for n, h in enumerate(game.round.hands))
        rest = (drawn, *deck)[:place] + (drawn, *deck)[place + 1 :]
        swapped = replace(game, round=replace(game.round, hands=hands, deck=rest))
        found.append(luck._weigh(swapped, Move(card, mover), kept, None)[0])
    assert np.abs(found).max() > 0.002
    assert np.abs(np.mean(found, axis=0)).max() < 1e-5


def test_the_stronger_player_errs_less_and_gains_from_the_others_mistakes():
    games = [luck.fortunes(play([STRENGTHS[7], STRENGTHS[2]], "harsh", seed)) for seed in range(4)]
    for strong, weak in games:
        assert weak.own < strong.own <= 0 < strong.error < weak.error
        assert abs(strong.others + weak.own) <= 1 >= abs(strong.cards + weak.cards)
    assert fmean(strong.others for strong, _ in games) > 300
