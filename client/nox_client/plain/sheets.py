"""Reads any sheet out, line by line."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest

from nox_client.language import ENGLISH, Keyword, Percent, Words, _, commas, joined, labelled, noted
from nox_client.plain.console import Console
from nox_client.sheets.sheet import Chances, Column, Field, Journal, Row, Sheet, Trend
from nox_client.wording import company
from nox_client.wording.vocabulary import WORDS
from nox_protocol.wire.archive import Review
from nox_protocol.wire.people import Invitation

_LATEST_VALUES = 10


def read_out(sheet: Sheet, console: Console) -> None:
    console.say(sheet.title, *sheet.intro)
    console.say(*settings(sheet.form.fields() if sheet.form else ()))
    if isinstance(sheet.figure, Invitation):
        console.write(*ways_in(sheet.figure))
    else:
        console.say(*_figure(sheet))
    console.say(*(rows(sheet) if sheet.rows else [sheet.empty]), *sheet.notes)


def settings(fields: Iterable[Field]) -> list[Words]:
    return [labelled(each.label, each.wording(each.value)) for each in fields]


def ways_in(invitation: Invitation) -> list[Words]:
    return [_("To join: {way}", way=way) for way in company.ways_in(invitation)]


def rows(sheet: Sheet) -> Iterator[Words]:
    # A list of names that one command takes needs that command said only once.
    names = [row.action for row in sheet.rows if row.action and row.action.argument in row.cells]
    alike = names if len(names) > 1 and len({each.command for each in names}) == 1 else []
    for row in sheet.rows:
        if row.action is None or row.action in alike:
            yield _cells(sheet, row)
        elif row.action.command:
            yield _("{row}. Type {command}.", row=_cells(sheet, row), command=_typed(row))
        yield from row.more
    if alike:
        yield _(
            "Type {command} and one of them, such as {example}.",
            command=Keyword("command", alike[0].command),
            example=alike[0].argument,
        )


def _typed(row: Row) -> Words:
    assert row.action is not None
    command, argument = row.action[:2]
    # A name that happens to be an option's word is in the row too.
    is_option = argument in WORDS["option"].split() and argument not in row.cells
    return joined(
        [Keyword("command", command), Keyword("option", argument) if is_option else argument]
    )


def _cells(sheet: Sheet, row: Row) -> Words:
    whole = len(row.cells) == len(sheet.columns)
    columns = sheet.columns if whole else (*sheet.columns[: len(row.cells) - 1], Column())
    cells: list[Words] = [
        joined([column.title, cell])
        for column, cell in zip(columns, row.cells, strict=True)
        if column.spoken and cell != ""
    ]
    first, *rest = cells or [""]
    is_heading = ENGLISH.plain(first).endswith((":", "."))
    return joined([first, commas(rest)]) if is_heading and rest else commas([first, *rest])


def _figure(sheet: Sheet) -> Iterator[Words]:
    match sheet.figure:
        case Trend(title, values, wording=wording, dates=dates):
            dated = zip_longest(map(wording, values), dates, fillvalue="")
            points = [noted(value, date) for value, date in dated]
            latest = commas(points[-_LATEST_VALUES:])
            yield _("{title}, lately: {values}", title=title, values=latest)
        case Journal(lines, empty, recent):
            yield from lines[-recent:] or [empty]
        case Chances(record, round_ends, Review(chances=chances)):
            for number, turn in enumerate(round_ends[:-1], start=1):
                shares = zip(record.players, chances[turn - 1], strict=True)
                told = commas(joined([player.name, Percent(share, 0)]) for player, share in shares)
                yield _(
                    "Chance of winning after round {number}: {chances}", number=number, chances=told
                )
