"""Templates, in which any words can be put and come out translated, styled and escaped."""

import re
from collections.abc import Hashable, Iterable, Sequence
from functools import cache, lru_cache, partial
from itertools import groupby
from types import CodeType
from typing import Any, cast

from jinja2 import BytecodeCache, Environment, PackageLoader, StrictUndefined
from jinja2.bccache import Bucket
from markupsafe import Markup, escape

from nox_client.language import (
    ENGLISH,
    CardName,
    Change,
    Figure,
    Language,
    Part,
    Shape,
    Who,
    Words,
    _,
    colour_name,
    commas,
    labelled,
    pgettext,
    shapes,
)
from nox_client.sheets.sheet import Action, Row, Sheet
from nox_client.web import figures
from nox_client.wording.narration import holders, tell_absence, victors
from nox_protocol.game.cards import COLOUR_OF, Colour


def written(action: Action) -> str:
    """As a button carries it."""
    return f"{'!' * action.agreed}{action.command} {action.argument}".rstrip()


def read_action(text: str) -> Action:
    command, _space, argument = text.removeprefix("!").partition(" ")
    return Action(command, argument, text.startswith("!"))


class _SharedCode(BytecodeCache):
    """Compiling holds up every page, and gives the same code in each language."""

    def __init__(self) -> None:
        self._code: dict[str, CodeType | None] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._code.get(bucket.key)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key] = bucket.code


_shared_code = _SharedCode()


def compile_templates() -> None:
    environment = templates(ENGLISH)
    for name in environment.list_templates():
        environment.get_template(name)


@cache
def templates(language: Language) -> Environment:
    environment = Environment(
        loader=PackageLoader("nox_client.web"),
        autoescape=True,
        auto_reload=False,
        bytecode_cache=_shared_code,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=StrictUndefined,
        finalize=partial(_finished, language),
    )
    environment.globals |= {
        **{each.__name__: each for each in (_, pgettext, labelled, commas)},
        **{each.__name__: each for each in (CardName, Who, Action, holders, tell_absence, victors)},
        "figures": figures,
        "COLOUR_OF": COLOUR_OF,
    }
    environment.filters |= {
        "plain": lru_cache(1024)(language.plain),
        "written": written,
        "shapes": shapes,
        "runs": _runs,
        "has_long_word": re.compile(r"\S{11}").search,
        "sort_by": _highest_first,
    }
    return environment


@cache
def macros(language: Language, file: str) -> Any:
    return templates(language).get_template(f"{file}.html").module


@lru_cache(maxsize=1024)
def remembered(language: Language, file: str, macro: str, *values: Hashable) -> str:
    """For a part that is drawn at every move, and seldom differs from the last time."""
    return str(getattr(macros(language, file), macro)(*values))


def _runs(sheet: Sheet) -> list[tuple[bool, list[Row]]]:
    """Its rows, in runs that are either a table or single lines."""
    return [(wide, list(rows)) for wide, rows in groupby(sheet.rows, lambda r: len(r.cells) > 1)]


def _highest_first(indices: Iterable[int], values: Sequence[int]) -> list[int]:
    return sorted(indices, key=lambda index: -values[index])


def _finished(language: Language, value: object) -> object:
    if type(value) in (str, int, float, Markup):
        return value
    return html(language, cast(Words, value))


@lru_cache(maxsize=1024)
def html(language: Language, words: Words) -> Markup:
    return Markup("".join([_styled(language, part) for part in language.parts(words)]))


@lru_cache(maxsize=1024)
def _styled(language: Language, part: Part) -> str:
    match part:
        case Who(name, seat):
            look = "who" if seat is None else f"who s{seat}"
            # Where a name is cut short, a number at its end is what tells it from the others.
            stem = name.rstrip("0123456789")
            parts = f"<span>{escape(stem)}</span>{name.removeprefix(stem)}"
            return f'<bdi class="{look}" translate="no">{parts}</bdi>'
        case CardName(card):
            return _suit(language, COLOUR_OF[card], f"{card}")
        case Shape(colour):
            return _suit(language, colour, "")
        case Figure(value):
            return f"<b>{value}</b>"
        case Change(before, after) if before != after:
            return f'{before} → <b class="{"good" if after > before else "bad"}">{after}</b>'
        case Change():
            return escape(language.plain(part))
    return escape(part)


def _suit(language: Language, colour: Colour, number: str) -> str:
    name = escape(language.plain(colour_name(colour)))
    return f'<span class="suit {colour}"><span class="unseen">{name} </span>{number}</span>'
