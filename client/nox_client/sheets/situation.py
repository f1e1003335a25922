"""Where the person is, and what they can do next, in a few words for the top and the bottom."""

import math
from typing import Literal, NamedTuple

from nox_client.exercises.exercise import Exercise
from nox_client.exercises.lesson import Lesson
from nox_client.exercises.puzzles import Puzzles
from nox_client.exercises.second_try import reason
from nox_client.exercises.threat import Threat
from nox_client.language import (
    BETWEEN_SENTENCES,
    Percent,
    Who,
    Worded,
    Words,
    _,
    commas,
    joined,
    ngettext,
    one_of,
)
from nox_client.replay.move_log import MoveLog
from nox_client.replay.replay import Replay
from nox_client.session.client import Client
from nox_client.session.shuffle_check import check_record
from nox_client.session.solo_games import has_saved_game
from nox_client.session.table import WARNING_SECONDS, Table
from nox_client.sheets.board import Board
from nox_client.sheets.menus import enterable, gathering
from nox_client.sheets.past import results
from nox_client.sheets.sheet import Action, Sheet, Trend
from nox_client.sheets.tournament import own_part, remarks, what_next
from nox_client.wording import company, holdups, labels, narration, tournaments
from nox_client.wording.coach import explain_hint
from nox_protocol.game.move import MIN_SEATS, Move
from nox_protocol.wire.events import View
from nox_protocol.wire.tournaments import Tournament

Tone = Literal["text", "muted", "accent", "good", "bad"]
_NAMED_WATCHERS = 2
_GLANCE_SECONDS, _RESULT_SECONDS = 4, 6
_PICK = Worded(_("Pick a card: 1, 2, 3 or a click."), _("Tap a card."))


class Status(NamedTuple):
    place: tuple[Words, ...]
    """The later parts are left out first."""
    flag: Words = ""
    tone: Literal["muted", "badge", "alarm", "good"] = "muted"


class Advice(NamedTuple):
    first: Words = ""
    second: Words = ""
    first_tone: Tone = "text"
    second_tone: Tone = "muted"


class Situation(NamedTuple):
    status: Status
    advice: Advice = Advice()
    changes_in: float | None = None
    """Seconds until a clock in it reads otherwise."""


def situation(client: Client, *, narrow: bool = False) -> Situation:
    now = _of_place(client, narrow)
    if client.server.dropped:
        return Situation(
            Status(now.status.place, _("Connection lost, reconnecting…"), "alarm"), now.advice
        )
    return now


def goes_on_alone(client: Client) -> tuple[Action, float] | None:
    """What happens by itself, and after how many seconds. Only a move to make is waited for."""
    if not isinstance(table := client.here, Table):
        return None
    view = table.view
    if table.log.summary is not None:
        idle = view.you is None or table.has_stand_in or (view.winners and view.tournament)
        return (Action("onward"), _GLANCE_SECONDS) if idle else None
    between_games = client.where == "over" and view.tournament and client.room.tournament
    return (Action("dismiss"), _RESULT_SECONDS) if between_games else None


def preview(board: Board, move: Move) -> Advice:
    """What to say while a card is aimed."""
    view, hint = board.view, board.hint
    if hint is not None and (hint.turn, hint.move) == (view.turn, move):
        return Advice(explain_hint(view, hint))
    effect, more = narration.foretell_move(view, move, view.position().outcome(move))
    if more:
        return Advice(effect, more, second_tone="accent")
    wait = _("Paused") if view.paused else _("Not your turn yet")
    keys = _("a letter or the arrows choose a place · Esc puts it back")
    if board.can_play:
        return Advice(
            effect, Worded((_("Enter plays it"), " · ", keys), _("Tap a place, and then play."))
        )
    return Advice(effect, Worded((wait, " · ", keys), wait))


