from nox_client.session.changes import Refreshed
from nox_client.sheets.sheet import Sheet, choice
from nox_protocol.wire.events import Tables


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
