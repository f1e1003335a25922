import pytest

from nox_client.backends.backend import Notice
from nox_protocol.wire.events import Left, Tables
from tests.support.scenes import ON_TURN


@pytest.mark.parametrize(("key", "title"), [("i", "Unseen cards"), ("s", "Score sheet")])
async def test_a_sheet_may_be_open_when_its_table_closes(showing, key, title):
    async with showing(ON_TURN) as north:
        await north.press(key)
        await north.sees(title)
        north.server.slow = True
        await north.gets(Left())
        north.app.client.tell(Notice("That table has closed."))
        await north.gets(Tables(()))
        await north.sees("Play now")
