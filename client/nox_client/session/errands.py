"""Things that a person asks for which take more than one request."""

from contextlib import suppress

from nox_client.errors import RequestRefusedError
from nox_client.session import states
from nox_client.session.client import Client
from nox_protocol.wire import requests
from nox_protocol.wire.errors import Code


async def join(client: Client, code: str) -> None:
    """Sit at a table or enter a tournament. Where there is no seat, watching is offered."""
    try:
        await client.ask(requests.Join(code))
    except RequestRefusedError as refusal:
        view = client.table.view if client.table else None
        seated = view is not None and view.you is not None and not view.winners
        if refusal.code == Code.NO_TABLE:
            await _enter_instead(client, code, refusal)
        elif refusal.code in (Code.TABLE_FULL, Code.NOT_ALLOWED) and not seated:
            if code in client.listings.barred:
                raise
            client.tell(states.NoSeat(code, str(refusal)))
        else:
            raise


async def close_tournament(client: Client) -> None:
    """Withdraw from it, or stop looking at it."""
    if (tournament := client.party.tournament) is None:
        return
    try:
        await client.ask(requests.Withdraw(tournament.tournament))
    except RequestRefusedError as refusal:
        if refusal.code != Code.NO_TABLE:
            raise
    client.tell(states.TournamentChanged(client.party.take(None)))
    if (table := client.table) is not None and table.view.winners:
        with suppress(RequestRefusedError):
            await client.ask(requests.Leave(table.view.table))


async def _enter_instead(client: Client, code: str, no_table: RequestRefusedError) -> None:
    try:
        await client.ask(requests.Enter(code))
    except RequestRefusedError as refusal:
        # An older server does not know the request.
        raise (no_table if refusal.code in (Code.NO_TABLE, Code.BAD_MESSAGE) else refusal) from None
