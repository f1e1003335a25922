"""Going where a code leads, which may be to a table or to a tournament."""

from nox_client.commands.call import Asker
from nox_client.errors import RequestRefusedError
from nox_client.language import _, joined
from nox_client.session.client import Client
from nox_client.sheets.sheet import choice
from nox_protocol.wire import requests
from nox_protocol.wire.message import Request
from nox_protocol.wire.reasons import Code, Reason


async def join_by_code(client: Client, code: str) -> None:
    """If the table has no seat, a person is offered to watch."""
    try:
        await _ask_either(client, requests.Join(code), requests.Enter(code))
    except RequestRefusedError as refusal:
        no_seat = refusal.reason in (Reason.TABLE_FULL, Reason.ALREADY_STARTED)
        if not (no_seat and isinstance(client.face, Asker)):
            raise
        watch = choice(_("Watch"), "watch", code)
        client.face.confirm(joined([refusal.text, _("You can watch")]), watch, ())


async def watch_by_code(client: Client, code: str) -> None:
    await _ask_either(client, requests.Watch(code), requests.FollowTournament(code))


async def _ask_either(client: Client, table: Request[None], tournament: Request[None]) -> None:
    """Raises the refusal of the one that has the code. If neither has it, that of the table."""
    try:
        await client.ask(table)
    except RequestRefusedError as of_table:
        if of_table.code != Code.NO_TABLE:
            raise
        try:
            await client.ask(tournament)
        except RequestRefusedError as of_tournament:
            raise (of_table if of_tournament.code == Code.NO_TABLE else of_tournament) from None
