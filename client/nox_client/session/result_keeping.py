"""Puts a finished game against bots among the person's results."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import get_args

from msgspec.structs import replace

from nox_client.errors import RequestRefusedError
from nox_client.profile import results
from nox_client.profile.profile import Profile
from nox_client.session.table import Table
from nox_protocol.wire.archive import Review
from nox_protocol.wire.message import Level
from nox_protocol.wire.requests import AskForReview


async def keep_result(
    table: Table, profile: Profile, ask: Callable[[AskForReview], Awaitable[Review]]
) -> None:
    view, record = table.view, table.record
    if record is None or view.you is None or not view.practice or view.altered:
        return
    level, won = max(table.plan.bots, key=get_args(Level).index), view.you in view.winners
    result = results.Result(
        record.commitment, record.date, view.variant, level, len(view.seats), won
    )
    # First without the loss, because the person may not wait for the review.
    results.keep(profile, result)
    with suppress(RequestRefusedError):
        review = await ask(AskForReview(record, view.you))
        results.keep(profile, replace(result, loss=review.loss))
