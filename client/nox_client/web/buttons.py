"""Which commands the page offers, and where: as keys, as buttons in sight, or in its menu."""

from nox_client.commands.command import COMMANDS, Offer, offers
from nox_client.language import Capitalised, _
from nox_client.session.client import Client
from nox_client.sheets.sheet import Row, Sheet, choice
from nox_client.web.markup import written

# The top bar has buttons of its own for these, and a page is left by closing it.
_ELSEWHERE = ("say", "help", "close", "quit", "back", "next")
_WITH_NO_KEY = {
    "standings": _("Standings"),
    "who": _("Who is here"),
    "invite": _("Invite a friend"),
    "tutorial": _("Tutorial"),
    "results": _("Your results"),
}
_LONGER = {
    "find": _("Join by code"),
    "open": _("Open a table"),
    "games": _("Finished games"),
    "stacks": _("Unseen cards"),
    "host": _("As host…"),
    "enter": _("Enter the tournament"),
    "organise": _("Organise…"),
}
"""Labels that can be clearer where there is more room."""
_KEY_NAMES = {
    **{each: f"Arrow{each.title()}" for each in ("left", "right", "up", "down")},
    **{each: each.title() for each in ("enter", "escape", "home", "end", "f1")},
    "space": " ",
    "comma": ",",
    "question_mark": "?",
}


class Buttons:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._offers = [each for each in offers(client) if each.action.command != "quit"]
        self._listed: dict[str, Offer] = {}
        for each in self._offers:
            if each.listed and each.action.command not in _ELSEWHERE:
                label = _LONGER.get(each.action.command, each.label)
                self._listed.setdefault(each.action.command, each._replace(label=label))

    def keys(self) -> dict[str, str]:
        """By the names that a browser gives them. Tab is left to the browser."""
        return {
            _KEY_NAMES.get(name, name): written(each.action)
            for each in reversed(self._offers)
            for name in each.key.names
            if each.listed and name != "tab"
        }

    def take(self, *commands: str) -> list[Offer]:
        """Those of them that are offered. They are then left out of `main` and `urgent`."""
        return [self._listed.pop(each) for each in commands if each in self._listed]

    def main(self) -> list[Offer]:
        shown = (each for each in self._listed.values() if not each.key.minor)
        return [each for each in shown if each.action.command != "settings"]

    def urgent(self) -> list[Offer]:
        """The few for which there is room beside the cards."""
        view = self._client.view
        resume = self.take("pause") if view and view.paused else []
        return [each for each in self.main() if each.key.rank <= 0] + resume

    def menu(self) -> Sheet:
        client = self._client
        rows = [
            Row((Capitalised(o.label),), o.action) for o in self._listed.values() if not o.refusal
        ]
        more = [
            choice(label, name)
            for name, label in _WITH_NO_KEY.items()
            if name not in self._listed and COMMANDS[name].is_listed(client)
            if name != "standings" or (client.room.tournament and "dismiss" not in self._listed)
        ]
        # Leaving and the settings stay last.
        return Sheet(_("Menu"), [*rows[:-2], *more, *rows[-2:]])
