from nox_client.sheets.sheet import Sheet
from nox_protocol.wire.events import Tables


async def test_a_list_with_no_rows_says_so(showing):
    async with showing(Tables(())) as north:
        north.app.present(lambda: Sheet("Muted", empty="Nobody is muted."))
        await north.sees("Nobody is muted.")
