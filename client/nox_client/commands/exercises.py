"""The tutorial the puzzles, and asking for an answer."""

from nox_client.commands.call import Call
from nox_client.commands.command import OFF_TABLE, Key, command
from nox_client.commands.conditions import only_watches
from nox_client.exercises.exercise import Exercise
from nox_client.exercises.lesson import Lesson
from nox_client.exercises.puzzles import Puzzles
from nox_client.exercises.second_try import reason
from nox_client.language import Words, _
from nox_client.replay.replay import Replay
from nox_client.session.changes import Arrived, Stepped
from nox_client.session.client import Client


@command("tutorial", _("learn Nox in three minutes"), *OFF_TABLE, unless=[only_watches])
async def tutorial(call: Call) -> None:
    call.client.open("lesson", Lesson(call.client.profile, call.client.language))


def _unanswered(client: Client) -> Words | None:
    if isinstance(client.here, Puzzles) and client.here.judgement is None:
        return _("Make the move that you think is best, or ask for the answer.")
    return None


@command(
    "puzzles",
    _("find the best move in one position after another"),
    *OFF_TABLE,
    Key("z", _("puzzles"), "lobby", minor=True),
    Key("z", _("puzzles"), "tournament", rank=2),
    Key("space", _("next puzzle"), "puzzle"),
    unless=[only_watches, _unanswered],
)
async def puzzles(call: Call) -> None:
    client = call.client
    if isinstance(client.here, Puzzles):
        client.here.set_next()
        client.tell(Arrived())
    else:
        client.open("puzzle", Puzzles(client.profile, client.language))


def _no_answer(client: Client) -> Words | None:
    if isinstance(client.here, Replay) and not client.here.mistake:
        return _("That is for one of the costly moves that the review finds.")
    return None


def _answer_label(client: Client) -> Words:
    return "" if isinstance(client.here, Exercise) and client.here.revealed else _("answer")


@command(
    "why",
    _("the best move here, and the reason"),
    "replay",
    Key("h", _answer_label, "puzzle", "second_try"),
    unless=[_no_answer],
)
async def why(call: Call) -> None:
    if isinstance(place := call.client.here, Exercise):
        place.reveal()
        call.client.tell(Stepped())
    elif mistake := (replay := call.replay).mistake:
        for line in (*replay.compare(mistake), reason(replay, mistake)):
            call.say(line)
