"""Puzzles."""

from nox_client.plain.registry import Context, command
from nox_client.session import puzzles as solving
from nox_protocol.wire import requests


@command("puzzles", "lobby", "playing")
async def puzzles(context: Context, _: str) -> None:
    """from the lobby, find the best move in one position after another"""
    if solving.challenge_of(context.client):
        await context.ask(requests.Rematch())
    elif context.place == "lobby":
        solving.begin(context.client)
    else:
        raise ValueError("Puzzles start from the lobby.")
