"""Every deal of a game, and its first player, as a function of one seed.

The seed mixes the server's secret with what the players' clients add, all from their operating
systems. SHA-256 stretches it, so anyone can repeat the deals in any language.
"""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import count

from nox_protocol.game.cards import DECK, Card

SEED_BYTES = 32


def commitment_to(secret: bytes) -> str:
    return sha256(secret).hexdigest()


def seed_of(secret: bytes, contributions: Iterable[bytes]) -> bytes:
    # Sorted, so that the server gains no choice of seeds from the order of the seats.
    return sha256(b"seed:" + secret + b"".join(sorted(contributions))).digest()


def first_player(seed: bytes, seats: int) -> int:
    return _below(seats, _stream(seed, "first"))


def shuffled_deck(seed: bytes, round_number: int) -> tuple[Card, ...]:
    """The deck for a round, counted from 1, top card first. This is Fisher and Yates's method."""
    stream = _stream(seed, f"deck {round_number}")
    deck = list(DECK)
    for place in range(len(deck) - 1, 0, -1):
        other = _below(place + 1, stream)
        deck[place], deck[other] = deck[other], deck[place]
    return tuple(deck)


def _stream(seed: bytes, purpose: str) -> Iterator[int]:
    for block in count():
        yield from sha256(seed + f"{purpose}:{block}".encode()).digest()


def _below(bound: int, stream: Iterator[int]) -> int:
    # Skipping the bytes past the last whole multiple keeps every result equally likely.
    fair = 256 - 256 % bound
    while (byte := next(stream)) >= fair:
        pass
    return byte % bound
