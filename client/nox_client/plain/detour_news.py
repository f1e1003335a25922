"""Says where a replay or an exercise stands."""

from collections.abc import Iterator

from nox_client.exercises.exercise import Judgement
from nox_client.exercises.lesson import Lesson
from nox_client.exercises.puzzles import Puzzles
from nox_client.exercises.second_try import SecondTry
from nox_client.exercises.threat import Threat
from nox_client.language import BETWEEN_SENTENCES, Words, _, commas, joined
from nox_client.plain import position
from nox_client.replay.replay import Replay
from nox_client.session.client import Client
from nox_client.session.shuffle_check import check_record
from nox_client.sheets.situation import after_tutorial
from nox_client.wording import narration
from nox_client.wording.puzzles import WHAT_TO_TYPE
from nox_client.wording.typed_moves import shortest
from nox_protocol.wire.events import View


def of_detour(client: Client, *, arrived: bool) -> Iterator[Words]:
    match place := client.here:
        case Replay():
            yield from _of_replay(place, arrived=arrived)
        case Lesson():
            yield from _of_lesson(client, place, arrived=arrived)
        case Puzzles(judgement=Judgement(text=verdict)):
            yield from (
                verdict,
                place.text if place.revealed else _("Type another move, or why for the answer."),
                joined([place.standing, _("Press Enter for the next puzzle.")]),
            )
        case Puzzles():
            yield from (place.title, place.standing, place.setting, position.totals(place.view))
            yield from _to_move(place.view)
            yield WHAT_TO_TYPE
        case Threat():
            yield from (place.title, place.text, _("Type table to hear it, or close to go back."))
        case SecondTry(judgement=Judgement(text=verdict)):
            yield verdict
        case SecondTry():
            yield position.totals(place.view)
            yield from (*_to_move(place.view), _("Type a move, or close to go back."))


def _to_move(view: View) -> Iterator[Words]:
    yield from position.table(view, turn=False)
    yield position.your_turn(view)


def _of_replay(replay: Replay, *, arrived: bool) -> Iterator[Words]:
    if arrived and not replay.mistake:
        yield _("A replay of {names}.", names=commas(replay.names))
        yield check_record(replay.record).text
        yield _(
            "Press Enter for each move. Type table for every hand, close to stop, or help for more."
        )
    elif not arrived:
        yield joined(
            [replay.whereabouts, (replay.moves_so_far() or [_("A new deal")])[-1]],
            BETWEEN_SENTENCES,
        )
    if replay.round_ended:
        yield from (narration.tell_round_end(replay.view), *position.round_summary(replay.view))
    if found := replay.mistake:
        view = replay.view_at(found)
        yield from (replay.title_of(found), position.totals(view), *position.table(view))
        yield from (position.hand(view), replay.tell_made(found))
        yield _("Type retry and a better move, why for the answer, or playon to play on from here.")


def _of_lesson(client: Client, lesson: Lesson, *, arrived: bool) -> Iterator[Words]:
    view = lesson.view
    if not arrived:
        # The end of the round follows the last move in the log, and is told with its summary.
        yield lesson.log.lines[-2 if view.winners else -1]
    if lesson.log.summary is not None:
        yield from position.round_summary(lesson.log.summary)
        lesson.log.summary = None
    if view.winners:
        yield from (narration.tell_result(view), lesson.title, lesson.text)
        yield joined([after_tutorial(client), _("Press Enter for it. Type quit to finish.")])
    elif lesson.takes_move:
        yield from _to_move(view) if arrived else [position.your_turn(view)]
        yield from (lesson.title, lesson.text)
        yield _("Type {move}", move=shortest(lesson.task.move, view))
