import pytest

from nox_client import locales
from nox_client.session.changes import Refreshed
from nox_client.sheets.sheet import Sheet, choice
from nox_client.wording.narration import VARIANT_RULES
from nox_protocol.wire.events import Tables
from tests.support.waiting import until


async def test_a_list_with_no_rows_says_so(showing):
    async with showing(Tables(())) as north:
        north.app.present(lambda: Sheet("Muted", empty="Nobody is muted."))
        await north.sees("Nobody is muted.")


async def test_a_row_that_comes_later_can_be_chosen(showing):
    rows = []
    async with showing(Tables(())) as north:
        north.app.present(lambda: Sheet("Later", rows, empty="Nothing yet."))
        await north.sees("Nothing yet.")
        rows.append(choice("The rules", "rules"))
        north.app.client.tell(Refreshed())
        await north.sees("The rules")
        await north.press("enter")
        await north.sees("How to play Nox")


@pytest.mark.parametrize("code", locales.NAMES)
async def test_a_long_value_is_not_cut_in_a_narrow_window(showing, code):
    async with showing(Tables(()), size=(46, 36)) as north:
        await north.press("b")
        await north.sees("Variant")
        await north.press("down", "right")
        await north.sees("harsh")
        north.app.client.speak(code)
        end = north.app.client.language.plain(VARIANT_RULES["harsh"])[-4:]
        await until(lambda: f"{end} " in north.text, lambda: north.text)
        assert "…" not in north.text
