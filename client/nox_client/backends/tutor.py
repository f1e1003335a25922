"""Teaches the game on the real table, with one scripted round."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable
from typing import Any, NamedTuple

from msgspec.structs import replace

from nox_client.backends.backend import Connected, Lesson, Report
from nox_client.browser import worded
from nox_client.errors import RequestRefusedError
from nox_client.profile.profile import Profile
from nox_client.replay.views import local_view
from nox_client.wording.narration import CardName, Phrase
from nox_protocol.game.cards import Colour
from nox_protocol.game.game import Game, Setup
from nox_protocol.game.kitty import Kitty
from nox_protocol.game.move import Move
from nox_protocol.game.record import Participant
from nox_protocol.game.round import Round
from nox_protocol.game.scoring import VariantName
from nox_protocol.wire import events, requests
from nox_protocol.wire.errors import Code
from nox_protocol.wire.message import Answer, Request

REPLY_SECONDS = 1.0
_NOT_HERE = "That is for real games."
_YOU, _TUTOR = 0, 1
_PLAYERS = (Participant("Learner"), Participant("Tutor", "easy"))


class Step(NamedTuple):
    topic: str
    why: Phrase
    task: Phrase
    move: Move
    typed: str
    reply: Move | None = None
    variant: VariantName = "standard"
    keys: str = ""


STEPS = (
    Step(
        "A new stack",
        ("Your kitty is the row with your name, and high cards in it are good. ",),
        ("Pick ", CardName(9), " and start a new stack in your kitty."),
        Move(9, _YOU),
        "9",
        Move(7, _TUTOR),
    ),
    Step(
        "The three colours",
        (
            "A kitty is worth the sum of its cards only if it shows all three colours. You lack ",
            Colour.ORANGE,
            ". ",
        ),
        ("Add ", CardName(3), " to your kitty."),
        Move(3, _YOU),
        "3",
        Move(13, _TUTOR, 8),
    ),
    Step(
        "Covering",
        ("A card can cover one of its own colour, and only top cards count. ",),
        ("Put ", CardName(10), " on your ", CardName(3), "."),
        Move(10, _YOU, 3),
        "10 on 3",
        Move(5, _YOU, 14),
        keys=" Aim with the letter under it.",
    ),
    Step(
        "Spoiling",
        ("Ouch! The Tutor covered your ", CardName(14), ". You too can play to any kitty. "),
        ("Put ", CardName(1), " on the Tutor's ", CardName(15), "."),
        Move(1, _TUTOR, 15),
        "1 on 15",
        Move(11, _TUTOR),
    ),
    Step(
        "Merging",
        ("Two stacks with the same number on top merge, and count once. ",),
        ("Put ", CardName(7), " on the Tutor's ", CardName(12), "."),
        Move(7, _TUTOR, 12),
        "7 on 12",
        Move(2, _YOU),
    ),
    Step(
        "Ending a round",
        ("A sixth stack ends the round. In a harsh game, like this, only the best kitty scores. ",),
        ("Add ", CardName(15), " to your kitty to pass the Tutor and end it."),
        Move(15, _YOU),
        "15",
        variant="harsh",
    ),
)
_FAREWELL = Lesson(
    "Well played", ("That is all of Nox. In a standard game the Tutor's 32 would score too.",)
)


def _opening() -> Game:
    kitties = (Kitty.of([(4,), (14,)]), Kitty.of([(15,), (12,), (8,)]))
    deck = (1, 11, 7, 2, 15, 6, 8, 4, 12, 14, 6, 9, 13, 5, 3, 10)
    dealt = Round(((9, 3, 10), (7, 13, 5)), kitties, deck, _YOU)
    return Game(Setup(len(_PLAYERS), "standard", 40, b""), dealt, _YOU, (0, 0))


class Tutor:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._requests: asyncio.Queue[tuple[Request[Any], asyncio.Future[Any]]] = asyncio.Queue()

    def ask(self, request: Request[Answer]) -> Awaitable[Answer]:
        answer: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._requests.put_nowait((request, answer))
        return answer

    async def reports(self) -> AsyncGenerator[Report]:
        """Ends when the learner leaves."""
        game, steps = _opening(), list(STEPS)
        yield Connected(_PLAYERS[_YOU].name)
        yield _lesson(steps[0])
        yield local_view(game, _PLAYERS, _YOU)
        while True:
            request, answer = await self._requests.get()
            match request:
                case requests.Leave():
                    return
                case requests.Recall():
                    answer.set_result(events.RecentChat(()))
                case requests.Play(_, card, seat, onto) if steps and steps[0].move == Move(
                    card, seat, onto
                ):
                    step = steps.pop(0)
                    yield local_view(game := game.play(step.move), _PLAYERS, _YOU)
                    answer.set_result(None)
                    if step.reply is None:
                        self._profile.prefer(newcomer=False)
                    else:
                        await asyncio.sleep(REPLY_SECONDS)
                        game = replace(game, setup=replace(game.setup, variant=steps[0].variant))
                        yield local_view(game := game.play(step.reply), _PLAYERS, _YOU)
                    yield _lesson(steps[0]) if steps else _FAREWELL
                case _ if not answer.done():
                    why = _try_again() if isinstance(request, requests.Play) else _NOT_HERE
                    answer.set_exception(RequestRefusedError(Code.NOT_ALLOWED, why))


def _lesson(step: Step) -> Lesson:
    title = f"Lesson {STEPS.index(step) + 1} of {len(STEPS)}: {step.topic}"
    return Lesson(title, (*step.why, *step.task), step.typed, worded(step.keys, ""))


def _try_again() -> str:
    return "That is not this lesson's move. " + worded(
        "Pick the card, then a letter, then Enter.", "Tap the card, then its place, then play."
    )
