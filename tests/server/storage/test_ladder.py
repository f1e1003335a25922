import sqlite3
from contextlib import closing
from functools import partial

import pytest
from msgspec.structs import replace

from nox_protocol.game.move import Move
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.requests import AskForLadder, AskForPlayer
from nox_server.state.table import Header, Options, Seat, TableState
from nox_server.state.tournament import DrawnTable, Entrant, TournamentState
from nox_server.storage import ladder, players, results, schema, tournaments
from tests.support.positions import new_game
from tests.support.world import World, finish


class Club:
    def __init__(self):
        self.database, self._games = sqlite3.connect(":memory:", isolation_level=None), 0
        schema.migrate(self.database)
        names = "Ann", "Bob", "Cy", "Joanna", "Zoë"
        self.people = {name: players.register(name, 0, self.database) for name in names}

    def play(self, date, private=False, hints=False, **totals):
        game, self._games = new_game(len(totals)), self._games + 1
        while not game.winners:
            game = game.play(Move(game.round.hands[game.round.active][0], game.round.active))
        scores = tuple(totals.values())
        winners = tuple(n for n, total in enumerate(scores) if total == max(scores))
        game = replace(game, totals=scores, winners=winners)
        options = Options("standard", len(totals), private=private, hints=hints)
        seats = tuple(Seat(name, self.people[name].id) for name in totals)
        header = Header("BCDF", options, seats, bytes(32), started=True)
        state = TableState(self._games, header, bytes(2 * game.turn), game)
        results.count(state, date, self.database)

    def hold(self, number, date, **totals):
        entrants = tuple(Entrant(self.people[name]) for name in totals)
        drawn = DrawnTable(1, tuple(each.player.id for each in entrants), tuple(totals.values()))
        state = TournamentState(number, "BCDFG", "harsh", 1, entrants=entrants, draws=((drawn,),))
        tournaments.save(state, date, self.database)

    def table(self, *period):
        standings = ladder.ladder(AskForLadder(*period), self.database).standings
        people = (each for each in standings if not each.bot)
        return [(s.name, s.rated_games, s.wins, s.fair_share, s.points) for s in people]

    def page(self, name, part=None):
        return ladder.player_page(self.people["Ann"], AskForPlayer(name, part), self.database)


@pytest.fixture
def club():
    club = Club()
    club.play(100, Ann=150, Bob=90)
    club.play(200, Ann=90, Bob=150, Cy=90, Zoë=10)
    club.play(250, hints=True, Ann=150, Cy=10)
    club.play(260, private=True, Ann=150, Bob=0, Joanna=0)
    club.play(300, Bob=90, Cy=150)
    club.hold(1, 200, Ann=1, Bob=2, Zoë=3)
    with closing(club.database):
        yield club


def test_a_period_has_its_own_public_rated_games_and_points(club):
    assert club.table(None, 200) == [("Ann", 1, 1, 0.5, 0), ("Bob", 1, 0, 0.5, 0)]
    assert club.table(200) == [
        ("Zoë", 1, 0, 0.25, 24),
        ("Bob", 2, 1, 0.75, 12),
        ("Cy", 2, 1, 0.75, 0),
        ("Ann", 1, 0, 0.25, 0),
    ]
    assert club.table(201, 300) == club.table(301) == club.table(300, 100) == []
    assert sorted(club.table()) == [
        ("Ann", 2, 1, 0.75, 0),
        ("Bob", 3, 1, 1.25, 12),
        ("Cy", 2, 1, 0.75, 0),
        ("Joanna", 0, 0, 0, 0),
        ("Zoë", 1, 0, 0.25, 24),
    ]


def test_a_page_has_the_record_against_each_opponent_in_public_games(club):
    page = club.page("Ann")
    assert (page.games, page.wins) == (3, 2)
    record = [(each.name, each.games, each.ahead, each.behind) for each in page.opponents]
    assert record == [("Bob", 2, 1, 1), ("Cy", 2, 1, 0), ("Zoë", 1, 1, 0)]
    assert (page.rated_game, club.page("Bob").rated_game) == (4, None)
    hidden = club.page("Joanna")
    assert (hidden.games, hidden.best_kitty, hidden.opponents) == (0, 0, ())


def test_somebody_who_is_banned_is_in_no_table_record_or_search(club):
    club.database.execute("UPDATE players SET hidden_name = name WHERE name = 'Bob'")
    assert [row[0] for row in club.table(None, 200)] == ["Ann"]
    assert [each.name for each in club.page("Ann").opponents] == ["Cy", "Zoë"]
    assert club.page("o", True).others == ("Zoë",)


@pytest.mark.parametrize(
    ("part", "names"),
    [("AN", ["Ann", "Joanna"]), ("ann", ["Ann"]), ("zoe", ["Zoë"]), ("Ánna", ["Joanna"])],
)
def test_a_person_is_found_by_part_of_their_name(club, part, names):
    page = club.page(part, True)
    assert [page.standing.name, *page.others] == names


@pytest.mark.parametrize("asked", [("An", None), ("%", True), ("*", True)])
def test_a_part_is_taken_literally_and_only_if_asked_for(club, asked):
    with pytest.raises(RefusedError, match="Nobody of that name"):
        club.page(*asked)


def test_points_are_written_only_when_they_change(club):
    before = club.database.total_changes
    club.hold(1, 900, Ann=1, Bob=2, Zoë=3)
    assert (club.database.total_changes - before, club.table(301)) == (1, [])
    club.hold(1, 900, Ann=2, Bob=1, Zoë=3)
    assert club.table(301) == [("Ann", 0, 0, 0, 12)]
    assert club.page("Bob").standing.points == 0


def test_pages_of_past_tournaments_miss_none_that_ended_in_the_same_moment(club):
    for number in range(2, 41):
        club.hold(number, 200 + number // 3, Ann=1, Bob=2)
    page = partial(tournaments.finished, database=club.database)
    first = page(None)
    last = page(first.next)
    dates = [each.date for each in first.tournaments + last.tournaments]
    assert (dates, last.next) == ([200 + number // 3 for number in range(40, 0, -1)], None)


def test_whoever_leaves_the_game_to_a_bot_finishes_behind():
    ann, bob = World().table("Ann", "Bob", target=20)
    bob.ask("leave")
    finish(ann)
    (record,) = ann.ask("player", name="Bob")["opponents"]
    assert record == {"name": "Ann", "games": 1, "ahead": 0, "behind": 1}
