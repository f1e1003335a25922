"""A game's moves so far, as steps to animate and as lines to read."""

from collections.abc import Container, Iterable
from contextlib import suppress
from operator import itemgetter

from nox_client.language import Words, _
from nox_client.replay.steps import Step, steps_of
from nox_client.wording import narration
from nox_client.wording.awards import awards, credit, luck_and_skill
from nox_protocol.game.kitty import Kitty
from nox_protocol.game.move import IllegalMoveError, Move
from nox_protocol.wire.archive import Fortunes
from nox_protocol.wire.events import View


class MoveLog:
    def __init__(self, view: View) -> None:
        self.view = view
        self.steps: dict[int, Step] = {}
        """By turn. Those that were missed can be filled in."""
        self.recent: tuple[Step, ...] = ()
        """What has happened in this round since the person last moved."""
        self.lines: tuple[Words, ...] = ()
        self.luck: Fortunes = ()
        self.summary: View | None = None
        """A view that tells how a round ended, until the person has read it."""
        self._entries: list[tuple[float, Words]] = []
        # A game that was taken back begins where that round's end has been read.
        taken_back = view.altered and not view.winners
        self._summarised = view.ending.turn if view.ending and taken_back else 0

    @property
    def has_gaps(self) -> bool:
        return len(self.steps) < self.view.turn

    def take(self, before: View | None, view: View, news: Iterable[Words] = ()) -> list[Words]:
        """Returns the lines that were added: `news`, and then the move that `view` shows."""
        self.view, lines = view, list(news)
        last = view.last if before is None or before.turn != view.turn else None
        self._entries += [(view.turn + (-0.5 if last else 0.5), line) for line in lines]
        if last is not None:
            ended = len(view.rounds) if view.ending and view.ending.turn == view.turn else 0
            known = before is not None and len(before.seats) == len(view.seats)
            kitty = Kitty.of(before.seats[last.seat].kitty if before and known else ())
            lines += self._note(Step(view.turn, last, kitty, ended, view.last_by_stand_in))
        self._gather()
        if view.ending is not None and view.ending.turn != self._summarised:
            self.summary, self._summarised = view, view.ending.turn
        if view.called is not None and view.called == view.you:
            self.summary = None
        return lines

    def fill_in(self, moves: Iterable[Move], stand_ins: Container[int] = ()) -> None:
        """`moves` are the game's, from the first."""
        with suppress(IllegalMoveError):
            for step in steps_of(moves, self.view):
                if step.turn not in self.steps and step.turn <= self.view.turn:
                    self._note(step._replace(stand_in=step.turn in stand_ins))
        self._entries.sort(key=itemgetter(0))
        self._gather()

    def tell(self, step: Step) -> Words:
        then = narration.as_of(self.view, step.turn)
        return narration.tell_move(then, step.played, stand_in=step.stand_in)

    def told_since(self, turn: int) -> list[Words]:
        return [line for at, line in self._entries if at > turn + 0.5]

    def awards(self) -> tuple[tuple[Words, Words], ...]:
        moves = {turn: step.played for turn, step in self.steps.items()}
        view = self.view
        return (*credit(view), *luck_and_skill(view, self.luck), *awards(view, moves))

    def _note(self, step: Step) -> list[Words]:
        view, self.steps[step.turn] = self.view, step
        lines = [self.tell(step)]
        if step.ends_round and view.ending and view.ending.turn == step.turn:
            lines.append(narration.tell_round_end(view))
        elif step.ends_round:
            lines.append(_("Round {number} is over", number=step.ends_round))
        self._entries += [(step.turn, line) for line in lines]
        return lines

    def _gather(self) -> None:
        view, recent = self.view, list[Step]()
        self.lines = tuple(map(itemgetter(1), self._entries))
        for turn in range(view.turn, view.turn - len(view.seats), -1):
            step = self.steps.get(turn)
            if step is None or step.ends_round or (step.played.by == view.you and recent):
                break
            recent.insert(0, step)
            if step.played.by == view.you:
                break
        self.recent = tuple(recent)
