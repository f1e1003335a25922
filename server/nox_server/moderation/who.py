"""The operator's list of who is connected. Unlike the lobby's, it hides nothing."""

from nox_protocol.wire.text import name_key
from nox_server.lobby.lobby import Lobby
from nox_server.state.player import Player
from nox_server.tournaments.registry import Tournaments

_DOING = {"waiting": "waiting at", "playing": "playing at", "over": "finished at"}


def list_connected(lobby: Lobby, tournaments: Tournaments) -> str:
    entered = {
        player.id: f", in tournament {code}"
        for code, director in tournaments.directors.items()
        if director.state.phase != "over"
        for player in director.state.players("in")
    }
    rows = [
        (
            player.name,
            session.connection.address,
            _where(player, lobby) + entered.get(player.id, ""),
        )
        for session in lobby.online.values()
        if (player := session.player)
    ]
    if not rows:
        return "Nobody is connected."
    rows.sort(key=lambda row: name_key(row[0]))
    names, addresses = (max(len(row[column]) for row in rows) for column in (0, 1))
    return "\n".join(f"{name:{names}}  {at:{addresses}}  {where}" for name, at, where in rows)


def _where(player: Player, lobby: Lobby) -> str:
    if (table := lobby.table_of(player)) is None:
        return "in the lobby"
    seated = player.id in table.state.header.members()
    return f"{_DOING[table.state.phase] if seated else 'watching'} table {table.code}"
