import pytest
from msgspec.structs import replace

from nox_client.profile import results
from nox_protocol.game.record import Participant
from nox_protocol.wire.events import Tables
from nox_protocol.wire.requests import AskForPlayer
from tests.support.records import random_record
from tests.support.scenes import ENDED, FINISHED, PAGE, RECORD, finished
from tests.support.waiting import until


async def test_the_end_of_a_rated_game_shows_the_new_rating_and_the_gain(showing):
    async with showing(Tables(())) as north:
        await north.go_through([*FINISHED, "space", PAGE])
        await north.sees("now rated 1540 (+30, provisional)")
        assert north.sent[-1] == AskForPlayer("North")


@pytest.mark.parametrize(
    ("page", "gain"), [(replace(PAGE, ratings=(1421,)), -79), (replace(PAGE, rated_game=7), None)]
)
async def test_a_first_game_starts_from_1500_and_an_earlier_games_gain_is_not_shown(
    showing, page, gain
):
    async with showing(Tables(())) as north:
        await north.go_through([*FINISHED, "space", page])
        await north.app.client.catch_up()
        await (north.sees(f"({gain}, ") if gain else north.stops_seeing("now rated"))


async def test_the_end_shows_the_winner_the_race_and_awards_from_the_record(showing):
    async with showing(*finished(random_record(seats=6, target=150))) as north:
        await north.press("space")
        await north.sees(" points", "Round by round", "Meanest move", "Best kitty")


@pytest.mark.parametrize("size", [(46, 36), (80, 24)])
@pytest.mark.parametrize("keys", [["space"], ["space", "w"]], ids=["at the table", "in the replay"])
async def test_a_failed_shuffle_check_is_loud(showing, size, keys):
    # The same cards were dealt, but the server had committed itself to others.
    told = finished(replace(RECORD, commitment="ab" * 32))
    async with showing(*told, size=size) as north:
        await north.press(*keys)
        await north.sees("Shuffle check FAILED")
        assert "w" in keys or "SHUFFLE CHECK FAILED" in north.text.splitlines()[0]


@pytest.mark.parametrize("keys", [["space"], ["space", "w"]], ids=["at the table", "in the replay"])
@pytest.mark.parametrize("grade", ["fair", "unproven"])
async def test_any_other_verdict_is_only_in_the_score_sheet(showing, profile, grade, keys):
    pledge = profile.secret(f"shuffle {RECORD.commitment} North")
    own = Participant("North", contribution=pledge if grade == "fair" else None)
    async with showing(
        *finished(random_record(players=(own, Participant("East")))), size=(120, 40)
    ) as north:
        verdict = north.app.client.table.shuffle.verdict
        assert verdict.grade == grade
        await north.press(*keys)
        await north.sees("move 0" if "w" in keys else "Final scores")
        assert "shuffle" not in north.text.lower()
        await north.press("s")
        # A replay tells only what the record alone can show.
        await north.sees("Score sheet", "Shuffle checked" if "w" in keys else str(verdict.text))


async def test_only_a_game_against_bots_offers_a_new_one(showing):
    for practice in (False, True):
        async with showing(replace(ENDED, practice=practice), size=(120, 40)) as north:
            await north.press("space")
            await north.sees("r rematch")
            assert ("n new game" in north.text) == practice


async def test_a_suggested_strength_waits_until_the_last_round_has_been_read(showing, monkeypatch):
    monkeypatch.setattr(results.Results, "suggestion", lambda _: 8)
    practice = [replace(e, practice=True) if hasattr(e, "practice") else e for e in FINISHED]
    async with showing(*practice) as north:
        await until(lambda: north.app.client.table.suggestion)
        await north.sees("Press Space")
        assert "call for" not in north.text
        await north.press("space")
        await north.sees("Final scores", "results call for strength 8")
