"""Short descriptions of tables, players and finished games."""

import time

from nox_client.language import Date, Words, _, commas, ngettext, noted, pgettext
from nox_protocol.game.scoring import VariantName
from nox_protocol.game.strength import KINDS, Kind, strength_of
from nox_protocol.wire.archive import PlayerPage, Standing
from nox_protocol.wire.events import Listing, View
from nox_protocol.wire.message import Speed

_MINUTE, _HOUR, _DAY = 60, 3600, 86_400


def of_variant(name: VariantName) -> Words:
    names = {"standard": pgettext("variant", "standard"), "harsh": pgettext("variant", "harsh")}
    return names[name]


def of_strength(kind: Kind) -> Words:
    level = {
        "easy": pgettext("level", "easy"),
        "medium": pgettext("level", "medium"),
        "hard": pgettext("level", "hard"),
        "expert": pgettext("level", "expert"),
    }.get(str(KINDS[(strength := strength_of(kind)) - 1]))
    return _("{strength} ({level})", strength=strength, level=level) if level else strength


def of_speed(speed: Speed) -> Words:
    return {
        "slow": pgettext("speed", "slow"),
        "normal": pgettext("speed", "normal"),
        "fast": pgettext("speed", "fast"),
        "instant": pgettext("speed", "instant"),
    }[speed]


def of_points(points: int) -> Words:
    return ngettext("{count} point", "{count} points", points)


def of_clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def of_seconds(seconds: int) -> Words:
    return ngettext("{count} second", "{count} seconds", seconds)


def of_wait(seconds: int) -> Words:
    return of_seconds(seconds) if seconds < 120 else _("about {minutes} min", minutes=seconds // 60)


def of_hints(view: View, hints: bool) -> Words:
    if not hints and any(seat.program for seat in view.seats):
        return _("off; unrated with a program")
    return _("on, so unrated") if hints else _("off, so rated")


def of_age(seconds: float) -> Words:
    if seconds >= 2 * _DAY:
        return ngettext("{count} day ago", "{count} days ago", int(seconds // _DAY))
    if seconds >= 2 * _HOUR:
        return _("{hours} h ago", hours=int(seconds // _HOUR))
    if seconds >= _MINUTE:
        return _("{minutes} min ago", minutes=int(seconds // _MINUTE))
    return _("just now")


def of_date(date: int, offset: int | None) -> Words:
    """Without the reader's zone, the hour cannot be told."""
    age = time.time() - date
    if offset is None and age < 7 * _DAY:
        return of_age(age)
    return Date(date + (offset or 0), year=offset is None or age > 300 * _DAY)


def of_rating(standing: Standing, gain: int | None = None) -> Words:
    if standing.rating is None:
        return pgettext("player", "unrated")
    notes: list[Words] = [] if gain is None else [f"{gain:+}"]
    notes += [_("provisional")] * standing.provisional
    return noted(str(standing.rating), commas(notes)) if notes else str(standing.rating)


def of_player(page: PlayerPage) -> Words:
    return _(
        "{name}: {rating}, games {games}, wins {wins}, best kitty {best}",
        name=page.standing.name,
        rating=of_rating(page.standing),
        games=page.games,
        wins=page.wins,
        best=page.best_kitty,
    )


def of_watchers(view: View) -> Words:
    """A view names only the first few."""
    names, more = commas(view.watchers), view.more_watchers
    if not more:
        return names
    return ngettext("{names} and {count} more", "{names} and {count} more", more, names=names)


def of_listing(listing: Listing) -> Words:
    if listing.phase == "waiting" and listing.idle:
        return _("nobody there")
    if listing.phase == "waiting":
        taken = len(listing.players) + listing.reserved
        return ngettext(
            "{taken} of {count} seat", "{taken} of {count} seats", listing.seats, taken=taken
        )
    if listing.phase == "over":
        return pgettext("table", "finished")
    return pgettext("table", "paused") if listing.idle else pgettext("table", "playing")


def of_removal(name: str) -> Words:
    return _("{name} cannot rejoin this table until its host lets them back", name=name)
