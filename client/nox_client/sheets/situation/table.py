"""The situation at a table: before, during and after its game."""

import math

from nox_client.language import BETWEEN_SENTENCES, Who, Worded, Words, _, commas, joined, ngettext
from nox_client.replay.move_log import MoveLog
from nox_client.session.client import Client
from nox_client.session.table import WARNING_SECONDS, Table
from nox_client.sheets.board import Board
from nox_client.sheets.sheet import Action
from nox_client.sheets.situation.parts import (
    Advice,
    Situation,
    Status,
    Tone,
    next_second,
    way_in,
    you_are,
)
from nox_client.wording import holdups, labels, narration, tournaments
from nox_client.wording.coach import explain_hint
from nox_client.wording.practice import of_suggestion
from nox_protocol.game.move import MIN_SEATS, Move
from nox_protocol.wire.events import View

_NAMED_WATCHERS = 2
_GLANCE_SECONDS, _RESULT_SECONDS = 4, 6
PICK = Worded(_("Pick a card: 1, 2, 3 or a click."), _("Tap a card."))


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


def _at_table(table: Table, status: Status, advice: Advice) -> Situation:
    view = table.view
    clocks = map(table.left_of, (view.seconds_left, *(s.stand_in_seconds for s in view.seats)))
    changes = filter(None, (next_second(*clocks), table.clock_in))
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


def _clock_offer(table: Table) -> Words:
    if table.clock_in != 0:
        return ""
    return holdups.tell_waiting_for(table.view, table.holder), " ", Worded(_("t calls the clock."))


def of_waiting_room(client: Client, table: Table) -> Situation:
    view, left = table.view, table.left_of(table.view.seconds_left)
    place = (_("Table {code}", code=view.table), _("waiting room"), *_audience(client, view))
    status = Status(place, you_are(client))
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


def about_round(log: MoveLog, terse: bool) -> tuple[Words, ...]:
    view, points = log.view, log.view.target_points
    target = _("to {target}", target=points) if terse else _("first to {target}", target=points)
    variant = "" if view.variant == "standard" else labels.of_variant(view.variant)
    if log.summary is not None:
        return _("End of round {number}", number=len(log.summary.rounds)), target, variant
    deck = (
        _("{number} left", number=view.deck) if terse else _("{number} to draw", number=view.deck)
    )
    return _("Round {number}", number=len(view.rounds) + 1), target, deck, variant


def at_round_end(log: MoveLog, summary: View, *, my_turn: bool = False) -> Advice:
    then = _("Press Space to see who won.") if summary.winners else _("Press Space to go on.")
    last = log.steps.get(summary.ending.turn if summary.ending else 0)
    how = (log.tell(last), BETWEEN_SENTENCES) if last else ""
    return Advice(
        narration.tell_round_end(summary),
        (
            how,
            (_("You are next."), " ") if my_turn else "",
            "" if summary.you is None else Worded(then),
        ),
        second_tone="text",
    )


def of_game(client: Client, table: Table, narrow: bool) -> Situation:
    view, audience = table.view, _audience(client, table.view)
    unrated = _("unrated") if view.altered and not narrow else ""
    place = (*about_round(table.log, narrow or bool(audience)), unrated, *audience)
    if summary := table.log.summary:
        advice = at_round_end(table.log, summary, my_turn=table.my_turn)
    else:
        advice = _turn_advice(table)
    if extra := way_in(client) or _missing_a_game(client, view):
        advice = advice._replace(second=extra, second_tone="accent")
    return _at_table(table, _turn_status(table, place, narrow), advice)


def _missing_a_game(client: Client, view: View) -> Words:
    between = client.is_entrant and client.room.tournament and not client.room.tournament.tables
    if between and view.you is not None and not (view.practice or view.tournament or view.winners):
        return _("While you play here, your tournament's next game begins without you.")
    return ""


def _turn_status(table: Table, place: tuple[Words, ...], narrow: bool) -> Status:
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
    whose = _("{name}'s turn", name=Who(view.seats[view.active].name))
    # Where it is cut short, the time matters more.
    return Status(place, (clock[1:], " ", whose) if narrow and clock else (whose, clock))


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
        return _("Your turn."), " ", PICK
    return (
        ""
        if view.active == view.you
        else _("Waiting for {name}.", name=narration.who(view, view.active or 0))
    )


def of_finished_game(client: Client, table: Table, narrow: bool) -> Situation:
    view, verdict, rating = table.view, table.shuffle.verdict, table.standing
    place = (_("Game over"), *(() if narrow else _audience(client, view)))
    status = Status(place, "" if narrow else you_are(client))
    if rating is not None:
        new = labels.of_rating(rating, table.gain)
        rated = _("You are {name}, now rated {rating}", name=client.name, rating=new)
        status = Status(place, f"{rating.rating} ({table.gain:+})" if narrow else rated)
    keen = [narration.who(view, n) for n, seat in enumerate(view.seats) if seat.again]
    if view.tournament and client.room.tournament:
        advice = Advice(_("The tournament's standings follow in a moment."))
    elif ways := way_in(client):
        advice = Advice(ways, "", "accent")
    elif keen:
        how = "" if view.you is None else Worded(_("Press r to join."), _("Tap rematch to join."))
        advice = Advice(
            (_("Waiting for a rematch: {names}.", names=commas(keen)), " ", how), "", "accent"
        )
    else:
        advice = Advice(narration.tell_wins(view) if view.wins else "")
    if table.suggestion:
        advice = advice._replace(second=of_suggestion(table.suggestion), second_tone="good")
    if verdict and verdict.grade == "failed":
        status = Status(place, _("SHUFFLE CHECK FAILED"), "alarm")
        advice = advice._replace(second=verdict.text, second_tone="bad")
    return Situation(status, advice)
