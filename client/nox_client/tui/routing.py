"""Which body shows which kind of place."""

from functools import cache
from itertools import starmap
from pkgutil import resolve_name
from typing import NamedTuple

from nox_client.exercises.lesson import Lesson
from nox_client.session.client import Client, Where
from nox_client.tui.body import Body

# Each is imported when it is first needed, which spares a tenth of the launch.
_BODIES: dict[Where, str] = {
    "connecting": "lobby:Connecting",
    "lobby": "lobby:LobbyBody",
    "home": "home:HomeBody",
    "waiting": "waiting:WaitingBody",
    "over": "game_over:GameOverBody",
    "tournament": "tournament:TournamentBody",
    "screen": "tournament:BigScreen",
    **dict.fromkeys(("alone", "results", "list", "review"), "sheet:SheetBody"),
    **dict.fromkeys(("playing", "replay", "lesson", "puzzle"), "board:BoardBody"),
    **dict.fromkeys(("second_try", "threat"), "board:BoardBody"),
}
_body = cache(resolve_name)


class Route(NamedTuple):
    body: type[Body]
    place: object


def routes(client: Client) -> list[Route]:
    """One for the place on the server, and one for each detour on top of it."""
    where = client.where_behind
    # These stay up while the person goes from a finished table to the lobby behind them.
    place = None if where in ("tournament", "screen") else client.place
    return list(starmap(_route, [(where, place), *client.detours]))


def _route(where: Where, place: object) -> Route:
    if isinstance(place, Lesson) and place.view.winners and place.log.summary is None:
        where = "over"
    return Route(_body(f"nox_client.tui.bodies.{_BODIES[where]}"), place)
