"""Adds puzzles from seeded games to the client's book. Those that it has stay as they are."""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from random import Random

from nox_client.puzzles.book import BOOK, Book
from nox_client.puzzles.puzzle import Puzzle
from nox_protocol.game.game import Game, Setup
from nox_protocol.game.move import Move
from nox_protocol.game.position import Position
from nox_protocol.game.puzzle import effect_of
from nox_protocol.game.scoring import VARIANTS, VariantName
from nox_server.bots.learned.puzzles import solve
from nox_server.bots.learned.search import best_of, evaluate_with_reply
from nox_server.bots.levels import hard
from nox_server.bots.simple import easy, medium

TABLES: tuple[tuple[VariantName, int], ...] = (
    ("standard", 2),
    ("standard", 3),
    ("harsh", 2),
    ("standard", 4),
    ("harsh", 3),
)
# Left alone, the plainest kinds would fill the book.
MOST_OF = {
    "wins the game": 0.04,
    "ends the round": 0.2,
    "easy finds it": 0.25,
    "medium finds it": 0.2,
}
_PER_GAME = 2


def grow(book: Book, games: int) -> Book:
    puzzles = list(book.puzzles)
    for number in range(book.games, book.games + games):
        puzzles += _from_game(number, Counter(kind_of(p.position, p.best) for p in puzzles))
    return Book(book.games + games, tuple(puzzles))


def kind_of(position: Position, best: Move) -> str:
    outcome = position.outcome(best)
    if outcome.points is not None:
        return "wins the game" if outcome.winners else "ends the round"
    for bot in (easy, medium):
        if effect_of(position, bot(position, Random(0))) == effect_of(position, best):
            return f"{bot.__name__} finds it"
    return "both miss it"


def _from_game(number: int, kinds: Counter[str]) -> list[Puzzle]:
    random = Random(number)
    states = list(_play(number, random))
    random.shuffle(states)
    # One a round, because neighbouring positions ask the same question.
    by_round: dict[int, Puzzle] = {}
    for game in states:
        if len(by_round) == _PER_GAME or (rounds := len(game.rounds)) in by_round:
            continue
        position = game.seen_from(game.round.active)
        kind = kind_of(position, best_of(evaluate_with_reply(position)))
        if kinds[kind] <= MOST_OF.get(kind, 1) * kinds.total() and (solution := solve(position)):
            by_round[rounds] = Puzzle.of(position, rounds, solution)
            kinds[kind] += 1
    return list(by_round.values())


def _play(number: int, random: Random) -> Iterator[Game]:
    variant, seats = TABLES[number % len(TABLES)]
    seed = sha256(f"puzzles {number}".encode()).digest()
    game = Game.begin(Setup(seats, variant, VARIANTS[variant].target, seed))
    bots = random.choices([medium, hard], k=seats)
    while not game.winners:
        yield game
        game = game.play(bots[game.round.active](game.seen_from(game.round.active), random))


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, help="how many more games to search; 0 only counts")
    parser.add_argument("--book", type=Path, default=BOOK)
    chosen = parser.parse_args(arguments)
    book = grow(Book.read(chosen.book) if chosen.book.exists() else Book(), chosen.games)
    chosen.book.write_bytes(book.encoded())
    print(f"{len(book.puzzles)} puzzles from {book.games} games")
    for tally in (
        Counter(f"{p.variant} at {len(p.kitties)}" for p in book.puzzles),
        Counter(kind_of(p.position, p.best) for p in book.puzzles),
        Counter(f"rated from {p.rating // 200 * 200:4}" for p in book.puzzles),
    ):
        print(", ".join(f"{name}: {count}" for name, count in sorted(tally.items())))


if __name__ == "__main__":
    main()
