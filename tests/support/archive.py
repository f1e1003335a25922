"""A database full of finished games."""

from contextlib import closing

from nox_protocol.game.move import Move
from nox_server.state.table import Header, Options, Seat, TableState
from nox_server.storage import games, players
from nox_server.storage.database import open_database
from nox_server.storage.folder import DATABASE_FILE
from tests.support.positions import new_game


def fill(data, count, private=False):
    """P0 has played a quarter of the games."""
    game, options = new_game(4), Options("standard", 4, private=private, hints=False)
    while not game.winners:
        game = game.play(Move(game.round.hands[game.round.active][0], game.round.active))
    with closing(open_database(data)) as database:
        database.execute("BEGIN")
        people = [players.register(f"P{number}", 0, database) for number in range(16)]
        for number in range(count):
            seats = tuple(Seat(each.name, each.id) for each in people[number % 4 :: 4])
            header = Header("BCDF", options, seats, bytes(32), started=True)
            state = TableState(number + 1, header, bytes(2 * game.turn), game)
            games.save(state, state, 0, database)
        database.execute("COMMIT")


def spoil(data, name):
    """Overwrite the first page of a table or an index."""
    with closing(open_database(data)) as database:
        query = "SELECT rootpage FROM sqlite_master WHERE name = ?"
        (page,) = database.execute(query, (name,)).fetchone()
    with (data / DATABASE_FILE).open("r+b") as file:
        file.seek(4096 * (page - 1))
        file.write(b"\xab" * 4096)