def _of_place(client: Client, narrow: bool) -> Situation:
    match client.where, client.here:
        case "home", _:
            hosting = _("To host, run nox-server on any machine. It prints its address.")
            return Situation(
                Status((_("A card game for 2 to 6 players"),)), Advice(hosting, "", "muted")
            )
        case "lobby", _:
            return _lobby(client)
        case "alone", _:
            return _sheet(results(client.profile))
        case "tournament" | "screen", _ if client.room.tournament:
            return _tournament(client, client.room.tournament, narrow)
        case "screen", _:
            waiting = Status((_("Waiting for a game"),))
            return Situation(waiting, Advice(_("The next game that starts is shown here.")))
        case "waiting", Table() as table:
            return _waiting(client, table)
        case "playing", Table() as table:
            return _playing(client, table, narrow)
        case "over", Table() as table:
            return _over(client, table, narrow)
        case _, Replay() as replay:
            return _replay(replay, narrow)
        case _, Exercise() as exercise:
            return _exercise(client, exercise, narrow)
        case _, make if callable(make):
            return _sheet(make())
    return Situation(Status((_address(client),)))


def _address(client: Client) -> str:
    return client.login.address.shortest if client.login.address and not client.guest else ""


def _you_are(client: Client) -> Words:
    return "" if client.login.watch else _("You are {name}", name=client.name)


def _sheet(sheet: Sheet) -> Situation:
    notes = joined(sheet.notes)
    # A person's totals matter more than the usage, and a small window has room for only one.
    if any(row.action for row in sheet.rows) and not isinstance(sheet.figure, Trend):
        return Situation(
            Status((sheet.title,)),
            Advice(Worded(_("Enter opens the highlighted line."), _("Tap a line.")), notes),
        )
    return Situation(Status((sheet.title,)), Advice(notes))


def _lobby(client: Client) -> Situation:
    address = _address(client)
    status = Status(
        (_("Lobby at {address}", address=address) if address else _("Lobby"),), _you_are(client)
    )
    usage = Worded(_("Enter takes the highlighted line; ↑ and ↓ choose another."), _("Tap a line."))
    if enterable(client):
        on = Worded(_("A tournament is on: e enters it."), _("A tournament is on."))
        tone: Tone = "accent" if client.reminder else "muted"
        return Situation(status, Advice(client.reminder or usage, on, tone, "accent"))
    if client.reminder:
        return Situation(status, Advice(client.reminder, usage, "accent", "muted"))
    return Situation(
        status,
        Advice(usage, Worded(_("n changes your name. k shows your secret seat code.")), "muted"),
    )


def _tournament(client: Client, tournament: Tournament, narrow: bool) -> Situation:
    title = tournament.name or tournament.tournament if narrow else tournaments.title(tournament)
    status = Status((title, tournaments.progress(tournament)), _you_are(client))
    if tournament.phase == "over":
        champions, why = tournaments.tell_champions(tournament), tournaments.tell_ending(tournament)
        if not client.login.watch and (new := gathering(client)):
            said = _("{tournament} is gathering.", tournament=tournaments.title(new))
            how = Worded(_("Press e to play."))
            return Situation(status, Advice(champions, joined([said, how]), "text", "accent"))
        return Situation(status, Advice(champions, why, "accent"))
    if (left := client.room.seconds_left) is not None:
        clock = labels.of_clock(math.ceil(left))
        flag = (
            _("GOES ON {time}", time=clock)
            if tournament.missing
            else _("NEXT GAME {time}", time=clock)
        )
        status = Status(status.place, flag, "badge")
    elif tournament.paused and not tournament.tables:
        status = Status(status.place, _("PAUSED"), "badge")
    reader = "" if client.login.watch else client.name
    first, second = what_next(tournament, reader), next(remarks(tournament, reader))
    if client.view and client.view.phase == "waiting":
        return Situation(
            Status(status.place, _("DEALING"), "badge"), Advice(_("The cards are being shuffled."))
        )
    if not client.login.watch:
        tone: Tone = "accent" if tournament in enterable(client) else "text"
        advice = Advice(joined([own_part(client, tournament), first]), second, tone)
    elif tournament.last_game:
        advice = Advice(first or _("This is the tournament's last game."), second)
    else:
        advice = Advice(first or second, _way_in(client), "text", "accent")
    return Situation(status, advice, _next_second(left))


