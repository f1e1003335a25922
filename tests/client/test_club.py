import time
from datetime import datetime
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import pytest

from nox_client.language import ENGLISH
from nox_client.sheets import club, past
from nox_protocol.wire.archive import History, Summary
from tests.support.archive import fill
from tests.support.screens import plain_client


def living_in(zone):
    return SimpleNamespace(
        offset=lambda at: int(datetime.fromtimestamp(at, zone).utcoffset().total_seconds())
    )


@pytest.mark.parametrize("zone", ["Europe/Berlin", "America/Los_Angeles", "Pacific/Auckland"])
@pytest.mark.parametrize(
    ("now", "evening", "month", "year"),
    [
        ("2027-07-14 21:00", "2027-07-14", "2027-07-01", "2027-01-01"),
        ("2027-07-15 05:59", "2027-07-14", "2027-07-01", "2027-01-01"),
        ("2027-07-15 06:00", "2027-07-15", "2027-07-01", "2027-01-01"),
        ("2028-01-01 01:30", "2027-12-31", "2027-12-01", "2027-01-01"),
        # The nights in which the clocks go forward in Berlin and in Los Angeles.
        ("2027-03-28 04:00", "2027-03-27", "2027-03-01", "2027-01-01"),
        ("2027-03-14 07:00", "2027-03-14", "2027-03-01", "2027-01-01"),
    ],
)
def test_a_period_begins_at_six_in_the_readers_morning(zone, now, evening, month, year):
    def moment(text):
        return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(zone)).timestamp()

    starts = [club.start_of(each, living_in(ZoneInfo(zone)), moment(now)) for each in club.PERIODS]
    assert starts == [*(moment(f"{day} 06:00") for day in (evening, month, year)), None]


def test_a_history_row_leads_with_the_winner_and_has_its_marks():
    games = [
        Summary(3, 86_400, "standard", ("Ann", "Bob"), (90, 150), rated=True, won=(False, True)),
        Summary(2, 0, "standard", ("Ann", "Bob"), (150, 150), True, True, won=(True, True)),
        Summary(1, 0, "standard", ("Ann", "Bob"), (150, 9), private=True, won=(True, False)),
        Summary(0, 0, "standard", ("Ann", "Bob"), (150, 9), rated=True, won=(False, False)),
    ]
    sheet = past.history(SimpleNamespace(profile=living_in(ZoneInfo("UTC"))), History(games))
    assert [list(map(ENGLISH.plain, row.cells)) for row in sheet.rows] == [
        ["Bob won", "02 Jan 1970", "Bob 150, Ann 90"],
        ["Ann and Bob won", "01 Jan 1970", "private: Ann 150, Bob 150"],
        ["Ann won", "01 Jan 1970", "private, unrated: Ann 150, Bob 9"],
        ["No winner", "01 Jan 1970", "Ann 150, Bob 9"],
    ]


async def test_plain_mode_reads_the_club_out(host, profile):
    await host.stop()
    fill(host.data, 8, date=time.time(), tournaments=2)
    await host.start()
    async with plain_client(host.address, profile, "Cy") as cy:
        await cy.asks("ladder year", r"P0, \d+, won \d of 2, fair share 0.5, 48 points")
        await cy.asks("ladder 5", "Type player and one of them, such as P15")
        await cy.asks("player p15", r"P11, 2 games, \d ahead, \d behind")
        await cy.asks("past", "Type past T0000")
        await cy.asks("past t0000", "P0, Points 24(?s:.*)share the tournament")
