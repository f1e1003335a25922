"""A place in a finished game, which can move in both directions."""

from itertools import pairwise

from msgspec.structs import replace

from nox_client.errors import ClientError, text_of
from nox_client.language import Percent, Words, _
from nox_client.replay.timeline import Timeline
from nox_client.replay.views import local_view
from nox_client.wording import narration
from nox_protocol.game.game import Game
from nox_protocol.game.move import IllegalMoveError, Move
from nox_protocol.game.record import Record
from nox_protocol.wire.archive import Mistake, Review
from nox_protocol.wire.events import View
from nox_protocol.wire.text import name_key


class Replay:
    """Each round has a frame before each of its moves, and a last one that shows how it ended."""

    def __init__(self, record: Record, name: str = "") -> None:
        self.record = record
        try:
            self._timeline = Timeline(record)
        except IllegalMoveError as error:
            raise ClientError(
                _("That game cannot be replayed. {cause}", cause=text_of(error))
            ) from error
        seats = [[*(each.name for each in p.earlier), p.name] for p in record.players]
        self.names = [narration.together(*names) for names in seats]
        own = [n for n, names in enumerate(seats) if name_key(name) in map(name_key, names)]
        people = [seat for seat, player in enumerate(record.players) if not player.bot]
        self.seat = (own or people or [0])[0]
        """Whose moves a review is about."""
        self.round_ends = self._timeline.round_ends
        """How many moves had been made when each round ended."""
        self._frames = [
            (turn, turn == end)
            for start, end in pairwise([0, *self.round_ends])
            for turn in range(start, end + 1)
        ]
        self.frame = 0
        self.reviews: dict[int, Review] = {}
        """By seat."""
        self.revealed: set[int] = set()
        """The turns of the mistakes whose answers have been asked for."""

    @property
    def game(self) -> Game:
        return self._timeline.at(self._frames[self.frame][0])

    @property
    def round_ended(self) -> bool:
        return self._frames[self.frame][1]

    @property
    def view(self) -> View:
        return local_view(self.game, self.record.players, None)

    @property
    def round_number(self) -> int:
        return len(self.game.rounds) + (not self.round_ended)

    @property
    def whereabouts(self) -> Words:
        return _(
            "Round {round} of {rounds}, after move {move} of {moves}",
            round=self.round_number,
            rounds=len(self.round_ends),
            move=self.game.turn,
            moves=len(self.record.moves),
        )

    @property
    def short_whereabouts(self) -> Words:
        return _(
            "Round {round} of {rounds}, move {move} of {moves}",
            round=self.round_number,
            rounds=len(self.round_ends),
            move=self.game.turn,
            moves=len(self.record.moves),
        )

    @property
    def mistake(self) -> Mistake | None:
        """The reviewed seat's, if its move here was a costly one."""
        if (review := self.reviews.get(self.seat)) is None or self.round_ended:
            return None
        return next((each for each in review.mistakes if each.turn == self.game.turn), None)

    def step(self, frames: int) -> None:
        self.frame = min(max(self.frame + frames, 0), len(self._frames) - 1)

    def step_round(self, direction: int) -> None:
        """To the next or the previous start of a round, or to the end of the game."""
        self.step(direction)
        while 0 < self.frame < len(self._frames) - 1 and not self._frames[self.frame - 1][1]:
            self.step(direction)

    def go_to(self, turn: int) -> None:
        self.frame = self._frames.index((turn, False))

    def moves_so_far(self) -> list[Words]:
        game, view = self.game, self.view
        start = (self._timeline.at(game.turn - 1) if self.round_ended else game).ending_turn
        states = self._timeline.between(start + 1, game.turn)
        return [
            narration.tell_move(
                narration.as_of(view, state.turn),
                state.last,
                stand_in=state.turn in self.record.stand_ins,
            )
            for state in states
            if state.last
        ]

    def accept(self, review: Review) -> None:
        """Raises ClientError unless `review` makes sense for this game."""
        record = self.record
        shapes = {len(row) for row in review.chances}, len(review.chances)
        if (
            review.commitment != record.commitment
            or review.seat >= len(record.players)
            or shapes != ({len(record.players)}, len(record.moves[:: review.stride]))
            or any(each.turn >= len(record.moves) for each in review.mistakes)
            or any(self._timeline.at(m.turn).round.active != review.seat for m in review.mistakes)
            or any(
                m.better not in self._timeline.at(m.turn).seen_from(review.seat).legal_moves()
                for m in review.mistakes
            )
        ):
            raise ClientError(_("The server's review does not fit this game."))
        chances = tuple(review.chances[turn // review.stride] for turn in range(len(record.moves)))
        self.reviews[review.seat] = replace(review, chances=chances, stride=1)

    def made_instead(self, mistake: Mistake) -> Move:
        return Move(*self.record.moves[mistake.turn])

    def tell_made(self, mistake: Mistake) -> Words:
        made = narration.name_move(self.view_at(mistake), self.made_instead(mistake))
        return _("Made ({chance}): {move}", chance=Percent(mistake.chance), move=made)

    def title_of(self, mistake: Mistake) -> Words:
        cost = Percent(mistake.better_chance - mistake.chance, 1)
        number = len(self._timeline.at(mistake.turn).rounds) + 1
        return _(
            "Round {round}, move {move}: cost {cost} of a win",
            round=number,
            move=mistake.turn + 1,
            cost=cost,
        )

    def view_at(self, mistake: Mistake) -> View:
        return local_view(self._timeline.at(mistake.turn), self.record.players, self.seat)