def _next_second(*left: float | None) -> float | None:
    return min((each % 1 for each in left if each), default=None)


def _at_table(table: Table, status: Status, advice: Advice) -> Situation:
    view = table.view
    clocks = map(table.left_of, (view.seconds_left, *(s.stand_in_seconds for s in view.seats)))
    changes = filter(None, (_next_second(*clocks), table.clock_in))
    return Situation(status, advice, min(changes, default=None))


def _audience(client: Client, view: View) -> tuple[Words, ...]:
    tournament, count = client.room.tournament, len(view.watchers) + view.more_watchers
    parts = (
        [tournaments.progress(tournament)] if tournament and view.table in tournament.tables else []
    )
    if view.tournament_ended:
        parts = [_("tournament over")]
    if view.watchers:
        if count <= _NAMED_WATCHERS and not (parts or client.login.watch):
            return (
                ngettext(
                    "{names} watching", "{names} watching", count, names=commas(view.watchers)
                ),
            )
        parts.append(ngettext("{count} watching", "{count} watching", count))
    return tuple(parts)


def _way_in(client: Client) -> Words:
    """For a screen that the whole room looks at."""
    invitation = client.lobby.invitation if client.login.watch else None
    return _("To play: {ways}", ways=one_of(company.ways_in(invitation))) if invitation else ""


def _clock_offer(table: Table) -> Words:
    if table.clock_in != 0:
        return ""
    return holdups.tell_waiting_for(table.view, table.holder), " ", Worded(_("t calls the clock."))


def _waiting(client: Client, table: Table) -> Situation:
    view, left = table.view, table.left_of(table.view.seconds_left)
    place = (_("Table {code}", code=view.table), _("waiting room"), *_audience(client, view))
    status = Status(place, _you_are(client))
    rule = _(
        "In a {variant} game {rule}.",
        variant=labels.of_variant(view.variant),
        rule=narration.VARIANT_RULES[view.variant],
    )
    if view.called is not None:
        status = Status(
            place,
            _("CLOCK {seconds}", seconds=math.ceil(left or 0)),
            "alarm" if table.hosting else "badge",
        )
        advice = Advice(holdups.tell_called(view), rule, "accent")
    elif offer := _clock_offer(table):
        advice = Advice(offer, rule, "accent")
    elif view.reserved:
        instead = _("A bot can replace one who has gone.") if table.hosting else ""
        advice = Advice(
            joined([_("The rematch starts when everyone is here."), instead]),
            narration.tell_wins(view),
        )
    elif not table.hosting:
        advice = Advice(
            _(
                "{name} is the host and will start the game.",
                name=narration.who(view, view.host or 0),
            ),
            rule,
        )
    elif len(view.seats) < MIN_SEATS:
        advice = Advice(
            Worded(
                _("Wait for a friend, or press b to add a bot."),
                _("Wait for a friend, or add a bot."),
            ),
            rule,
        )
    else:
        advice = Advice(_("Start when everyone is here. Empty seats are dropped."), rule)
    return _at_table(table, status, advice)


def _of_round(log: MoveLog, terse: bool) -> tuple[Words, ...]:
    view, points = log.view, log.view.target_points
    target = _("to {target}", target=points) if terse else _("first to {target}", target=points)
    variant = "" if view.variant == "standard" else labels.of_variant(view.variant)
    if log.summary is not None:
        return _("End of round {number}", number=len(log.summary.rounds)), target, variant
    deck = (
        _("{number} left", number=view.deck) if terse else _("{number} to draw", number=view.deck)
    )
    return _("Round {number}", number=len(view.rounds) + 1), target, deck, variant


def _round_end(log: MoveLog, summary: View) -> Advice:
    then = _("Press Space to see who won.") if summary.winners else _("Press Space to go on.")
    last = log.steps.get(summary.ending.turn if summary.ending else 0)
    how = (log.tell(last), BETWEEN_SENTENCES) if last else ""
    return Advice(
        narration.tell_round_end(summary),
        (how, "" if summary.you is None else Worded(then)),
        second_tone="text",
    )


