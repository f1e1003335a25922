"""A game's review and its costly moves: looking at one, trying it again, and playing on."""

from functools import partial

from msgspec.structs import replace

from nox_client.backends.one_request import ask_private_server
from nox_client.commands.call import Call
from nox_client.commands.command import Key, command
from nox_client.commands.conditions import no_costly_move, no_record, only_watches
from nox_client.errors import ClientError
from nox_client.exercises.second_try import SecondTry
from nox_client.language import Words, _, one_of
from nox_client.puzzles.missed import keep_missed_moves
from nox_client.replay.replay import Replay
from nox_client.session import solo_games
from nox_client.session.changes import Refreshed, Stepped
from nox_client.session.client import Client
from nox_client.sheets import past
from nox_client.wording.practice import THROWS_AWAY
from nox_client.wording.typed_moves import read_move
from nox_protocol.wire import requests, why_not
from nox_protocol.wire.errors import RefusedError


async def _fetch_review(client: Client, replay: Replay) -> None:
    if replay.seat not in replay.reviews:
        request = requests.AskForReview(replay.record, replay.seat)
        review = await (client.ask(request) if client.name else ask_private_server(request))
        replay.accept(review)
        name = client.name or client.login.name or client.preferences.name
        keep_missed_moves(review, replay.record, name or "", client.profile)
        client.tell(Refreshed())


@command(
    "review",
    _("how the chances went, and your costliest moves"),
    Key("v", _("review"), "over"),
    Key("v", _("review"), "replay", rank=2),
    Key("tab", _("next player"), "review", argument="next"),
    takes=_("[next]"),
    unless=[no_record],
)
async def review(call: Call) -> None:
    client, replay = call.client, call.replay
    if call.words == "next":
        replay.seat = (replay.seat + 1) % len(replay.record.players)
    if call.asker.prints:
        await _fetch_review(client, replay)
    if [where for where, _place in client.detours[-2:]] == ["review", "replay"]:
        client.close()
    elif client.where == "review":
        client.tell(Refreshed())
    else:
        call.show(partial(past.review, replay))
    await _fetch_review(client, replay)


@command(
    "mistake",
    _("go to one of your costliest moves, and hear the table as you saw it"),
    "over",
    "replay",
    takes=_("[NUMBER]"),
    unless=[no_record],
)
async def mistake(call: Call) -> None:
    client, replay = call.client, call.replay
    await _fetch_review(client, replay)
    numbered = {str(n): each for n, each in enumerate(replay.reviews[replay.seat].mistakes, 1)}
    if not numbered:
        raise ClientError(_("No move cost anything worth mentioning."))
    if (found := numbered.get(call.words or "1")) is None:
        raise ClientError(_("Type mistake and {numbers}.", numbers=one_of(list(numbered))))
    replay.go_to(found.turn)
    if client.here is replay:
        client.tell(Stepped())
    else:
        client.open("replay", replay)


@command(
    "retry",
    _("at a costly move, try another and hear whether it is the best"),
    Key("t", _("try again"), "replay", rank=-1),
    takes=_("MOVE"),
    unless=[no_costly_move],
)
async def retry(call: Call) -> None:
    replay = call.replay
    assert replay.mistake is not None
    attempt = SecondTry(replay, replay.mistake)
    if not call.typed:
        return call.client.open("second_try", attempt)
    attempt.play(read_move(call.typed, attempt.view, call.client.language))
    assert attempt.judgement is not None
    return call.say(attempt.judgement.text)


def _cannot_play_on(client: Client) -> RefusedError | Words | None:
    replay = client.replay
    assert replay is not None
    if replay.game.winners:
        return _("The game is over here; go back a move to play on.")
    too_long = why_not.practice_length(replay.game.turn)
    return too_long or why_not.play_on(client.view, client.room.tournament, client.name)


@command(
    "playon",
    _("play on from here against bots"),
    Key("p", _("play on"), "second_try", rank=-1),
    # The key bar has room for it only where it matters most.
    Key("p", lambda client: "" if no_costly_move(client) else _("play on"), "replay", rank=-1),
    Key("p", _("play on"), "replay", minor=True),
    takes=_("[anyway]"),
    unless=[only_watches, _cannot_play_on],
)
async def play_on(call: Call) -> None:
    client, replay, view = call.client, call.replay, call.client.view
    if solo_games.has_saved_game(client):
        call.confirm(THROWS_AWAY, _("Play on"))
    elif view and view.you is not None and sum(not s.bot and s.connected for s in view.seats) > 1:
        call.confirm(_("This leaves the others at your table"), _("Play on"))
    record = replace(replay.record, moves=replay.record.moves[: replay.game.turn])
    await solo_games.begin(
        client, requests.PlayOn(record, replay.seat, client.preferences.plan.speed)
    )
