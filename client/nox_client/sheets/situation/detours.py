"""The situation in a replay or an exercise."""

from nox_client.exercises.exercise import Exercise
from nox_client.exercises.lesson import Lesson
from nox_client.exercises.puzzles import Puzzles
from nox_client.exercises.second_try import reason
from nox_client.exercises.threat import Threat
from nox_client.language import Percent, Worded, Words, _
from nox_client.replay.replay import Replay
from nox_client.session.client import Client
from nox_client.session.shuffle_check import check_record
from nox_client.session.solo_games import has_saved_game
from nox_client.sheets.situation.parts import Advice, Situation, Status, Tone
from nox_client.sheets.situation.table import PICK, about_round, at_round_end
from nox_client.wording import labels, narration


def of_replay(replay: Replay, narrow: bool) -> Situation:
    view, verdict = replay.view, check_record(replay.record)
    place = (replay.short_whereabouts,) if narrow else (_("Replay"), replay.whereabouts)
    if mistake := replay.mistake:
        chances = _(
            "Made {made}, best {best}",
            made=Percent(mistake.chance),
            best=Percent(mistake.better_chance),
        )
        status = Status(
            (_("Move {number}", number=mistake.turn + 1),) if narrow else place, chances
        )
        if mistake.turn in replay.revealed:
            return Situation(status, Advice(reason(replay, mistake)))
        ways = Worded(_("Press t to try again, or h for the answer."))
        return Situation(status, Advice(replay.tell_made(mistake), ways))
    status, first = Status(place), narration.tell_round_end(view) if replay.round_ended else ""
    if view.winners:
        first = _("The game is over: {result}", result=narration.tell_result(view))
    elif not (narrow or replay.round_ended):
        status = Status(place, _("{name} to move", name=view.seats[view.active or 0].name))
    if verdict.grade == "failed":
        return Situation(status, Advice(first, verdict.text, second_tone="bad"))
    return Situation(status, Advice(first or (replay.moves_so_far() or [""])[-1]))


def after_tutorial(client: Client) -> Words:
    if has_saved_game(client):
        return _("Next is your saved game.")
    return _("Next is a first game, against easy bots.")


def of_exercise(client: Client, exercise: Exercise, narrow: bool) -> Situation:
    match exercise:
        case Threat():
            status = Status((exercise.title,), _("WHAT IF"), "badge")
            return Situation(status, Advice(exercise.text))
        case Lesson():
            return _lesson(client, exercise, narrow)
        case Puzzles():
            return _puzzle(exercise, narrow)
    return _second_try(exercise, narrow)


def _lesson(client: Client, lesson: Lesson, narrow: bool) -> Situation:
    log, place = lesson.log, about_round(lesson.log, narrow)
    if log.summary is not None:
        return Situation(Status(place, _("GAME OVER"), "badge"), at_round_end(log, log.summary))
    if lesson.view.winners:
        way_on = after_tutorial(client), " ", Worded(_("Press Enter."))
        return Situation(Status((_("Game over"),)), Advice(lesson.text, way_on, second_tone="text"))
    if lesson.takes_move:
        advice = Advice((_("Your turn."), " ", PICK), "", "accent")
        return Situation(Status(place, _("YOUR TURN"), "badge"), advice)
    waiting = _("Waiting for {name}.", name=narration.who(lesson.view, 1))
    return Situation(Status(place), Advice(waiting))


def _puzzle(puzzle: Puzzles, narrow: bool) -> Situation:
    place = puzzle.title, "" if narrow else _("{number} to draw", number=puzzle.view.deck)
    tone: Tone
    if (judgement := puzzle.judgement) is None:
        status, text, tone = Status(place, _("YOUR TURN"), "badge"), _task(narrow), "accent"
    elif judgement.good:
        status, text, tone = Status(place, _("SOLVED"), "good"), judgement.text, "good"
    else:
        status, text, tone = Status(place, _("MISSED"), "alarm"), judgement.text, "bad"
    return Situation(status, Advice(text, puzzle.standing, tone, "text"))


def _second_try(attempt: Exercise, narrow: bool) -> Situation:
    view, judgement = attempt.view, attempt.judgement
    variant = "" if view.variant == "standard" else labels.of_variant(view.variant)
    place = attempt.title, _("to {target}", target=view.target_points), variant
    status = Status(place, _("SECOND TRY"), "badge")
    if judgement is None:
        return Situation(status, Advice(_task(narrow), "", "accent"))
    return Situation(status, Advice(judgement.text, "", "good" if judgement.good else "text"))


def _task(narrow: bool) -> Words:
    pick = Worded(_("Pick a card: 1, 2, 3."), PICK.touch) if narrow else PICK
    return _("Find the best move."), " ", pick
