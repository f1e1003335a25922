import pytest

from nox_client.puzzles.themes import kind_of, theme_of
from nox_protocol.game.move import Move
from tests.support.positions import game_with

POSITION = game_with((15, 4, 13), (15, 9, 8, 7, 14), hand=(15, 1, 9)).seen_from(0)


@pytest.mark.parametrize(
    ("move", "theme", "kind"),
    [
        (Move(1, 1), "ending", "rival's stack"),
        (Move(9, 1, 15), "stopping", "rival's cover"),
        (Move(15, 0, 4), "merging", "own cover"),
        (Move(1, 1, 15), "spoiling", "rival's cover"),
        (Move(9, 0), "building", "own stack"),
        (Move(15, 0, 15), "building", "own stack"),
    ],
)
def test_a_move_has_one_theme_and_one_kind(move, theme, kind):
    assert (theme_of(POSITION, move), kind_of(move)) == (theme, kind)
