import pytest

from nox_client.wording.tournaments import tell_champions
from nox_protocol.wire.tournaments import Placing, Tournament


@pytest.mark.parametrize(
    ("second", "said"),
    [
        ((32, 2, 400), "Ann wins the tournament."),
        ((40, 0, 400), "Ann wins the tournament on games won."),
        ((40, 1, 298), "Ann wins the tournament on the sum of totals."),
        ((40, 1, 329), "Ann and Sam share the tournament."),
    ],
)
def test_a_tie_break_is_named(second, said):
    standings = Placing("Ann", 40, 1, 329, False), Placing("Sam", *second, False)
    assert str(tell_champions(Tournament("LMNPQ", "over", 2, 2, standings))) == said
