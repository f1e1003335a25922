"""From a place in a finished game to a new one against bots."""

from msgspec.structs import replace

from nox_client.errors import ClientError, RequestRefusedError
from nox_client.replay.replay import Replay
from nox_client.session.client import Client
from nox_client.wording.practice import THROWS_AWAY
from nox_protocol.wire.errors import Code
from nox_protocol.wire.requests import PlayOn

# A server refuses more, and by then a solo login would have left the replay behind.
_MOST_MOVES = 2000


def warning(client: Client, replay: Replay) -> str | None:
    """What the person must agree to first. Raises ClientError if they cannot play on."""
    if replay.game.winners:
        raise ClientError("The game is over here; go back a move to play on.")
    if replay.game.turn > _MOST_MOVES:
        raise ClientError(f"That works only in the first {_MOST_MOVES} moves.")
    if client.login.record is not None:
        return THROWS_AWAY if client.profile.has_solo_game() else None
    if client.login.watch:
        raise ClientError("This client only watches. To play, start one without --watch.")
    if client.party.is_in(client.name):
        raise ClientError("You are in a tournament; play on when it is over.")
    if (table := client.table) is None or (view := table.view).you is None:
        return None
    if view.winners:
        people = any(not s.bot and s.connected for n, s in enumerate(view.seats) if n != view.you)
        return "This leaves the others at your table" if people else None
    if not table.is_own_practice:
        raise ClientError("You have a seat in another game; finish it or leave it first.")
    return THROWS_AWAY


async def begin(client: Client, replay: Replay) -> None:
    """In the reviewed seat, from the replay's place. Ask for the `warning` first."""
    record = replace(replay.record, moves=replay.record.moves[: replay.game.turn])
    plan = PlayOn(record, replay.seat, client.preferences.plan.speed)
    if client.login.record is not None:
        client.switch(client.login.detour(mode="solo", record=None, plan=plan))
        return
    try:
        await client.ask(plan)
    except RequestRefusedError as error:
        if error.code != Code.BAD_MESSAGE:
            raise
        raise RequestRefusedError(
            error.code,
            "This server is too old for that; export the game, and open it with --replay.",
        ) from error
