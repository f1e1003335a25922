"""The tutorial: one scripted round on the real table."""

import asyncio
from typing import NamedTuple

from nox_client.errors import ClientError
from nox_client.exercises.exercise import Exercise
from nox_client.language import CardName, Language, Shape, Worded, Words, _, joined
from nox_client.profile.profile import Profile
from nox_client.replay.move_log import MoveLog
from nox_client.replay.views import local_view
from nox_client.wording.narration import tell_worth
from nox_protocol.game.cards import Colour
from nox_protocol.game.game import Game, Setup
from nox_protocol.game.kitty import Kitty
from nox_protocol.game.move import Move
from nox_protocol.game.record import Participant
from nox_protocol.game.round import Round

REPLY_SECONDS = 1.0
_YOU, _TUTOR = 0, 1
_TARGET = 40


class Task(NamedTuple):
    topic: Words
    text: Words
    move: Move
    reply: Move | None = None
    keys: Words = ""
    """What the full screen adds about making the move."""


TASKS = (
    Task(
        _("A new stack"),
        _(
            "Each player has a kitty: their row of cards, which scores for them. "
            "Pick {card} and start a new stack in yours.",
            card=CardName(9),
        ),
        Move(9, _YOU),
        Move(7, _TUTOR),
    ),
    Task(
        _("The three colours"),
        _(
            "A kitty needs all three colours. Yours is worth {worth}: nothing now, "
            "but its sum once it has {colour}. Add {card} to it.",
            worth=tell_worth(Kitty.of([(4,), (14,), (9,)])),
            colour=Shape(Colour.ORANGE),
            card=CardName(3),
        ),
        Move(3, _YOU),
        Move(13, _TUTOR, 8),
    ),
    Task(
        _("Covering"),
        (
            _(
                "A card can cover one of its own colour, and only top cards count. "
                "Put {card} on your {top}.",
                card=CardName(10),
                top=CardName(3),
            )
        ),
        Move(10, _YOU, 3),
        Move(5, _YOU, 14),
        keys=Worded(_("Aim with the letter under it.")),
    ),
    Task(
        _("Spoiling"),
        _(
            "Ouch! The Tutor covered your {lost}. You too can play to any kitty. "
            "Put {card} on the Tutor's {top}.",
            lost=CardName(14),
            card=CardName(1),
            top=CardName(15),
        ),
        Move(1, _TUTOR, 15),
        Move(11, _TUTOR),
    ),
    Task(
        _("Merging"),
        _(
            "Two stacks with the same number on top merge, and count once. "
            "Put {card} on the Tutor's {top}.",
            card=CardName(7),
            top=CardName(12),
        ),
        Move(7, _TUTOR, 12),
        Move(2, _YOU),
    ),
    Task(
        _("Ending a round"),
        _(
            "A sixth stack ends the round, and every kitty scores. "
            "The game ends at a target, here {target}. Add {card} to your kitty to win.",
            target=_TARGET,
            card=CardName(15),
        ),
        Move(15, _YOU),
    ),
)


class Lesson(Exercise):
    def __init__(self, profile: Profile, language: Language) -> None:
        self._profile = profile
        learner, tutor = language.plain(_("Learner")), language.plain(_("Tutor"))
        self._players = Participant(learner), Participant(tutor, "easy")
        kitties = (Kitty.of([(4,), (14,)]), Kitty.of([(15,), (12,), (8,)]))
        deck = (1, 11, 7, 2, 15, 6, 8, 4, 12, 14, 6, 9, 13, 5, 3, 10)
        dealt = Round(((9, 3, 10), (7, 13, 5)), kitties, deck, _YOU)
        self._game = Game(Setup(2, "standard", _TARGET, b""), dealt, _YOU, (0, 0))
        self.view = local_view(self._game, self._players, _YOU)
        self.log = MoveLog(self.view)
        self._set(0)

    def play(self, move: Move) -> None:
        """Unless it ends the round, `reply` must follow."""
        if move != self.task.move:
            how = Worded(
                _("Pick the card, then a letter, then Enter."),
                self.task.text,
            )
            raise ClientError(joined([_("That is not this lesson's move."), how]))
        self.takes_move = False
        self._make(move)
        if self.view.winners:
            self._profile.prefer(newcomer=False)
            self.title = _("Well played")
            self.text = _(
                "That is all of Nox. Rounds go on until somebody's total reaches the target."
            )

    async def reply(self) -> None:
        move = self.task.reply
        assert move is not None
        await asyncio.sleep(REPLY_SECONDS)
        self._answer(move)

    @property
    def done(self) -> int:
        """How many of the tasks."""
        return TASKS.index(self.task) + (not self.takes_move)

    def skip(self, tasks: int) -> None:
        """Do the first of them at once."""
        for task in TASKS[:tasks]:
            self.play(task.move)
            if task.reply is not None:
                self._answer(task.reply)

    def _answer(self, move: Move) -> None:
        self._set(TASKS.index(self.task) + 1)
        self._make(move)

    def _set(self, index: int) -> None:
        task = self.task = TASKS[index]
        self.text, self.takes_move = task.text, True
        self.title = _(
            "Lesson {number} of {count}: {topic}",
            number=index + 1,
            count=len(TASKS),
            topic=task.topic,
        )

    def _make(self, move: Move) -> None:
        self._game = self._game.play(move)
        before, self.view = self.view, local_view(self._game, self._players, _YOU)
        self.log.take(before, self.view)
