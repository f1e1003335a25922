from types import SimpleNamespace

import pytest

from nox_client.commands.by_code import join_by_code, watch_by_code
from nox_client.errors import RequestRefusedError
from nox_protocol.wire.reasons import Reason
from tests.support.screens import plain_client


@pytest.mark.parametrize("go", [join_by_code, watch_by_code])
@pytest.mark.parametrize(
    ("of_table", "of_tournament", "told"),
    [
        (Reason.NO_SUCH_TABLE, Reason.TOURNAMENT_OVER, Reason.TOURNAMENT_OVER),
        (Reason.NO_SUCH_TABLE, Reason.NO_SUCH_TOURNAMENT, Reason.NO_SUCH_TABLE),
        (Reason.TABLE_FULL, Reason.NO_SUCH_TOURNAMENT, Reason.TABLE_FULL),
    ],
)
async def test_the_refusal_is_that_of_whatever_has_the_code(go, of_table, of_tournament, told):
    async def refuse(request):
        reason = of_table if hasattr(request, "table") else of_tournament
        raise RequestRefusedError(reason.code, "", reason)

    with pytest.raises(RequestRefusedError) as raised:
        await go(SimpleNamespace(ask=refuse, face=None), "ABCD")
    assert raised.value.reason is told


async def test_a_tournament_is_watched_by_its_code(host, profile):
    ann = await host.player("Ann")
    opened = await ann.ask("open_tournament", "tournament", variant="standard", games=2)
    async with plain_client(host.address, profile, "Bob") as bob:
        await bob.asks(f"watch {opened['tournament']}", "Ann begins it|Entered: Ann")
        assert (bob.client.where, bob.client.is_entrant) == ("tournament", False)
