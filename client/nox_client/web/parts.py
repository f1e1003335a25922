"""A client as HTML, in parts that are sent only when they change."""

from collections.abc import Iterator
from functools import partial

from nox_client.commands.playing import BOARDS
from nox_client.exercises.lesson import Lesson
from nox_client.exercises.puzzles import Puzzles
from nox_client.exercises.second_try import SecondTry
from nox_client.exercises.threat import Threat
from nox_client.language import Words, _
from nox_client.replay.replay import Replay
from nox_client.session.client import Client
from nox_client.session.table import Table
from nox_client.sheets import menus
from nox_client.sheets import tournament as tournament_sheets
from nox_client.sheets.board import Board, board_of
from nox_client.sheets.sheet import Form, Sheet
from nox_client.sheets.situation import Advice, Situation
from nox_client.web.board import hand_data, kitty_parts, seat_order
from nox_client.web.buttons import Buttons
from nox_client.web.markup import macros, remembered
from nox_client.web.previews import Previews
from nox_client.wording import company, narration, tournaments
from nox_client.wording.coach import explain_hint
from nox_protocol.wire.limits import CHAT_CHARACTERS
from nox_protocol.wire.people import Invitation

_LOG_LINES = 12
_CHAT_LINES = 30


def shown_board(client: Client) -> Board | None:
    """None if the place has no cards on show."""
    place = client.here
    if isinstance(place, Lesson) and place.view.winners and place.log.summary is None:
        return None
    return board_of(place) if client.where in (*BOARDS, "replay") else None


def shown_form(client: Client) -> Form | None:
    table, tournament = client.table, client.room.tournament
    if tournament and client.where == "tournament":
        return tournament_sheets.room(client, tournament).form
    return menus.waiting_room(table).form if table and client.where == "waiting" else None


def parts_of(
    client: Client, board: Board | None, now: Situation, buttons: Buttons, previews: Previews
) -> Iterator[tuple[str, str]]:
    """`main` comes before the parts that lie within it."""
    draw, chat = partial(remembered, client.language, "places"), client.chat
    status = (
        now.status._replace(flag="") if board and board.compared and board.hands else now.status
    )
    has_chat = client.has_company and not client.login.watch
    yield (
        "top",
        draw("top", status, bool(client.detours), has_chat, chat.unread, bool(client.name)),
    )
    if board is None:
        yield "main", _place(client, now, buttons)
    else:
        position = board.view.position()
        yield "main", remembered(client.language, "board", "table", seat_order(board))
        yield from kitty_parts(board, position, client.language)
        yield from _task_and_hand(client, board, now, buttons)
        yield from previews.parts(board, position, client.language)
    invitation = client.lobby.invitation if client.login.watch and board else None
    yield "log", draw("log", board.log[-_LOG_LINES:] if board else (), invitation)
    lines = [(narration.named(client.view, e.name), e.text) for e in chat.lines[-_CHAT_LINES:]]
    yield (
        "chat",
        draw("chat", has_chat, tuple(lines), tuple(chat.muted), client.name, CHAT_CHARACTERS),
    )


def _task_and_hand(
    client: Client, board: Board, now: Situation, buttons: Buttons
) -> Iterator[tuple[str, str]]:
    draw, place, view = macros(client.language, "board"), client.here, board.view
    onward = buttons.take("onward", "another")
    hint = buttons.take("hint", "why", "compare") if board.can_aim else []
    if isinstance(place, Puzzles) and place.takes_move:
        hint += onward
    text, advice = board.text, now.advice
    if isinstance(place, Threat):
        text, advice = place.text, Advice()
    elif (isinstance(place, Replay) and place.mistake) or (
        isinstance(place, SecondTry) and place.judgement
    ):
        # A reason is too long for the prompt.
        text, advice = advice.first, Advice(now.status.flag if isinstance(place, Replay) else "")
    if board.hint is not None and board.hint.turn == view.turn:
        text = explain_hint(view, board.hint)
    title = board.title if isinstance(place, Lesson) and text else ""
    looking_back = buttons.take("review") if isinstance(place, Replay) else []
    yield (
        "task",
        draw.task(
            title, text, board.options, buttons.urgent() + looking_back, isinstance(place, Table)
        ),
    )
    if (
        isinstance(place, Table)
        and board.log
        and not (board.ended or advice.second_tone == "accent" or advice.first == board.log[-1])
    ):
        advice = advice._replace(second=board.log[-1], second_tone="muted")
    yield "advice", draw.advice(advice)
    shows_cards = not board.ended and (board.can_aim or isinstance(place, Puzzles))
    yield (
        "hand",
        draw.hand(
            hand_data(board),
            view.hand if shows_cards else (),
            board.can_aim,
            onward,
            hint,
            isinstance(place, Replay),
        ),
    )


def _place(client: Client, now: Situation, buttons: Buttons) -> str:
    draw, place, lobby = macros(client.language, "places"), client.here, client.lobby
    tournament, crowd = client.room.tournament, lobby.crowd
    people = list(company.whereabouts(crowd.people, crowd.count)) if crowd.count > 1 else []
    match client.where, place:
        case "lobby", _:
            if menus.play_now(client)[1].command == "enter":
                buttons.take("enter")
            html = draw.lobby(menus.lobby(client), people, buttons.main())
        case "waiting", Table():
            buttons.take("bot", "invite", "remove")
            sheet, view = menus.waiting_room(place), place.view
            way_in = _way_to(lobby.invitation, view.table)
            absences = [narration.tell_absence(seat) for seat in view.seats]
            html = draw.waiting(view, absences, sheet, now.advice, way_in, buttons.main())
        case "over" | "lesson", Table() | Lesson():
            view, first = place.view, buttons.take("dismiss", "rematch", "new")
            headline: Words = narration.tell_result(view)
            html = draw.over(view, headline, place.log.awards(), now.advice, first, buttons.main())
        case "tournament", _ if tournament:
            first = [] if tournament.last_game else buttons.take("enter")
            room = tournament_sheets.room(client, tournament)
            buttons.take("invite")
            organising = buttons.take("organise", "hold")
            way_in = (
                None
                if tournament.last_game or tournament.phase == "over"
                else _way_to(lobby.invitation, tournament.tournament)
            )
            standings = tournament_sheets.panel(tournament, client.name)
            stage, others = f"at-{tournament.phase}-{tournament.played}", buttons.main()
            html = draw.tournament(
                stage, standings, room, now.advice, way_in, first, organising, others
            )
        case "screen", _:
            standings = tournament_sheets.panel(tournament, "") if tournament else Sheet("")
            views = [(tournaments.of_table(each), each) for each in client.room.views.values()]
            people = [] if tournament else people
            html = draw.screen(lobby.invitation, standings, views, people, now.advice)
        case _, make if callable(make):
            html = draw.page(make(), buttons.main())
        case _:
            html = draw.waiting_for(_("Connecting…"))
    return str(html)


def _way_to(invitation: Invitation | None, code: str) -> Invitation | None:
    return invitation and company.to_table(invitation, code)
