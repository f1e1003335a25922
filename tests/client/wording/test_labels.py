import time

import pytest

from nox_client.language import ENGLISH, Date
from nox_client.wording.labels import of_date


@pytest.mark.parametrize(
    ("seconds", "said"),
    [(-9, "just now"), (1210, "20 min ago"), (7300, "2 h ago"), (3 * 86_400 + 9, "3 days ago")],
)
def test_a_time_is_an_age_where_the_zone_is_not_known(seconds, said):
    date = int(time.time()) - seconds
    assert ENGLISH.plain(of_date(date, None)) == said
    assert of_date(date, 3600) == Date(date + 3600)
