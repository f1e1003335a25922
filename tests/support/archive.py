"""A database full of finished games."""

from contextlib import closing

from nox_protocol.game.move import Move
from nox_server.state.table import Header, Options, Seat, TableState
from nox_server.state.tournament import DrawnTable, Entrant, TournamentState
from nox_server.storage import games, players
from nox_server.storage.database import open_database
from nox_server.storage.folder import DATABASE_FILE
from nox_server.storage.tournaments import save as save_tournament
from tests.support.positions import new_game


def fill(data, count, private=False, date=0, tournaments=0):
    """P0 has played a quarter of the games, and has 24 points from each tournament."""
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
            games.save(state, state, date, database)
        entrants, ids = tuple(map(Entrant, people)), [each.id for each in people]
        draw = tuple(DrawnTable(n, tuple(ids[n::4]), (40, 30, 20, 10)) for n in range(4))
        for number in range(tournaments):
            held = TournamentState(
                number + 1, f"T{number:04}", "standard", 1, entrants=entrants, draws=(draw,)
            )
            save_tournament(held, date + number / 1000, database)
        database.execute("COMMIT")


def spoil(data, name):
    """Overwrite the first page of a table or an index."""
    with closing(open_database(data)) as database:
        query = "SELECT rootpage FROM sqlite_master WHERE name = ?"
        (page,) = database.execute(query, (name,)).fetchone()
    with (data / DATABASE_FILE).open("r+b") as file:
        file.seek(4096 * (page - 1))
        file.write(b"\xab" * 4096)
