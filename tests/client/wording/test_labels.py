import time

import pytest

from nox_client.wording.labels import of_summary
from nox_protocol.wire.archive import Summary


@pytest.mark.parametrize(
    ("seconds", "said"),
    [(-9, "just now"), (1210, "20 min ago"), (7300, "2 h ago"), (3 * 86_400 + 9, "3 days ago")],
)
def test_a_time_is_an_age_where_the_zone_is_not_known(seconds, said):
    game = Summary(1, int(time.time()) - seconds, "harsh", ("Ann",), (9,))
    assert of_summary(game, zone_known=False).startswith(said)
    assert ":" in of_summary(game, zone_known=True)
