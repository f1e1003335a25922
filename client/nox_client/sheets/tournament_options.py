"""A tournament's options, before it is opened and until it begins."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from nox_client.errors import ClientError
from nox_client.keyboard_layouts import as_american
from nox_client.language import Words, _
from nox_client.sheets.forms import TARGETS, TIMERS, of_timer, read_table_options
from nox_client.sheets.sheet import Field, Form
from nox_client.wording import labels, tournaments
from nox_protocol.game.move import MAX_SEATS, MIN_SEATS
from nox_protocol.game.scoring import VARIANTS
from nox_protocol.wire import why_not
from nox_protocol.wire.tournaments import Tournament
from nox_protocol.wire.why_not import require

Options = dict[str, Any]
USUAL: Options = {"games": 3, "variant": "standard", "target": VARIANTS["standard"].target}
USUAL |= {"seats": MAX_SEATS, "timer": 0}
_HOW = _(
    "The options are 1 to 9 games, standard or harsh, target 10 to 500, seats 2 to 6, "
    "timer in seconds or off, and last the word name and a name."
)


def options_of(tournament: Tournament) -> Options:
    return {name: getattr(tournament, name) for name in USUAL} | {
        "target": tournament.target or VARIANTS[tournament.variant].target
    }


def read_options(typed: str) -> Options:
    """Such as `3 games, harsh, timer 30, name Friday cup`. The name comes last."""
    text, *name = re.split(r"(?i)\bname\b", typed, maxsplit=1)
    text = " ".join(as_american(text).lower().split())
    options: Options = {"name": " ".join(name[0].split())} if name else {}
    require(why_not.tournament_name(options.get("name", "")))
    games = r"(?<!seats )(?<!timer )(?:games )?\b([1-9])(?!\d| seats| players)(?: ?games?)?"
    if found := re.search(games, text):
        options["games"], text = int(found[1]), text[: found.start()] + text[found.end() :]
    try:
        table = read_table_options(text)
    except ClientError:
        raise ClientError(_HOW) from None
    if (table.private, table.hints, table.reserve) != (None, None, None):
        raise ClientError(_HOW)
    said = {name: getattr(table, name) for name in ("variant", "target", "seats", "timer")}
    return options | {name: value for name, value in said.items() if value is not None}


class TournamentOptions(Form):
    def __init__(
        self, options: Options, entrants: int, changed: Callable[[Options], object] | None
    ) -> None:
        """With no `changed` it can only be read."""
        self.options, self._entrants, self._changed = options, entrants, changed

    def fields(self) -> Iterator[Field]:
        def field(
            name: str, label: Words, values: Sequence[Any], wording: Callable[[Any], Words]
        ) -> Field:
            return Field(name, label, self.options[name], values if self._changed else (), wording)

        yield field("games", _("Length"), range(1, 10), tournaments.of_games)
        yield field("variant", _("Variant"), tuple(VARIANTS), labels.of_variant)
        yield field("target", _("Target"), TARGETS, labels.of_points)
        yield field("timer", _("Turn timer"), TIMERS, of_timer)
        yield field("seats", _("Largest table"), range(MIN_SEATS, MAX_SEATS + 1), int)
        duration = tournaments.of_duration(self.options, self._entrants)
        yield Field("duration", _("It takes"), None, (), lambda _none: duration)

    def change(self, name: str, value: Any) -> None:
        self._take({name: value})

    def read(self, typed: str) -> None:
        self._take(read_options(typed))

    def _take(self, changes: Options) -> None:
        if changes.get("variant", self.options["variant"]) != self.options["variant"]:
            changes = {"target": VARIANTS[changes["variant"]].target} | changes
        self.options = self.options | changes
        if self._changed:
            self._changed(changes)
