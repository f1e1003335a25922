"""The tutorial and the puzzles."""

from nox_client.commands.call import Call
from nox_client.commands.command import OFF_TABLE, Key, command
from nox_client.commands.conditions import only_watches
from nox_client.exercises.lesson import Lesson
from nox_client.exercises.puzzles import Puzzles
from nox_client.language import Words, _
from nox_client.session.changes import Arrived
from nox_client.session.client import Client


@command("tutorial", _("learn Nox in three minutes"), *OFF_TABLE, unless=[only_watches])
async def tutorial(call: Call) -> None:
    call.client.open("lesson", Lesson(call.client.profile, call.client.language))


def _unanswered(client: Client) -> Words | None:
    if isinstance(client.here, Puzzles) and client.here.takes_move:
        return _("Make the move that you think is best; the explanation follows.")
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
