"""The tutorial, the puzzles, and asking the coach for more."""

from typing import get_args

from nox_client.commands.call import Call
from nox_client.commands.command import OFF_TABLE, Key, command
from nox_client.commands.conditions import no_costly_move, only_watches
from nox_client.errors import ClientError
from nox_client.exercises.exercise import Exercise
from nox_client.exercises.lesson import Lesson
from nox_client.exercises.puzzles import Puzzles
from nox_client.exercises.threat import Threat
from nox_client.language import Words, _, joined
from nox_client.puzzles.progress import Progress
from nox_client.puzzles.themes import Theme
from nox_client.session.changes import Arrived, Refreshed, Stepped
from nox_client.session.client import Client
from nox_client.sheets.comparison import comparison_of
from nox_client.sheets.sheet import Action, Column, Row, Sheet
from nox_client.wording.puzzles import THEMES, WHAT_TO_TYPE


@command("tutorial", _("learn Nox in three minutes"), *OFF_TABLE, unless=[only_watches])
async def tutorial(call: Call) -> None:
    call.client.open("lesson", Lesson(call.client.profile, call.client.language))


def _unanswered(client: Client) -> Words | None:
    if not isinstance(client.here, Puzzles) or client.here.judgement:
        return None
    how = _("Make the move that you think is best, or ask for the answer.")
    return joined([_("Answer this puzzle first."), WHAT_TO_TYPE if client.face.prints else how])


@command(
    "puzzles",
    _("find the best move in one position after another; themes lists your record in each"),
    *OFF_TABLE,
    Key("z", _("puzzles"), "lobby", minor=True),
    Key("z", _("puzzles"), "tournament", rank=2),
    "puzzle",
    takes=_("[themes or THEME]"),
    unless=[only_watches],
)
async def puzzles(call: Call) -> None:
    client, words = call.client, call.words
    theme: Theme | None = next((each for each in get_args(Theme) if each == words), None)
    if words not in ("", "mixed", theme):
        await themes(call)
    elif not isinstance(client.here, Puzzles):
        client.open("puzzle", Puzzles(client.profile, client.language, theme))
    elif not words and (refusal := _unanswered(client)):
        raise ClientError(refusal)
    else:
        client.here.theme = theme if words else client.here.theme
        client.here.set_next()
        client.tell(Arrived())


@command("another", "", Key("space", _("next"), "puzzle"), unless=[_unanswered])
async def another(call: Call) -> None:
    await puzzles(call)


@command("themes", "", Key("t", _("themes"), "puzzle", rank=1))
async def themes(call: Call) -> None:
    progress = Progress.of(call.client.profile)

    def row(word: str, name: Words, about: Words, solved: int, tried: int) -> Row:
        record = _("{solved} of {tried} solved", solved=solved, tried=tried) if tried else ""
        return Row((name, about, record), Action("puzzles", word))

    rows = [row("mixed", _("Mixed"), _("every theme"), progress.solved, progress.tries)]
    rows += [row(word, *told, *progress.record(word)) for word, told in THEMES.items()]
    columns = Column(), Column(rank=1), Column(right=True)
    call.show(lambda: Sheet(_("Puzzle themes"), rows, columns))


def _no_answer(client: Client) -> Words | None:
    return None if isinstance(client.here, Exercise) else no_costly_move(client)


def _answer_label(client: Client) -> Words:
    return "" if comparison_of(client.here) else _("answer")


@command(
    "why",
    _("the best move here, and the reason"),
    Key("h", _answer_label, "puzzle", "second_try", "replay", rank=-1),
    unless=[_no_answer],
)
async def why(call: Call) -> None:
    if isinstance(place := call.client.here, Exercise):
        place.reveal()
        call.client.tell(Stepped())
    elif mistake := call.replay.mistake:
        call.replay.revealed.add(mistake.turn)
        call.client.tell(Refreshed())
    # A puzzle tells its own reason.
    if call.asker.prints and not isinstance(place, Puzzles) and (compared := comparison_of(place)):
        call.show(compared.sheet)


def _no_advice(client: Client) -> Words | None:
    return None if comparison_of(client.here) else _("Ask for a hint or an answer first.")


@command(
    "compare",
    _("after a hint or an answer, the best three moves and their chances"),
    Key("h", _("compare"), "playing"),
    Key("h", _("compare"), "puzzle", "replay", "second_try", rank=-1),
    unless=[_no_advice],
)
async def compare(call: Call) -> None:
    if compared := comparison_of(call.client.here):
        call.show(compared.sheet)


def _nothing_to_fear(client: Client) -> Words | None:
    compared = comparison_of(client.here)
    return None if compared and compared.feared else _("The reason here is not a reply to fear.")


@command(
    "threat",
    _("after a hint or an answer, the reply that there is to fear"),
    "playing",
    "replay",
    "second_try",
    "puzzle",
    unless=[_no_advice, _nothing_to_fear],
)
async def threat(call: Call) -> None:
    if (compared := comparison_of(call.client.here)) and compared.feared:
        call.client.open("threat", Threat(compared.view, compared.other.move, compared.feared))
