"""The place of somebody who has yet to say where to play."""

from collections.abc import Callable

from nox_client.language import Words
from nox_client.net.discovery import Found, recent_addresses, search, servers_to_offer
from nox_client.profile.profile import Profile


class Home:
    def __init__(self, profile: Profile, problem: Words) -> None:
        self.problem = problem
        """What was wrong with their last choice."""
        self.saved_game = profile.has_solo_game()
        self._recent = recent_addresses(profile)
        self.servers = servers_to_offer([], self._recent)

    async def look_for_servers(self, changed: Callable[[], None]) -> None:
        """Runs until it is cancelled."""

        def take(found: list[Found]) -> None:
            self.servers = servers_to_offer(found, self._recent)
            changed()

        await search(take)
