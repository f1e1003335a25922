"""The settings, and the options of a table, a game against bots and a tournament."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Literal, get_args

import msgspec
from msgspec.structs import replace

from nox_client.errors import ClientError
from nox_client.language import COLON, Words, _, ngettext, pgettext
from nox_client.locales import NAMES, shown_in
from nox_client.session.client import Client
from nox_client.session.table import Table
from nox_client.sheets.sheet import Field, Form
from nox_client.wording import labels, narration, practice
from nox_protocol.game.move import MAX_SEATS, MIN_SEATS
from nox_protocol.game.scoring import VARIANTS, VariantName
from nox_protocol.game.strength import KINDS, Kind, Strength, kind_named, strength_of
from nox_protocol.wire import requests, why_not
from nox_protocol.wire.events import View
from nox_protocol.wire.message import Speed

TARGETS = (50, 100, 150, 200, 300)
TIMERS = (0, 15, 30, 60, 120)
_RESERVES = (0, 30, 60, 120, 300)
_SPEEDS = get_args(Speed)
_FILLERS = ("game", "games", "against", "and", "to", "target", "speed", "bot", "bots")
_EITHER = (False, True)
_TABLE_OPTION = re.compile(
    r"(?:variant )?(?P<variant>standard|harsh)|(?P<private>private|public)|hints (?P<hints>on|off)"
    r"|target (?P<target>\d{1,5})|timer (?P<timer>\d{1,5}|off)(?: seconds| s\b)?"
    r"|reserve (?P<reserve>\d{1,5}|off)(?: seconds| s\b)?"
    r"|(?:seats )?(?P<seats>\d)\b(?: seats| players)?"
)


def _on_or_off(on: bool) -> Words:
    return _("on") if on else _("off")


def of_timer(seconds: int) -> Words:
    return labels.of_seconds(seconds) if seconds else _("off")


def _of_reserve(seconds: int) -> Words:
    if not seconds:
        return pgettext("reserve", "none")
    return ngettext("{count} second each", "{count} seconds each", seconds)


def _of_all_bots(kind: Kind | Literal["mixed"]) -> Words:
    return _("mixed") if kind == "mixed" else labels.of_strength(kind)


def of_variant(name: VariantName) -> Words:
    return labels.of_variant(name), COLON, narration.VARIANT_RULES[name]


class Settings(Form):
    comes_first = True

    def __init__(self, client: Client) -> None:
        self._client = client

    def fields(self) -> Iterator[Field]:
        now = self._client.preferences
        yield Field(
            "light", _("Colours"), now.light, _EITHER, lambda on: _("light") if on else _("dark")
        )
        yield Field("motion", _("Motion"), now.motion, _EITHER, _on_or_off)
        yield Field("bell", _("Bell"), now.bell, _EITHER, _on_or_off)
        spoken, codes = self._client.language.code, shown_in(self._client.reader.encoding)
        yield Field("language", _("Language"), spoken, codes, NAMES.__getitem__)

    def change(self, name: str, value: Any) -> None:
        if name == "language":
            self._client.speak(value)
        else:
            self._client.prefer(**{name: value})

    def read(self, typed: str) -> None:
        match typed.lower().split():
            case ["light" | "dark" as colours]:
                self.change("light", colours == "light")
            case ["motion" | "bell" as name, "on" | "off" as value]:
                self.change(name, value == "on")
            case _:
                raise ClientError(
                    _("The settings are light, dark, motion on or off, and bell on or off.")
                )


def read_table_options(typed: str) -> requests.Configure:
    text = " ".join(typed.lower().replace(",", " ").split())
    said = {
        k: v for found in _TABLE_OPTION.finditer(text) for k, v in found.groupdict().items() if v
    }
    meanings = {"on": True, "off": False, "private": True, "public": False}
    options = {k: int(v) if v.isdecimal() else meanings.get(v, v) for k, v in said.items()}
    options |= {name: 0 for name in ("timer", "reserve") if said.get(name) == "off"}
    with suppress(msgspec.ValidationError):
        if not _TABLE_OPTION.sub("", text).strip():
            return msgspec.convert(options, requests.Configure)
    raise ClientError(
        _(
            "The options are standard, harsh, seats 2 to 6, target 10 to 500, timer in seconds or "
            "off, reserve in seconds, hints on or off, private and public."
        )
    )


def option_fields(view: View, now: dict[str, Any]) -> Iterator[Field]:
    fixed, waiting = bool(why_not.configure(view)), view.phase == "waiting"

    def field(
        name: str, label: Words, values: Sequence[Any], wording: Callable[[Any], Words]
    ) -> Field:
        free = not fixed and (waiting or name == "timer")
        return Field(name, label, now[name], values if free else (), wording)

    def of_access(private: bool) -> Words:
        return _("private, code {code}", code=view.table) if private else _("open to all")

    taken = min(max(len(view.seats) + view.reserved, MIN_SEATS), MAX_SEATS)
    yield field("variant", _("Variant"), tuple(VARIANTS), labels.of_variant)
    yield field("target", _("Target"), TARGETS, labels.of_points)
    yield field("seats", _("Seats"), range(taken, MAX_SEATS + 1), int)
    yield field("timer", _("Turn timer"), TIMERS, of_timer)
    if now["timer"]:
        yield field("reserve", _("Reserve"), _RESERVES, _of_reserve)
    yield field("hints", _("Hints"), _EITHER, partial(labels.of_hints, view))
    yield field("private", _("Access"), _EITHER, of_access)


class TableOptions(Form):
    """A change goes to the server at once. Once the game runs, only the timer can change."""

    def __init__(self, table: Table) -> None:
        self._table = table

    def fields(self) -> Iterator[Field]:
        table = self._table
        if table.hosting and table.view.phase == "waiting":
            yield Field("level", _("Bot strength"), table.next_bot, KINDS, labels.of_strength)
        yield from option_fields(table.view, table.options())

    def change(self, name: str, value: Any) -> None:
        if name == "level":
            self._table.next_bot = value
        else:
            self._table.configure(requests.Configure(**{name: value}))

    def read(self, typed: str) -> None:
        self._table.configure(read_table_options(typed))


class NewGame(Form):
    def __init__(self, plan: requests.Practise, suggestion: Strength | None = None) -> None:
        self.plan, self._suggestion = plan, suggestion and KINDS[suggestion - 1]
        self.intro = [practice.of_suggestion(suggestion), ""] if suggestion else []

    def fields(self) -> Iterator[Field]:
        plan = self.plan
        target = plan.target or VARIANTS[plan.variant].target
        yield Field("variant", _("Variant"), plan.variant, tuple(VARIANTS), of_variant)
        yield Field("target", _("Target"), target, TARGETS, labels.of_points)
        yield Field("speed", _("Speed"), plan.speed or "normal", _SPEEDS, labels.of_speed)
        yield Field("opponents", _("Opponents"), len(plan.bots), range(1, MAX_SEATS), int)
        place = max(map(strength_of, plan.bots)) - 1
        values = (*KINDS[:place], *["mixed"] * (len(set(plan.bots)) > 1), *KINDS[place:])
        yield Field("strength", _("Strength"), values[place], values, _of_all_bots)
        for index, kind in enumerate(plan.bots if len(plan.bots) > 1 else ()):
            label = "  ", _("bot {number}", number=index + 1)
            yield Field(str(index), label, kind, KINDS, labels.of_strength)

    def change(self, name: str, value: Any) -> None:
        bots = list(self.plan.bots)
        if name == "opponents":
            bots = (bots + bots[-1:] * value)[:value]
        elif name == "strength":
            bots = bots if value == "mixed" else [value] * len(bots)
        elif name.isdecimal():
            bots[int(name)] = value
        else:
            usual_target: dict[str, Any] = {"target": None} if name == "variant" else {}
            self.plan = replace(self.plan, **{name: value}, **usual_target)
        self.plan = replace(self.plan, bots=tuple(bots))

    def read(self, typed: str) -> None:
        """Whatever is not typed stays as it was. `3 hard` and `3 strength 4` are three bots."""
        problem = ClientError(
            _(
                "The settings are standard or harsh, one to five of easy, medium, hard, expert, "
                "strength 1 to 8 and suggested, a target from 10 to 500, and slow, normal, fast or "
                "instant."
            )
        )
        plan, bots, times = msgspec.to_builtins(self.plan), list[Kind](), None
        for word in re.findall(r"strength +\d+|[^\s,]+", typed.lower()):
            named = None if word.isdecimal() else kind_named(word.split()[-1].removesuffix("s"))
            if word in VARIANTS:
                plan |= {"variant": word} | ({} if re.search(r"\d\d", typed) else {"target": None})
            elif named:
                bots, times = bots + [named] * (times or 1), None
            elif word == "suggested" and self._suggestion:
                bots, times = bots + [self._suggestion] * (times or len(self.plan.bots)), None
            elif word == "suggested":
                raise ClientError(practice.NO_SUGGESTION)
            elif word in _SPEEDS:
                plan["speed"] = word
            elif re.fullmatch(r"[1-5]", word):
                times = int(word)
            elif re.fullmatch(r"\d{2,3}", word):
                plan["target"] = int(word)
            elif word not in _FILLERS:
                raise problem
        if times is not None:
            raise problem
        try:
            self.plan = msgspec.convert(plan | {"bots": bots or self.plan.bots}, requests.Practise)
        except msgspec.ValidationError:
            raise problem from None