def _playing(client: Client, table: Table, narrow: bool) -> Situation:
    view, audience = table.view, _audience(client, table.view)
    unrated = _("unrated") if view.altered and not narrow else ""
    place = (*_of_round(table.log, narrow or bool(audience)), unrated, *audience)
    advice = _round_end(table.log, table.log.summary) if table.log.summary else _turn_advice(table)
    if extra := _way_in(client) or _missing_a_game(client, view):
        advice = advice._replace(second=extra, second_tone="accent")
    return _at_table(table, _turn_status(table, place), advice)


def _missing_a_game(client: Client, view: View) -> Words:
    between = client.is_entrant and client.room.tournament and not client.room.tournament.tables
    if between and view.you is not None and not (view.practice or view.tournament or view.winners):
        return _("While you play here, your tournament's next game begins without you.")
    return ""


def _turn_status(table: Table, place: tuple[Words, ...]) -> Status:
    view, left = table.view, table.left_of(table.view.seconds_left)
    seconds = None if left is None else math.ceil(left)
    clock = "" if seconds is None else f" {labels.of_clock(seconds)}"
    if view.active is None:
        return Status(place, _("GAME OVER"), "badge")
    if view.called is not None and view.called == view.you:
        return Status(place, (_("HURRY"), clock), "alarm")
    if view.paused:
        return Status(place, _("ADJOURNED") if view.adjourned else (_("PAUSED"), clock), "badge")
    if table.log.summary is not None:
        return Status(place, (_("ROUND OVER"), clock if table.my_turn else ""), "badge")
    if table.has_stand_in:
        return Status(place, _("A BOT PLAYS"), "alarm")
    if table.my_turn:
        reserve = view.seats[view.active].reserve_left
        if seconds is not None and reserve and seconds > reserve:
            return Status(
                place,
                _("YOUR TURN {seconds} s + {reserve}", seconds=seconds - reserve, reserve=reserve),
                "badge",
            )
        if seconds is not None and seconds <= WARNING_SECONDS:
            return Status(place, (_("HURRY"), clock), "alarm")
        return Status(place, (_("YOUR TURN"), clock), "badge")
    if view.active == view.you:
        return Status(place, _("Sending your move…"))
    return Status(place, (_("{name}'s turn", name=Who(view.seats[view.active].name)), clock))


def _turn_advice(table: Table) -> Advice:
    view, first = table.view, _whose_turn(table)
    tone: Tone = "accent" if table.my_turn else "text"
    urgent = _clock_offer(table)
    if view.applicant is not None:
        keys = Worded(_("y agrees, x declines.")) if table.hosting else ""
        urgent = narration.tell_applicant(view, view.applicant), " ", keys
    elif view.adjourned and view.you is not None and not urgent:
        urgent = Worded(
            _("Press p to go on without them; bots then stand in."),
            _("Resume to go on without them; bots then stand in."),
        )
    if urgent:
        return Advice(first, urgent, tone, "accent")
    if view.you is None:
        return Advice(first, _("You are watching."), tone)
    waiting = view.active != view.you and view.hand
    return Advice(first, _("You can pick a card and plan ahead.") if waiting else "", tone)


def _whose_turn(table: Table) -> Words:
    view = table.view
    if view.called is not None:
        return holdups.tell_called(view)
    if view.adjourned:
        return holdups.tell_adjourned(view)
    if table.has_stand_in:
        return (
            _("A bot is playing for you."),
            " ",
            Worded(_("Press any key to take over."), _("Tap to take over.")),
        )
    if view.paused:
        return (
            _("The game is paused."),
            " ",
            Worded(_("Press p to resume.")) if table.hosting else "",
        )
    if table.my_turn:
        return _("Your turn."), " ", _PICK
    return (
        ""
        if view.active == view.you
        else _("Waiting for {name}.", name=narration.who(view, view.active or 0))
    )


