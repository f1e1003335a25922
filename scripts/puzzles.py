"""Adds puzzles from seeded games to the client's book. Those that it has stay as they are."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import chain, compress
from math import ceil
from pathlib import Path
from random import Random
from typing import get_args

from msgspec.structs import asdict

from nox_client.puzzles.book import BOOK, Book, Entry
from nox_client.puzzles.puzzle import Puzzle
from nox_client.puzzles.themes import Kind, kind_of, theme_of
from nox_protocol.game.game import Game, Setup
from nox_protocol.game.move import Move
from nox_protocol.game.position import Position
from nox_protocol.game.puzzle import effect_of
from nox_protocol.game.scoring import VARIANTS, VariantName
from nox_server.bots.learned.puzzles import costs, solve
from nox_server.bots.learned.search import evaluate_moves
from nox_server.bots.levels import hard
from nox_server.bots.simple import easy, medium

TABLES: tuple[tuple[VariantName, int], ...] = (
    ("standard", 2),
    ("standard", 3),
    ("harsh", 2),
    ("standard", 4),
    ("harsh", 3),
)
# The largest share, of the book and of any ten in a row. Left alone, the plainest would fill it.
MOST_OF = {
    **dict.fromkeys(get_args(Kind), 0.38),
    "rival's stack": 0.3,
    "greedy": 0.45,
    "ends on its own stack": 0.06,
    "stopping": 0.17,
    "wins the game": 0.04,
}
_STOCK = 5
# Of the lead at first glance. With less, hardly any position is a puzzle.
_PROMISING = 0.03
Labels = frozenset[str]


def grow(book: Book, games: int) -> Iterator[Book]:
    """The book after each game. A find waits in stock until the book has room for its like."""
    puzzles, stock = list(book.puzzles), defaultdict[Labels, list[Entry]](list)
    shelved = [labels_of(p.position, p.best) for p in puzzles]
    for number in range(book.games, book.games + games):
        _search(number, stock)
        while fitting := _fitting(shelved, [labels for labels in stock if stock[labels]]):
            puzzles.append(stock[fitting].pop(0))
            shelved.append(fitting)
        yield Book(number + 1, tuple(puzzles))


def labels_of(position: Position, best: Move) -> Labels:
    effect = effect_of(position, best)
    # It draws lots between equal moves.
    greedy = any(effect_of(position, medium(position, Random(n))) == effect for n in range(8))
    theme, kind = theme_of(position, best), kind_of(best, position.you)
    marks = {
        "greedy": greedy,
        "wins the game": position.outcome(best).winners,
        "ends on its own stack": (theme, kind) == ("ending", "own stack"),
    }
    return frozenset([theme, kind, *filter(marks.get, marks)])


def _fitting(shelved: list[Labels], offered: list[Labels]) -> Labels | None:
    """Of those that there is room for, the rarest so far."""
    whole, lately = Counter(chain(*shelved)), Counter(chain(*shelved[-9:]))
    full = {
        label
        for label, share in MOST_OF.items()
        if whole[label] > share * len(shelved) or lately[label] >= ceil(share * 10)
    }
    return min((each for each in offered if not each & full), key=shelved.count, default=None)


def _search(number: int, stock: dict[Labels, list[Entry]]) -> None:
    random = Random(number)
    states = list(_play(number, random))
    random.shuffle(states)
    # One a round, because neighbouring positions ask the same question.
    used = set()
    for game in states:
        position, rounds = game.seen_from(game.round.active), len(game.rounds)
        if rounds in used or (move := _promising(position)) is None:
            continue
        if len(stock[labels_of(position, move)]) >= _STOCK or not (found := solve(position)):
            continue
        # The book has the solver in the first seat, which changes the order of the moves.
        position = Puzzle.of(position, rounds, found).position
        if found := solve(position):
            puzzle, labels = Puzzle.of(position, rounds, found), labels_of(position, found.best)
            entry = Entry(**asdict(puzzle), costs=costs(position, found), greedy="greedy" in labels)
            stock[labels].append(entry)
            used.add(rounds)


def _promising(position: Position) -> Move | None:
    moves, _, chances = evaluate_moves(position)
    best = moves[chances[:, 0].argmax()]
    close = compress(moves, chances[:, 0] > chances[:, 0].max() - _PROMISING)
    effect = effect_of(position, best)
    return best if all(effect_of(position, move) == effect for move in close) else None


def _play(number: int, random: Random) -> Iterator[Game]:
    variant, seats = TABLES[number % len(TABLES)]
    seed = sha256(f"puzzles {number}".encode()).digest()
    game = Game.begin(Setup(seats, variant, VARIANTS[variant].target, seed))
    bots = random.choices([easy, medium, hard], k=seats)
    while not game.winners:
        yield game
        game = game.play(bots[game.round.active](game.seen_from(game.round.active), random))


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, help="how many more games to search; 0 only counts")
    parser.add_argument("--book", type=Path, default=BOOK)
    chosen = parser.parse_args(arguments)
    book = Book.read(chosen.book) if chosen.book.exists() else Book()
    for longer in grow(book, chosen.games):
        chosen.book.write_bytes((book := longer).encoded())
    print(f"{len(book.puzzles)} puzzles from {book.games} games")
    for tally in (
        Counter(f"{p.variant} at {len(p.kitties)}" for p in book.puzzles),
        Counter(label for p in book.puzzles for label in labels_of(p.position, p.best)),
        Counter(f"rated from {p.rating // 200 * 200:4}" for p in book.puzzles),
    ):
        print(", ".join(f"{name}: {count}" for name, count in sorted(tally.items())))


if __name__ == "__main__":
    main()
