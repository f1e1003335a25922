"""The move that a player is putting together: a card, then a place. All of it is local."""

from typing import NamedTuple

from textual.geometry import Region

from nox_client.sheets.board import PLACE_KEYS
from nox_client.tui.playfield.layout import Layout
from nox_protocol.game.move import Move
from nox_protocol.game.position import Position


class Place(NamedTuple):
    seat: int
    onto: int | None

    def region(self, position: Position, layout: Layout) -> Region:
        tops = position.kitties[self.seat].tops
        return layout.slot(self.seat, len(tops) if self.onto is None else tops.index(self.onto))


class Aim(NamedTuple):
    slot: int = 0
    """The cursor's place in the hand."""
    place: Place | None = None
    """Set once the card has been picked up."""
    keyed: tuple[Place, ...] = ()
    """The place of each key. One that has gone keeps its key, so no key changes its meaning."""

    @staticmethod
    def at(move: Move, position: Position) -> "Aim":
        slot = position.hand.index(move.card)
        return Aim(slot, Place(move.seat, move.onto)).follow(position)

    def move(self, position: Position) -> Move | None:
        return self.place and Move(position.hand[self.slot], *self.place)

    def places(self, position: Position) -> list[Place]:
        """New stacks first, from your own kitty on, so that those always have the same keys."""
        seats, card = len(position.kitties), position.hand[self.slot]
        order = [(position.you + step) % seats for step in range(seats)]
        places = [Place(n, onto) for n in order for onto in position.kitties[n].places(card)]
        return sorted(places, key=lambda place: place.onto is not None)

    def keys(self, position: Position) -> dict[str, Place]:
        legal = self.places(position) if self.place else ()
        return {key: at for key, at in zip(PLACE_KEYS, self.keyed, strict=False) if at in legal}

    def pick(self, slot: int, position: Position) -> "Aim":
        if slot >= len(position.hand):
            return self
        # Staying on the same kitty makes it easy to compare cards.
        place = self.place or Place(position.you, None)
        if place not in Aim(slot).places(position):
            place = Place(place.seat, None)
        return Aim(slot, place).follow(position)

    def follow(self, position: Position) -> "Aim":
        """If its place has gone the card goes back, because Enter must not play it elsewhere."""
        if self.slot >= len(position.hand):
            return Aim()
        if self.place not in (places := self.places(position)):
            return Aim(self.slot)
        return self._replace(keyed=(*self.keyed, *(at for at in places if at not in self.keyed)))

    def step(self, across: int, down: int, position: Position, layout: Layout) -> "Aim":
        """To the next place on this row of the screen, or the nearest on the next row."""
        if self.place is None and down:
            return self.pick(self.slot, position)
        if self.place is None:
            return Aim((self.slot + across) % max(len(position.hand), 1))
        spots = {
            at: (layout.kitties[at.seat].y, at.region(position, layout).x)
            for at in self.places(position)
        }
        y, x = spots[self.place]
        rows = sorted({row for row, _ in spots.values()})
        y = rows[(rows.index(y) + down) % len(rows)]
        row = sorted((at for at in spots if spots[at][0] == y), key=spots.__getitem__)
        if not down:
            return self._replace(place=row[(row.index(self.place) + across) % len(row)])
        # The kitty above or below comes first, even if a card of its neighbour is nearer.
        middle = layout.kitties[self.place.seat].center[0]

        def distance(at: Place) -> tuple[float, int]:
            return abs(layout.kitties[at.seat].center[0] - middle), abs(spots[at][1] - x)

        return self._replace(place=min(row, key=distance))

    def cycle(self, step: int, position: Position) -> "Aim":
        if self.place is None:
            return Aim((self.slot + step) % max(len(position.hand), 1))
        places = sorted(self.places(position), key=lambda at: (at.seat, at.onto is None))
        return self._replace(place=places[(places.index(self.place) + step) % len(places)])
