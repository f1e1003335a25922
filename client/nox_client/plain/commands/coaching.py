"""The costly moves of a review: hearing one, trying it again, and playing on."""

from functools import partial

from nox_client.plain import reports
from nox_client.plain.moves import read_move
from nox_client.plain.registry import Context, command
from nox_client.replay import second_try
from nox_client.replay.replay import Replay
from nox_client.session import playing_on
from nox_protocol.wire import requests
from nox_protocol.wire.archive import Mistake


@command("mistake [NUMBER]", "over", "replay")
async def mistake(context: Context, typed: str) -> None:
    """go to one of your costliest moves, and hear the table as you saw it"""
    replay = context.finished_game()
    if replay.seat not in replay.reviews:
        replay.accept(await context.ask(requests.AskForReview(replay.record, replay.seat)))
    numbered = {str(n): each for n, each in enumerate(replay.reviews[replay.seat].mistakes, 1)}
    if not numbered:
        raise ValueError("No move cost anything worth mentioning.")
    if (found := numbered.get(typed or "1")) is None:
        raise ValueError(f"Type mistake and {' or '.join(numbered)}.")
    context.replay, view = replay, replay.view_at(found)
    replay.go_to(found.turn)
    context.say(f"{replay.title_of(found)}.", reports.totals(view), *reports.table(view))
    context.say(reports.hand(view), replay.compare(found)[0])
    context.say("Type retry and a better move, why for the answer, or playon to play on from here.")


def _costly_move(context: Context) -> tuple[Replay, Mistake]:
    if context.replay is None or (found := context.replay.mistake) is None:
        raise ValueError("Type mistake first, to go to a costly move.")
    return context.replay, found


@command("why", "replay")
async def why(context: Context, _: str) -> None:
    """at a costly move, the best one and the reason"""
    replay, found = _costly_move(context)
    context.say(*replay.compare(found), second_try.reason(replay, found))


@command("retry MOVE", "replay")
async def retry(context: Context, typed: str) -> None:
    """at a costly move, try another and hear whether it is the best"""
    replay, found = _costly_move(context)
    context.say(second_try.judge(replay, found, read_move(typed, replay.view_at(found))).text)


@command("playon [anyway]", "replay")
async def play_on(context: Context, typed: str) -> None:
    """play on from here against bots"""
    assert context.replay is not None
    warning = playing_on.warning(context.client, context.replay)
    begin = partial(playing_on.begin, context.client, context.replay)
    await context.confirm(warning or "", begin, unless=not warning or typed.lower() == "anyway")
