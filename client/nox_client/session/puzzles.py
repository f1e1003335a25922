"""Going to the puzzles, and what they are asking."""

from msgspec.structs import replace

from nox_client.backends.backend import Challenge
from nox_client.session.client import Client


def begin(client: Client) -> None:
    """Leaving them leads back here, but not to a private server, which would deal a new game."""
    login = client.login
    back = login.afterwards if login.mode == "solo" else login
    client.switch(replace(login.detour(mode="puzzles", plan=None, watch=False), afterwards=back))


def challenge_of(client: Client) -> Challenge | None:
    return client.lesson if isinstance(client.lesson, Challenge) else None


def is_answered(client: Client) -> bool:
    return (challenge := challenge_of(client)) is not None and challenge.attempt is not None