def _over(client: Client, table: Table, narrow: bool) -> Situation:
    view, verdict, rating = table.view, table.shuffle.verdict, table.standing
    place = (_("Game over"), *(() if narrow else _audience(client, view)))
    status = Status(place, "" if narrow else _you_are(client))
    if rating is not None:
        new = labels.of_rating(rating, table.gain)
        rated = _("You are {name}, now rated {rating}", name=client.name, rating=new)
        status = Status(place, f"{rating.rating} ({table.gain:+})" if narrow else rated)
    keen = [narration.who(view, n) for n, seat in enumerate(view.seats) if seat.again]
    if view.tournament and client.room.tournament:
        advice = Advice(_("The tournament's standings follow in a moment."))
    elif way_in := _way_in(client):
        advice = Advice(way_in, "", "accent")
    elif keen:
        how = "" if view.you is None else Worded(_("Press r to join."), _("Tap rematch to join."))
        advice = Advice(
            (_("Waiting for a rematch: {names}.", names=commas(keen)), " ", how), "", "accent"
        )
    else:
        advice = Advice(narration.tell_wins(view) if view.wins else "")
    if verdict and verdict.grade == "failed":
        status = Status(place, _("SHUFFLE CHECK FAILED"), "alarm")
        advice = advice._replace(second=verdict.text, second_tone="bad")
    return Situation(status, advice)


def _replay(replay: Replay, narrow: bool) -> Situation:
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
        first = _("The game is over: {result}", result=narration.tell_winners(view, view.winners))
    elif not (narrow or replay.round_ended):
        status = Status(place, _("{name} to move", name=view.seats[view.active or 0].name))
    if verdict.grade == "failed":
        return Situation(status, Advice(first, verdict.text, second_tone="bad"))
    return Situation(status, Advice(first or (replay.moves_so_far() or [""])[-1]))


def after_tutorial(client: Client) -> Words:
    if has_saved_game(client):
        return _("Next is your saved game.")
    return _("Next is a first game, against easy bots.")


def _exercise(client: Client, exercise: Exercise, narrow: bool) -> Situation:
    view, judgement = exercise.view, exercise.judgement
    pick = Worded(_("Pick a card: 1, 2, 3."), _PICK.touch) if narrow else _PICK
    find = _("Find the best move."), " ", pick
    if isinstance(exercise, Threat):
        return Situation(Status((exercise.title,), _("WHAT IF"), "badge"), Advice(exercise.text))
    if isinstance(exercise, Lesson):
        log, place = exercise.log, _of_round(exercise.log, narrow)
        if log.summary is not None:
            return Situation(Status(place, _("GAME OVER"), "badge"), _round_end(log, log.summary))
        if view.winners:
            way_on = after_tutorial(client), " ", Worded(_("Press Enter."))
            return Situation(
                Status((_("Game over"),)), Advice(exercise.text, way_on, second_tone="text")
            )
        if exercise.takes_move:
            return Situation(
                Status(place, _("YOUR TURN"), "badge"),
                Advice((_("Your turn."), " ", _PICK), "", "accent"),
            )
        return Situation(
            Status(place), Advice(_("Waiting for {name}.", name=narration.who(view, 1)))
        )
    if isinstance(exercise, Puzzles):
        place = exercise.title, "" if narrow else _("{number} to draw", number=view.deck)
        if judgement is None:
            return Situation(
                Status(place, _("YOUR TURN"), "badge"),
                Advice(find, exercise.standing, "accent", "text"),
            )
        status = (
            Status(place, _("SOLVED"), "good")
            if judgement.good
            else Status(place, _("MISSED"), "alarm")
        )
        return Situation(
            status,
            Advice(judgement.text, exercise.standing, "good" if judgement.good else "bad", "text"),
        )
    variant = "" if view.variant == "standard" else labels.of_variant(view.variant)
    status = Status(
        (exercise.title, _("to {target}", target=view.target_points), variant),
        _("SECOND TRY"),
        "badge",
    )
    if judgement is None:
        return Situation(status, Advice(find, "", "accent"))
    return Situation(status, Advice(judgement.text, "", "good" if judgement.good else "text"))
