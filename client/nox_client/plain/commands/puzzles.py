"""Puzzles."""

from nox_client.plain.registry import Context, command
from nox_client.session import puzzles as solving
from nox_protocol.wire import requests


@command("puzzles", "lobby", "playing", "over")
async def puzzles(context: Context, _: str) -> None:
    """find the best move in one position after another"""
    if solving.challenge_of(context.client):
        await context.ask(requests.Rematch())
    elif context.place == "lobby":
        solving.begin(context.client)
    else:
        raise ValueError("Leave this table first, and then type puzzles.")
