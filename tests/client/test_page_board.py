import re

import pytest
from msgspec.structs import replace

from nox_client.language import ENGLISH
from nox_client.sheets.board import Board
from nox_client.web.board import kitty_parts
from tests.support.scenes import ON_TURN


@pytest.mark.parametrize(
    ("changes", "note", "red"),
    [
        ({"program": True}, "program", False),
        ({"program": True, "connected": False}, "dropped", True),
        ({"stand_in": True}, "idle, bot plays", True),
    ],
)
def test_only_an_absence_is_red(changes, note, red):
    own, other, *rest = ON_TURN.seats
    view = replace(ON_TURN, seats=(own, replace(other, **changes), *rest))
    html = dict(kitty_parts(Board(view), view.position(), ENGLISH))["kitty-1"]
    assert re.search(f"<span([^>]*)>{note} ·", html)[1] == (' class="bad"' if red else "")
