"""Asks for the review of a game of any length."""

from msgspec.structs import replace

from nox_client.errors import RequestRefusedError
from nox_client.net.link import Link
from nox_protocol.wire.archive import Review
from nox_protocol.wire.errors import Code
from nox_protocol.wire.limits import MOVES_PER_FRAME
from nox_protocol.wire.requests import AskForReview, ReviewMoves

ANY_SERVER_REVIEWS = 10_000
"""Release 0.1.0 takes no more moves than this."""


async def review_long_game(link: Link, request: AskForReview) -> Review:
    """Only one at a time for a link, because the server puts the parts together as they come."""
    moves, sent = request.record.moves, 0
    try:
        while len(moves) - sent > MOVES_PER_FRAME:
            await link.ask(ReviewMoves(sent, moves[sent : sent + MOVES_PER_FRAME]))
            sent += MOVES_PER_FRAME
        rest = replace(request.record, moves=moves[sent:])
        review: Review = await link.ask(AskForReview(rest, request.seat, sent))
    except RequestRefusedError as error:
        if error.code != Code.BAD_MESSAGE:
            raise
        raise RequestRefusedError(
            error.code,
            f"This server is too old to review {len(moves):,} moves; "
            "export the game, and review it with nox-client --replay.",
        ) from error
    return review
